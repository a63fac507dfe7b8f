"""Selectors, written as a pattern, as `glob("p")` or as `{glob: p}`."""

import re
from typing import Any

from sitegen.diagnostics import KeyPath, Vocabulary, error, quote
from sitegen.formulas.conditions.tree import InvalidCondition
from sitegen.formulas.reading.records import Reader, Record, keys_of
from sitegen.formulas.reading.shapes import Selection
from sitegen.formulas.reading.steps import unquoted
from sitegen.formulas.source import Selector

_CALL = re.compile(r"(\w+)\((.*)", re.DOTALL)


def selectors(reader: Reader, record: Record[Any], key: str) -> list[Selector] | None:
    """None if any of them is mistaken."""
    items = reader.items(record, key, bd_lists=key == "pointcuts")
    found = [_selector(reader, data, path) for data, path in items]
    sound = [each for each in found if each]
    if key != "pointcuts" and record.data.get(key) == []:
        reader.invalid(f"{quote(key)} may not be empty", record.path_of(key))
        return None
    return sound if len(sound) == len(found) else None


def _selector(reader: Reader, data: Any, path: KeyPath) -> Selector | None:
    if isinstance(data, dict):
        record = reader.record(Selection, data, path)
        kind = record and reader.one_of(record, *keys_of(Selection))
        if not (record and record.is_sound and kind):
            return None
        if path[0] != "pointcuts":
            reader.meow_only(path, "a selector for a pattern")
        return _of_kind(reader, kind, record.data[kind], path)
    if (named := reader.name(data, path)) is None:
        return None
    if (call := _CALL.fullmatch(named.name.strip())) is None:
        return Selector("glob", *named)
    reader.meow_only(path, "a selector for a pattern")
    if call[1] not in keys_of(Selection):
        hint = Vocabulary(keys_of(Selection)).hint(call[1])
        reader.invalid(f"there is no selector {quote(call[1])}", path, hint)
    elif not call[2].endswith(")"):
        reader.invalid(f"the selector {quote(named.name)} does not end with ')'", path)
    else:
        argument = call[2][:-1].strip()
        return _of_kind(reader, call[1], unquoted(argument), path)
    return None


def _of_kind(reader: Reader, kind: Any, argument: str, path: KeyPath) -> Selector | None:
    if kind != "filter":
        return Selector(kind, argument, reader.origin(path))
    from sitegen.formulas.conditions.parsing import parse_comparison

    try:
        return Selector(kind, argument, reader.origin(path), parse_comparison(argument))
    except InvalidCondition as cause:
        reader.problems.append(error("invalid-condition", cause.message, path, cause.hint))
        return None
