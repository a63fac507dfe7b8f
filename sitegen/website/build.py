"""A build, from start to end: the entries' own files, and then those about all of them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from sitegen.catalogue.entry import Summary
from sitegen.catalogue.listing import Kind, Listing
from sitegen.catalogue.workers import for_each
from sitegen.website.entries import Published, publish_entry
from sitegen.website.output import Output
from sitegen.website.pages.facts import fact_pages
from sitegen.website.pages.feeds import feeds
from sitegen.website.pages.fixtures import fixed_files
from sitegen.website.pages.overviews import diagnostics_pages, home_pages, provenance_pages
from sitegen.website.site import Site

_KINDS = list(Kind)


def publish_entries(
    site: Site, output: Output, listings: Sequence[Listing], jobs: int | None = None
) -> Iterator[Published]:
    return for_each(partial(publish_entry, site, output), listings, jobs)


def complete(site: Site, output: Output, entries: Sequence[Published]) -> None:
    """Write the rest of the site around these entries, and delete what is no longer made."""
    summary = Summary.of((entry.verdict for entry in entries), site.catalogue.excluded)
    entries = sorted(entries, key=_as_listed)
    files = chain(
        fixed_files(site),
        home_pages(site, entries, summary),
        diagnostics_pages(site, entries, summary),
        provenance_pages(site, entries),
        fact_pages(site, entries),
        feeds(site, entries, summary),
    )
    output.finish(chain(output.put(files), *(entry.files for entry in entries)))


def _as_listed(entry: Published) -> tuple[bool, int]:
    """Entries with errors first, and then by kind."""
    return entry.verdict.valid, _KINDS.index(entry.verdict.kind)
