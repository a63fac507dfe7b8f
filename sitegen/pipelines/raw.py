"""Looking into data whose shape may be wrong, and the checks that several records share."""

from collections.abc import Iterable
from typing import Any

from sitegen.diagnostics import KeyPath, Problem, error, format_path, quote

Fields = dict[str, Any]
Located = tuple[KeyPath, Fields]

_NOTHING: Fields = {}


def fields_of(value: Any) -> Fields:
    return value if isinstance(value, dict) else _NOTHING


def name_at(fields: Fields, key: str) -> str | None:
    value = fields.get(key)
    return value if isinstance(value, str) and value.strip() else None


def mappings_at(fields: Fields, key: str, path: KeyPath) -> list[Located]:
    """The items of the list `fields[key]` that are mappings. `path` is that of `fields`."""
    items = fields.get(key)
    if not isinstance(items, list):
        return []
    return [((*path, key, i), item) for i, item in enumerate(items) if isinstance(item, dict)]


def all_named(items: Any, key: str) -> bool:
    """Whether every item has its name, so that a name which none has is surely a mistake."""
    return isinstance(items, list) and all(name_at(fields_of(item), key) for item in items)


def check_unique(
    records: Iterable[Located],
    key: str,
    noun: str,
    problems: list[Problem],
    taken: dict[str, KeyPath] | None = None,
) -> dict[str, KeyPath]:
    """Report each name that is used again, and return where each was first used."""
    first_use = dict(taken or {})
    for path, fields in records:
        name = name_at(fields, key)
        if name in first_use:
            hint = f"rename it here or at {format_path(first_use[name])}"
            message = f"the {noun} {quote(name)} is already taken"
            problems.append(error("duplicate-id", message, (*path, key), hint))
        elif name:
            first_use[name] = (*path, key)
    return first_use


def check_one_of(
    fields: Fields, keys: tuple[str, str], path: KeyPath, problems: list[Problem], both_hint: str
) -> None:
    first, second = keys
    if first in fields and second in fields:
        message = f"{quote(first)} and {quote(second)} cannot both be given"
        problems.append(error("conflicting-keys", message, path, both_hint))
    elif first not in fields and second not in fields:
        problems.append(
            error("missing-key", f"{quote(first)} or {quote(second)} is required", path)
        )


def check_branch(fields: Fields, key: str, path: KeyPath, problems: list[Problem]) -> None:
    if fields.get(key, "main") != "main":
        message = "only the 'main' branch is executable at this stage"
        hint = f"remove {quote(key)}, or set it to 'main'"
        problems.append(error("inactive-branch", message, (*path, key), hint))


def outside(problems: Iterable[Problem], path: KeyPath, unchecked: list[KeyPath]) -> list[Problem]:
    """The problems of the record at `path` that lie neither at nor below any of `unchecked`."""
    start = len(path)
    return [
        problem
        for problem in problems
        if not any(problem.path[start : start + len(keys)] == keys for keys in unchecked)
    ]
