"""A comparison for people, in colour."""

from collections.abc import Sequence

from click import style

from sitegen.changes.model import Change, Comparison
from sitegen.reports.diff.wording import contrast, headline
from sitegen.reports.terminal import inert

_COLOURS = {"-": "red", "+": "green"}


def render(comparison: Comparison) -> str:
    """Breaking changes come last, nearest the prompt."""
    blocks = [_block("The catalogue", "", comparison.catalogue)] if comparison.catalogue else []
    blocks += [
        _block(entry.ref, f"  ({entry.kind}, {entry.status})", entry.changes)
        for entry in sorted(comparison.entries, key=lambda entry: entry.breaking)
    ]
    colour = "red" if comparison.summary["breaking"] else "green"
    return "\n\n".join([*blocks, style(inert(headline(comparison)), fg=colour, bold=True)])


def _block(title: str, remark: str, changes: Sequence[Change]) -> str:
    lines = [style(inert(title), bold=True) + style(remark, dim=True)]
    for change in changes:
        mark = style("! breaking:", fg="red", bold=True) if change.breaking else "*"
        lines.append(f"  {mark} {inert(change.message)}")
        lines += (style(f"      {inert(each)}", fg=_COLOURS[each[0]]) for each in contrast(change))
    return "\n".join(lines)
