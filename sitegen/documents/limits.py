"""What any one file may hold."""

from typing import Any

from sitegen.documents.document import Unreadable

FILE_BYTES = 8 * 2**20
NESTING = 64
JSON_VALUES = 1_000_000
YAML_VALUES = 500_000
"""As the parser counts: a key is one, and a list or mapping two."""
TOML_VALUES = 250_000
"""Finding where they stand takes a kilobyte for each."""
TOML_DOTS = 100_000
SLOW_YAML_CHARACTERS = 2**18
"""In a longer text, what the fast parser refuses is not put to the slow one."""
PATH_CHARACTERS = 4096
ALIASED_CHARACTERS = 2**20
NUMBER_CHARACTERS = 100
SHAPE_ERRORS = 10_000


def exceeded(what: str, offset: int = 0) -> Unreadable:
    return Unreadable("limit-exceeded", what, offset=offset)


def too_deep(offset: int = 0) -> Unreadable:
    return exceeded(f"values are nested more than {NESTING} levels deep", offset)


def too_many_values(most: int) -> Unreadable:
    return exceeded(f"the file holds more than {most:,} values")


def number_too_long(offset: int = 0) -> Unreadable:
    return exceeded(f"a number is longer than {NUMBER_CHARACTERS} characters", offset)


def nesting_of(value: Any) -> int:
    """How many levels of lists and mappings there are, counting no further than the limit needs."""
    depth, level = 0, [value]
    while depth <= NESTING and (nested := [v for v in level if isinstance(v, dict | list)]):
        depth += 1
        level = [item for v in nested for item in (v.values() if isinstance(v, dict) else v)]
    return depth
