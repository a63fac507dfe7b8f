"""Keeps a site current. Entries stay in memory, so a change reloads only what it touches."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.listing import Kind, Listing
from sitegen.website.build import complete, publish_entries
from sitegen.website.entries import Published
from sitegen.website.output import Output
from sitegen.website.site import Site


class Refresh(NamedTuple):
    catalogue: Catalogue
    entries: list[Published]
    reloaded: list[Published]


class _Known(NamedTuple):
    listing: Listing
    published: Published
    paths: set[str]
    """What it depends on: both as written, and with symlinks followed."""


class Preview:
    def __init__(
        self,
        open_catalogue: Callable[[], Catalogue],
        folder: str,
        templates: str | None = None,
        jobs: int | None = None,
    ) -> None:
        self._open_catalogue, self._folder = open_catalogue, folder
        self._templates, self._jobs = templates, jobs
        self._last: tuple[Site, Output] | None = None
        self._known: dict[str, _Known] = {}

    def refresh(self, changed: Collection[str] = ()) -> Refresh:
        """`changed` are absolute paths. With none, or after a refresh that raised, all reloads."""
        last, self._last = self._last if changed else None, None
        site = Site.of(self._open_catalogue(), self._templates)
        catalogue, listings = site.catalogue, site.catalogue.listings
        output = last[1] if last else Output(self._folder, catalogue.root)
        stale = list(self._stale(last[0], site, changed) if last else listings)
        before = {each.ref: self._known.get(each.ref) for each in stale}
        reloaded = self._reload(site, output, stale)
        reloaded += self._reload(site, output, self._related_formulas(catalogue, before))
        self._known = {each.ref: self._known[each.ref] for each in listings}
        entries = [each.published for each in self._known.values()]
        complete(site, output, entries)
        self._last = site, output
        return Refresh(catalogue, entries, reloaded)

    def _stale(self, old: Site, new: Site, changed: Collection[str]) -> Iterator[Listing]:
        catalogue = new.catalogue
        restyled = (old.key, old.catalogue.settings) != (new.key, catalogue.settings)
        rearranged = old.catalogue.listings != catalogue.listings
        # A change within a folder touches it, and so does renaming a folder above it.
        within = {folder for path in changed for folder in _and_above(path)}
        prefixes = tuple(path + os.sep for path in changed if not os.path.isfile(path))
        searched = not within.isdisjoint(catalogue.search_paths)
        for listing in catalogue.listings:
            known = self._known.get(listing.ref)
            if (
                restyled
                or known is None
                or not within.isdisjoint(known.paths)
                or (prefixes and any(path.startswith(prefixes) for path in known.paths))
                or (rearranged and (listing != known.listing or _names_others(listing)))
                or (searched and listing.kind is Kind.FORMULA)
                or old.promotions.get(listing.ref) != new.promotions.get(listing.ref)
            ):
                yield listing

    def _related_formulas(
        self, catalogue: Catalogue, before: dict[str, _Known | None]
    ) -> list[Listing]:
        """Those that a reloaded formula uses or used, or all of them if its name has changed."""
        used: set[str] = set()
        renamed = False
        for ref, old in before.items():
            if old and old.listing.kind is Kind.FORMULA:
                new = self._known[ref].published
                used |= old.published.depends_on | new.depends_on
                renamed |= old.published.verdict.id != new.verdict.id
        others = (e for e in catalogue.listings if e.kind is Kind.FORMULA and e.ref not in before)
        return [each for each in others if renamed or each.ref in used]

    def _reload(self, site: Site, output: Output, listings: list[Listing]) -> list[Published]:
        reloaded = list(publish_entries(site, output, listings, self._jobs))
        for listing, published in zip(listings, reloaded, strict=True):
            paths = _absolute(published.depends_on, site.catalogue.root)
            self._known[listing.ref] = _Known(listing, published, paths)
        return reloaded


def _names_others(listing: Listing) -> bool:
    return bool(listing.readme) or listing.kind in (Kind.FORMULA, Kind.TEMPLATE)


def _and_above(path: str) -> Iterator[str]:
    while path != (parent := os.path.dirname(path)):
        yield path
        path = parent


def _absolute(paths: Iterable[str], root: str) -> set[str]:
    written = {os.path.normpath(os.path.join(root, path)) for path in paths if "\0" not in path}
    return written | {os.path.realpath(path) for path in written}
