"""Plain data under JSON's own rules, by which `4.0` is `4` and `true` is not `1`."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from sitegen.diagnostics import KeyPath

ABSENT: Any = object()


class Difference(NamedTuple):
    """Either side may be `ABSENT`."""

    path: KeyPath
    before: Any
    after: Any


def plain_number(value: Any) -> Any:
    """A whole float as an integer, and anything else as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def canonical_json(value: Any) -> str:
    """One spelling for equal values: sorted keys, no spaces, no `.0`."""
    return json.dumps(_whole(value), sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def _whole(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    return [_whole(item) for item in value] if isinstance(value, list) else plain_number(value)


def differences(before: Any, after: Any, path: KeyPath = ()) -> Iterator[Difference]:
    """Each innermost place at which two values differ. Lists are compared by position."""
    if isinstance(before, list) and isinstance(after, list):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key, ABSENT), after.get(key, ABSENT), (*path, key))
    elif before != after or isinstance(before, bool) != isinstance(after, bool):
        yield Difference(path, before, after)
