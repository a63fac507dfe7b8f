"""A comparison for GitHub Actions: annotations for what breaks, and all of it in the summary."""

from collections.abc import Iterator

from click import unstyle

from sitegen.changes.model import Comparison
from sitegen.reports.diff import markdown, text
from sitegen.reports.github import annotation
from sitegen.reports.report import from_repository
from sitegen.reports.terminal import without_commands


def render(comparison: Comparison) -> str:
    show_file, level = from_repository(comparison.root), "error" if comparison.failed else "warning"
    annotations = [
        annotation(
            level,
            *(change.message for change in entry.changes if change.breaking),
            file=show_file(entry.file),
            title=f"Breaking change to {entry.ref}",
        )
        for entry in comparison.entries
        if entry.breaking
    ]
    return "\n".join([*annotations, without_commands(unstyle(text.render(comparison)))])


def step_summary(comparison: Comparison) -> Iterator[str]:
    return markdown.blocks(comparison)
