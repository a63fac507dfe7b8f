"""The index behind search and filters. It is a script, since `fetch` fails on `file://`."""

from collections.abc import Iterable

from sitegen.catalogue.entry import Verdict
from sitegen.diagnostics.explanations import explain, known_codes
from sitegen.website import urls
from sitegen.website.pages.entry import compact_json

SEARCH_INDEX = "assets/index.js"
_LONGEST_TERM = 300


def index_line(
    verdict: Verdict, url: str, blurb: str, size: str, terms: Iterable[tuple[str, str, str]]
) -> str:
    """A term's anchor is left out where it is `kind-text`, as most are."""
    shortened = [
        (kind, text) if target == f"{kind}-{text}" else (kind, text[:_LONGEST_TERM], target)
        for kind, text, target in terms
    ]
    names = verdict.ref, verdict.id or "", blurb
    return compact_json([url, verdict.kind, verdict.standing, *names, size, shortened])


def index_script(lines: Iterable[str]) -> str:
    codes = [(urls.code_page(code), code, explain(code).summary) for code in known_codes()]
    entries = ",\n".join(lines)
    return f"window.sitegenIndex = {{codes: {compact_json(codes)}, entries: [\n{entries}\n]}};\n"
