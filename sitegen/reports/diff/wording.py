"""What the formats for people have in common."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sitegen.changes.model import Change, Comparison
from sitegen.diagnostics import counted, quote

_CONTEXT = 80
_ONE_LINE = 88


def headline(comparison: Comparison) -> str:
    """`2 breaking changes since 'main' (entries: 1 added, 3 changed)`."""
    counts, since = comparison.summary, f"since {quote(comparison.base)}"
    if not comparison.entries and not comparison.catalogue:
        return f"No changes {since}"
    broken = counts.pop("breaking")
    parts = ", ".join(f"{number:,} {status}" for status, number in counts.items() if number)
    verdict = counted(broken, "breaking change") if broken else "No breaking changes"
    return f"{verdict} {since}" + (f" (entries: {parts})" if parts else "")


def contrast(change: Change) -> list[str]:
    """The value before and after as `-` and `+` lines, without what the two have in common."""
    values = change.values or {}
    sides = [values[side] for side in ("before", "after") if side in values]
    # Text is shown bare, unless that would hide the difference: "1" from 1, or a final newline.
    bare = len({v.strip() for v in sides if isinstance(v, str) and v.strip()}) == len(sides)
    old, new = (
        (values[side].splitlines() if bare else list(_lines(values[side])))
        if side in values
        else []
        for side in ("before", "after")
    )
    start, end = _shared(old, new)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if len(old) == len(new) == 1:
        start, end = (max(0, each - _CONTEXT) for each in _shared(old[0], new[0]))
        old, new = (
            ["..." * bool(start) + line[start : len(line) - end] + "..." * bool(end)]
            for [line] in (old, new)
        )
    return [*(f"- {line}" for line in old), *(f"+ {line}" for line in new)]


def _shared(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How much two sequences share at the start, and then at the end."""
    start = _first_difference(old, new)
    return start, _first_difference(old[start:][::-1], new[start:][::-1])


def _first_difference(old: Sequence[str], new: Sequence[str]) -> int:
    shorter = min(len(old), len(new))
    return next((at for at in range(shorter) if old[at] != new[at]), shorter)


def _lines(value: Any) -> Iterator[str]:
    """JSON where it fits on a line, and otherwise an outline."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(flat) <= _ONE_LINE or not isinstance(value, dict | list):
        yield flat
        return
    is_mapping = isinstance(value, dict)
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        label, lines = f"{key}:" if is_mapping else "*", list(_lines(item))
        if is_mapping and len(lines) > 1:
            yield label
        else:
            yield f"{label} {lines.pop(0)}"
        yield from (f"  {line}" for line in lines)
