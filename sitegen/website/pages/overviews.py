"""The lists of the whole catalogue: its entries, its diagnostics and its templates."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitegen.catalogue.entry import Summary
from sitegen.catalogue.listing import Kind
from sitegen.catalogue.provenance.model import Status
from sitegen.diagnostics import Severity
from sitegen.website import urls
from sitegen.website.entries import Published
from sitegen.website.output import File
from sitegen.website.pages.paging import PAGE_SIZE, paged
from sitegen.website.readme import Readme
from sitegen.website.site import Site

_STANDINGS = ("errors", "warnings", "ok", "not-loadable")
_BRIEF_README = 1_500
"""A README up to this long stands beside the list, and a longer one above it."""


class EntryRow(NamedTuple):
    url: str
    name: str
    blurb: str
    ref: str
    kind: str
    standing: str
    size: str


def home_pages(site: Site, entries: Sequence[Published], summary: Summary) -> Iterator[File]:
    rows = [*map(_entry_row, entries)]
    kinds, standings = Counter(row.kind for row in rows), Counter(row.standing for row in rows)
    readme = Readme(site, site.catalogue.readme or "", "", urls.HOME)
    yield from paged(
        site,
        "home.html",
        urls.HOME,
        rows,
        summary=summary,
        readme=readme.html if site.catalogue.readme else None,
        is_brief=len(site.catalogue.readme or "") <= _BRIEF_README,
        kinds={kind.value: kinds[kind] for kind in Kind if kinds[kind]},
        standings={each: standings[each] for each in _STANDINGS if standings[each]},
        page_size=PAGE_SIZE,
    )
    yield from filter(None, readme.images.values())


def _entry_row(entry: Published) -> EntryRow:
    verdict = entry.verdict
    names = verdict.id or verdict.ref, entry.blurb, verdict.ref
    return EntryRow(entry.url, *names, verdict.kind.value, verdict.standing, entry.size)


def diagnostics_pages(site: Site, entries: Sequence[Published], summary: Summary) -> Iterator[File]:
    """Worst first."""
    rows = [
        (diagnostic, f"{entry.url}#diagnostic-{number}")
        for severity in Severity
        for entry in entries
        for number, diagnostic in enumerate(entry.verdict.diagnostics, 1)
        if diagnostic.severity is severity
    ]
    codes = dict(Counter((each.severity.value, each.code) for each, _ in rows))
    return paged(site, "diagnostics.html", urls.DIAGNOSTICS, rows, summary=summary, codes=codes)


def provenance_pages(site: Site, entries: Sequence[Published]) -> Iterator[File]:
    """Worst first."""
    rows = [
        (each.verdict.provenance, _entry_row(each)) for each in entries if each.verdict.provenance
    ]
    rows.sort(key=lambda row: row[0].status.rank)
    found = Counter(provenance.status for provenance, _ in rows)
    statuses = {status.value: found[status] for status in Status}
    return paged(site, "provenance.html", urls.PROVENANCE, rows, statuses=statuses)
