"""A JSON Schema as the rows of an indented table. It shows what it can of a broken one."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

_BOUNDS = (("minimum", "maximum", ""), ("minItems", "maxItems", " items"))


class Row(NamedTuple):
    depth: int
    name: str | None
    """None for the items of an array."""
    type: str
    required: bool
    bounds: str
    choices: list[str]
    description: str


def schema_rows(schema: Any) -> Iterator[Row]:
    """The first is the whole result."""
    return _rows(schema, "", 0, required=False)


def _rows(schema: Any, name: str | None, depth: int, *, required: bool) -> Iterator[Row]:
    schema = schema if isinstance(schema, dict) else {}
    choices = schema.get("enum")
    yield Row(
        depth,
        name,
        str(schema.get("type", "any")),
        required,
        _bounds(schema),
        [*map(shown, choices)] if isinstance(choices, list) else [],
        str(schema.get("description", "")),
    )
    properties, names = schema.get("properties"), schema.get("required")
    if properties or names:
        needed = dict.fromkeys(map(str, names), True) if isinstance(names, list) else {}
        described = properties if isinstance(properties, dict) else {}
        for key in described | needed:
            yield from _rows(described.get(key), key, depth + 1, required=key in needed)
    if "items" in schema:
        yield from _rows(schema["items"], None, depth + 1, required=False)


def _bounds(schema: dict[str, Any]) -> str:
    told = []
    for low, high, unit in _BOUNDS:
        if low in schema and high in schema:
            told.append(f"{schema[low]} to {schema[high]}{unit}")
        elif low in schema or high in schema:
            word, key = ("at least", low) if low in schema else ("at most", high)
            told.append(f"{word} {schema[key]}{unit.removesuffix('s' * (schema[key] == 1))}")
    return ", ".join(told)


shown = json.JSONEncoder(ensure_ascii=False).encode
"""A value as its author would write it."""
