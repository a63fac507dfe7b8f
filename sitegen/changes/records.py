"""Field by field, how plain data differs. Whether that breaks anything is judged elsewhere."""

from collections.abc import Iterator, Mapping
from typing import Any

from sitegen.changes.model import Change
from sitegen.diagnostics import format_path, quote
from sitegen.documents.values import ABSENT, canonical_json, differences


class _Whole:
    """A list of plain values. By position, one dropped word would look like many changed ones."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Whole) and same(self.items, other.items)


def same(before: Any, after: Any) -> bool:
    return before == after and canonical_json(before) == canonical_json(after)


def record_changes(
    noun: str, before: Mapping[str, Any], after: Mapping[str, Any]
) -> Iterator[Change]:
    """Records are paired by name."""
    for name in before:
        if name not in after:
            yield Change(f"{noun}-removed", f"the {noun} {quote(name)} is gone")
    for name, record in after.items():
        if name in before:
            yield from field_changes(noun, f"{noun} {quote(name)}", before[name], record)
        else:
            yield Change(f"{noun}-added", f"the {noun} {quote(name)} is new").between(
                ABSENT, record
            )


def field_changes(noun: str, subject: str, before: Any, after: Any) -> Iterator[Change]:
    for path, old, new in differences(_wrapped(before), _wrapped(after)):
        verb = "is new" if old is ABSENT else "is gone" if new is ABSENT else "changed"
        field = f"{quote(format_path(path))} of " if path else ""
        change = Change(f"{noun}-changed", f"{field}{subject} {verb}")
        yield change.between(_unwrapped(old), _unwrapped(new))


def _wrapped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _wrapped(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    return [*map(_wrapped, value)] if any(isinstance(i, dict) for i in value) else _Whole(value)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unwrapped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_unwrapped, value)]
    return value.items if isinstance(value, _Whole) else value
