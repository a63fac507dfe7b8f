"""What the pages of all entries share. An entry of which nothing could be read has only this."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from markupsafe import Markup

from sitegen.catalogue.entry import Entry
from sitegen.diagnostics import Diagnostic
from sitegen.website import urls
from sitegen.website.abridging import abridged
from sitegen.website.fingerprints import fingerprint
from sitegen.website.output import File
from sitegen.website.readme import Readme
from sitegen.website.site import Site
from sitegen.website.source_view import Source, line_anchor

compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

Section = tuple[str, str, int | None]
"""Its anchor, its name, and how many things it lists."""


class FactRow(NamedTuple):
    """One entry's use of a fact type, for the catalogue-wide pages."""

    type: str
    writers: str
    """Links, as HTML. So are `collectors`."""
    collectors: str


class EntryPage:
    """Templates know it as `page`. It does little until it is asked, as most pages are current."""

    template = "entry.html"

    def __init__(self, site: Site, entry: Entry) -> None:
        self.site = site
        self.entry = entry
        self.verdict = entry.verdict
        self.url = urls.entry_page(entry.ref)
        self.promoted_to = site.promotions.get(entry.ref, [])
        self._places = {source.file: place for place, source in enumerate(entry.sources)}
        self.readme = None
        if entry.readme:
            files = list(self._places)
            self.readme = Readme(site, entry.readme, entry.listing.folder, self.url, files)

    def files(self) -> Iterator[File]:
        made_from = fingerprint(self.site.key, *self.made_from())
        yield File(self.url, made_from, self._render)
        for url, make in self.downloads().items():
            yield File(url, made_from, make)
        if self.readme:
            yield from filter(None, self.readme.images.values())

    def made_from(self) -> Iterator[object]:
        """All that the page and its downloads show."""
        yield from (self.verdict, self.entry.listing.file, self.promoted_to)
        yield self.readme and self.readme.made_from
        for source in self.entry.sources:
            yield from (source.file, source.text)

    def depends_on(self) -> Iterator[str]:
        """The files and folders in which a change may alter the page, whether they exist or not."""
        listing = self.entry.listing
        yield from (listing.ref, *listing.rehearsals, *self._places)
        yield from filter(None, [listing.readme])
        yield from self.readme.images if self.readme else ()

    def downloads(self) -> dict[str, Callable[[], str]]:
        return {}

    def blurb(self) -> str:
        """A line about the entry, for listings."""
        return abridged(self.entry.title or "")

    def size(self) -> str:
        """For listings, such as `3 knots, 2 descriptors`."""
        return ""

    def search_terms(self) -> Iterable[tuple[str, str, str]]:
        """The kind, text and anchor of each thing on the page that can be searched for."""
        return ()

    def fact_rows(self) -> list[FactRow]:
        return []

    def contents(self) -> list[Section]:
        """The sections that the page has."""
        entry = self.entry
        sections = [
            ("diagnostics", "Diagnostics", len(entry.diagnostics)),
            ("about", "About", None if self.readme else 0),
            ("provenance", "Provenance", None if entry.provenance else 0),
            *self._own_sections(),
            ("source", "Source", len(entry.sources)),
        ]
        return [section for section in sections if section[2] != 0]

    @property
    def folders(self) -> list[tuple[str, str]]:
        """Each folder above the entry: its name, and its path as a URL's parameter."""
        names = self.entry.ref.split("/")[:-1]
        paths = accumulate(names, lambda above, name: f"{above}/{name}")
        return [(name, urls.escaped(path)) for name, path in zip(names, paths, strict=True)]

    @property
    def compiled(self) -> str | None:
        url = urls.compiled_json(self.entry.ref)
        return url if url in self.downloads() else None

    @cached_property
    def sources(self) -> list[Source]:
        by_file: dict[str, list[Diagnostic]] = {}
        for diagnostic in self.entry.diagnostics:
            by_file.setdefault(diagnostic.file, []).append(diagnostic)
        documents = enumerate(self.entry.sources)
        return [Source(each, place, by_file.get(each.file, ())) for place, each in documents]

    def line_href(self, file: str, line: int) -> str | None:
        if (place := self._places.get(file)) is None:
            return None
        last = self._line_counts[place]
        return f"#{line_anchor(place, min(line, last))}"

    def line_link(self, file: str, line: int) -> Markup:
        return Markup(f'<a class="line" href="{self.line_href(file, line)}">line {line}</a>')

    @cached_property
    def _line_counts(self) -> list[int]:
        return [each.text.count("\n", 0, -1) + 1 for each in self.entry.sources]

    def _own_sections(self) -> list[Section]:
        return []

    def _context(self) -> dict[str, Any]:
        return {"page": self, "entry": self.entry}

    def _render(self) -> str:
        return self.site.render(self.template, self.url, **self._context())
