"""Loads an entry and writes its files. This is the job that workers do."""

from typing import NamedTuple

from sitegen.catalogue.catalogue import failed_entry
from sitegen.catalogue.entry import Entry, Verdict
from sitegen.catalogue.listing import Listing
from sitegen.errors import SitegenError
from sitegen.website.manifest import Written
from sitegen.website.output import Output
from sitegen.website.pages.entry import EntryPage, FactRow
from sitegen.website.search import index_line
from sitegen.website.site import Site


class Published(NamedTuple):
    """The little that the catalogue-wide pages need of an entry."""

    verdict: Verdict
    url: str
    blurb: str
    size: str
    search_line: str
    facts: list[FactRow]
    depends_on: set[str]
    files: list[Written]


def publish_entry(site: Site, output: Output, listing: Listing) -> Published:
    try:
        return _publish(_page(site, site.catalogue.load(listing)), output)
    except (SitegenError, OSError):
        raise
    except Exception as fault:
        return _publish(_page(site, failed_entry(listing, fault)), output)


def _page(site: Site, entry: Entry) -> EntryPage:
    # Each kind's machinery is imported only if the catalogue has that kind.
    if entry.pipeline:
        from sitegen.website.pages.pipeline import PipelinePage

        return PipelinePage(site, entry)
    if entry.proto:
        from sitegen.website.pages.formula import FormulaPage

        return FormulaPage(site, entry)
    return EntryPage(site, entry)


def _publish(page: EntryPage, output: Output) -> Published:
    blurb, size = page.blurb(), page.size()
    return Published(
        page.verdict,
        page.url,
        blurb,
        size,
        index_line(page.verdict, page.url, blurb, size, page.search_terms()),
        page.fact_rows(),
        set(page.depends_on()),
        output.put(page.files()),
    )
