"""The files about the whole catalogue that programs read."""

from collections.abc import Iterator, Sequence
from typing import Any

from sitegen.catalogue.entry import Summary
from sitegen.website import urls
from sitegen.website.entries import Published
from sitegen.website.output import File
from sitegen.website.pages.entry import compact_json
from sitegen.website.search import SEARCH_INDEX, index_script
from sitegen.website.site import Site, text_file


def feeds(site: Site, entries: Sequence[Published], summary: Summary) -> Iterator[File]:
    totals = {"entries": summary.entries, "errors": summary.errors, "warnings": summary.warnings}
    listed = {"title": site.look.title, "entries": [*map(_listed, entries)], "summary": totals}
    yield text_file("catalogue.json", compact_json(listed) + "\n")
    yield text_file(SEARCH_INDEX, index_script(entry.search_line for entry in entries))
    yield site.page("badge.svg", "badge.svg", summary=summary)
    if site.look.url:
        overviews = [urls.DIAGNOSTICS, urls.PROVENANCE, urls.FACTS, urls.CODES]
        pages = [urls.HOME, *overviews, *(entry.url for entry in entries)]
        yield site.page("sitemap.xml", "sitemap.xml", pages=pages)


def _listed(entry: Published) -> dict[str, Any]:
    compiled = urls.compiled_json(entry.verdict.ref)
    has_compiled = any(file.path == compiled for file in entry.files)
    return entry.verdict.as_json() | {
        "url": entry.url,
        "compiled": compiled if has_compiled else None,
    }
