"""A comparison for a pull request."""

from collections.abc import Iterator, Sequence

from sitegen.changes.model import Change, Comparison
from sitegen.reports.diff.wording import contrast, headline
from sitegen.reports.markdown import code, diff_block, prose


def render(comparison: Comparison) -> str:
    return "\n".join(blocks(comparison))


def blocks(comparison: Comparison) -> Iterator[str]:
    yield f"## {prose(headline(comparison))}"
    if comparison.catalogue:
        yield from _section("The catalogue", comparison.catalogue)
    for entry in comparison.entries:
        yield from _section(f"{code(entry.ref)} ({entry.kind}, {entry.status})", entry.changes)


def _section(title: str, changes: Sequence[Change]) -> Iterator[str]:
    yield f"\n### {title}\n"
    for change in changes:
        yield f"- {'**Breaking:** ' if change.breaking else ''}{prose(change.message)}"
        if lines := contrast(change):
            yield diff_block(lines, indent="  ")
