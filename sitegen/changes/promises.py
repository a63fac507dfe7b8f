"""What a result's schema promised its readers, and a later schema no longer does.

A result is an output. So a stricter schema breaks nothing, and a looser one does.
"""

import json
from collections.abc import Iterator
from math import inf
from typing import Any

from sitegen.changes.records import same
from sitegen.diagnostics import quote
from sitegen.documents.values import canonical_json, plain_number
from sitegen.pipelines.schemas import Schema

ANYTHING = Schema.model_construct()

_TYPES = {"object": dict, "array": list, "string": str, "boolean": bool, "integer": int}


def broken_promises(old: Schema, new: Schema, place: str = "result") -> Iterator[str]:
    """Nothing, if `old` admits every value that `new` does."""
    subject = quote(place)
    if new.enum is not None:
        if strays := _strays(old, new):
            values = ", ".join(json.dumps(value, ensure_ascii=False) for value in strays)
            yield f"{subject} may now be {values}"
        return
    if old.type not in (None, new.type) and (old.type, new.type) != ("number", "integer"):
        yield f"{subject} was of type {old.type}, and is now of {new.type or 'any'} type"
        return
    if old.enum is not None:
        yield f"{subject} is no longer limited to the values of its enum"
        return
    if new.type in (None, "number", "integer"):
        yield from _wider(subject, ("minimum", "maximum"), _range(old), _range(new))
    if new.type in (None, "array"):
        yield from _wider(subject, ("minItems", "maxItems"), _lengths(old), _lengths(new))
        if old.items:
            yield from broken_promises(old.items, new.items or ANYTHING, f"{place}[]")
    if new.type in (None, "object"):
        yield from _of_properties(old, new, place)


def _of_properties(old: Schema, new: Schema, place: str) -> Iterator[str]:
    required = set(new.required)
    lacking = dict.fromkeys(name for name in old.required if name not in required)
    yield from (
        f"{quote(f'{place}.{name}')} was required, and may now be missing" for name in lacking
    )
    for name, promised in old.properties.items():
        if name in new.properties:
            yield from broken_promises(promised, new.properties[name], f"{place}.{name}")
        elif name not in lacking and any(broken_promises(promised, ANYTHING)):
            yield f"{quote(f'{place}.{name}')} is no longer described, so it may hold anything"


def _wider(
    subject: str, keywords: tuple[str, str], old: tuple[float, float], new: tuple[float, float]
) -> Iterator[str]:
    loosened = (new[0] < old[0], new[1] > old[1])
    for keyword, is_looser, was, now in zip(keywords, loosened, old, new, strict=True):
        if is_looser:
            later = "none" if abs(now) == inf else plain_number(now)
            yield f"{subject} had a {keyword} of {plain_number(was)}, and now has {later}"


def _range(schema: Schema) -> tuple[float, float]:
    low, high = schema.minimum, schema.maximum
    return -inf if low is None else low, inf if high is None else high


def _lengths(schema: Schema) -> tuple[float, float]:
    return max(schema.min_items or 0, 0), inf if schema.max_items is None else schema.max_items


def _strays(old: Schema, new: Schema) -> list[Any]:
    """The values of the new enum that can occur, and that the old schema did not admit."""
    known = None if old.enum is None else {canonical_json(each) for each in old.enum}
    # The enums are left out of `_admits`, which would take quadratic time over long ones.
    before, after = (each.model_copy(update={"enum": None}) for each in (old, new))
    return [
        value
        for value in new.enum or ()
        if _admits(after, value)
        and not (_admits(before, value) and (known is None or canonical_json(value) in known))
    ]


def _admits(schema: Schema, value: Any) -> bool:
    value = plain_number(value)
    types = (int, float) if schema.type == "number" else (_TYPES.get(schema.type or ""),)
    if schema.type and type(value) not in types:
        return False
    if schema.enum is not None and not any(same(value, each) for each in schema.enum):
        return False
    if isinstance(value, dict):
        described = (_admits(s, value[k]) for k, s in schema.properties.items() if k in value)
        return all(name in value for name in schema.required) and all(described)
    if isinstance(value, list):
        fewest, most = _lengths(schema)
        items = schema.items or ANYTHING
        return fewest <= len(value) <= most and all(_admits(items, item) for item in value)
    low, high = _range(schema)
    return type(value) not in (int, float) or low <= value <= high
