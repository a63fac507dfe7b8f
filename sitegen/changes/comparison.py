"""Compares two catalogues, entry by entry."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import Kind, Listing, kind_at
from sitegen.catalogue.patterns import path_matcher
from sitegen.catalogue.workers import for_each
from sitegen.changes.model import Change, Comparison, EntryChanges, breaking
from sitegen.changes.oversight import Oversight, oversight_changes
from sitegen.changes.records import field_changes
from sitegen.changes.search_paths import as_seen_from
from sitegen.changes.untouched import Untouched
from sitegen.diagnostics import quote


def compare(base: Catalogue, head: Catalogue, name: str, jobs: int | None = None) -> Comparison:
    """`name` is what to call the base."""
    untouched = Untouched(base, head)
    listings = [each for each in (base.by_ref | head.by_ref).values() if each not in untouched]
    entries = list(filter(None, for_each(partial(_compare_entry, base, head), listings, jobs)))
    entries = sorted(_with_moves(entries), key=lambda entry: (not entry.breaking, entry.ref))
    return Comparison(head.root, name, list(_catalogue_changes(base, head)), entries)


def _catalogue_changes(base: Catalogue, head: Catalogue) -> Iterator[Change]:
    if not base.listings:
        yield Change("catalogue-added", "the base has no entries here, so nothing can break")
    settings = (each.settings.model_dump(exclude_none=True) for each in (base, head))
    yield from field_changes("setting", "the settings", *settings)


def _compare_entry(base: Catalogue, head: Catalogue, listing: Listing) -> EntryChanges | None:
    old, new = (
        side.load(side.by_ref[listing.ref]) if listing.ref in side.by_ref else None
        for side in (base, head)
    )
    old = old and as_seen_from(head, base, old)
    if new is None:
        assert old
        return _summed_up(old, "removed", [_removal(old, head)])
    earlier = Oversight.of(old, base) if old else Oversight()
    later = Oversight.of(new, head)
    if any(side and side.proto and not side.proto.valid for side in (old, new)):
        # A formula with errors is not rehearsed, which is no sign that its cases are gone.
        later = later._replace(rehearsals=earlier.rehearsals)
    oversight = oversight_changes(earlier, later)
    if old is None:
        return _summed_up(new, "added", [Change("entry-added", "the entry is new"), *oversight])
    changes = [*_entry_changes(old, new, base, head), *oversight]
    return _summed_up(new, "changed", changes) if changes else None


def _removal(entry: Entry, head: Catalogue) -> Change:
    is_excluded = path_matcher(*head.settings.exclude)(entry.listing.file or entry.ref)
    message = "the entry is gone" + (": the settings exclude it" if is_excluded else "")
    # A stray file that never even named a pipeline gave nobody anything to build on.
    return Change("entry-removed", message, breaking=entry.listing.is_package or bool(entry.id))


def _entry_changes(old: Entry, new: Entry, base: Catalogue, head: Catalogue) -> Iterator[Change]:
    if old.id and new.id and old.id != new.id:
        yield breaking("id-changed", f"it was named {quote(old.id)}, and is now {quote(new.id)}")
    if old.pipeline and new.pipeline:
        from sitegen.changes.pipelines import pipeline_changes
        from sitegen.changes.templates import template_changes

        yield from template_changes(old, new)
        yield from pipeline_changes(old, new)
    elif old.proto and new.proto:
        from sitegen.changes.formulas import formula_changes

        yield from formula_changes(old.proto, new.proto, base, head)
    elif old.pipeline or old.proto:
        yield breaking("entry-broken", "it can no longer be read")
    if old.readme != new.readme and (old.readme or "").split() != (new.readme or "").split():
        yield Change("readme-changed", "its README changed")


def _summed_up(
    entry: Entry, status: Literal["added", "removed", "changed"], changes: Iterable[Change]
) -> EntryChanges:
    if kind_at(entry.ref) in (Kind.DRAFT, Kind.REFERENCE):
        changes = (change._replace(breaking=False) for change in changes)
    ordered = sorted(changes, key=lambda change: not change.breaking)
    file = entry.listing.file or entry.ref
    return EntryChanges(entry.ref, entry.kind, entry.id, file, status, ordered)


def _with_moves(entries: list[EntryChanges]) -> Iterator[EntryChanges]:
    """A moved entry is gone from where its users look for it. Say where it went."""
    added = {entry.id: entry.ref for entry in entries if entry.id and entry.status == "added"}
    for entry in entries:
        if entry.status == "removed" and entry.id in added:
            [removal] = entry.changes
            message = f"{removal.message}: {quote(entry.id)} is now at {quote(added[entry.id])}"
            yield entry._replace(changes=[removal._replace(message=message)])
        else:
            yield entry
