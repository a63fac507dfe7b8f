"""What is known of a value before a run, and whether two such values can be equal."""

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any

from sitegen.documents.values import plain_number
from sitegen.pipelines.placeholders import INDEX, PLACEHOLDER

_NUMERAL = re.compile(r"((?:[0-9]|\{index\})+)")
_INDEX_DIGITS = re.compile(r"[1-9][0-9]{0,99}")


class Truth(IntEnum):
    NO = 0
    MAYBE = 1
    SURELY = 2


class Symbol(Enum):
    TRUE = auto()
    """Not Python's own `True`, which equals 1."""
    FALSE = auto()
    INCOMPARABLE = auto()
    """A list, a mapping or a missing field. It equals nothing, not even itself."""


@dataclass(frozen=True, slots=True)
class Indexed:
    """Text with `{index}`: a value for each item from 1 to `last`, which may be infinite."""

    text: str
    last: float

    def at(self, index: int) -> str | int:
        return index if self.text == INDEX else self.text.replace(INDEX, str(index))

    def index_of(self, value: object) -> int | None:
        """The item that has this value, found without trying each."""
        if self.text == INDEX:
            digits = str(plain_number(value)) if isinstance(value, int | float) else ""
        elif isinstance(value, str):
            start, places = self.text.index(INDEX), self.text.count(INDEX)
            width = (len(value) - len(self.text)) // places + len(INDEX)
            digits = value[start : start + width]
        else:
            return None
        if not _INDEX_DIGITS.fullmatch(digits):
            return None
        index = int(digits)
        return index if index <= self.last and self.at(index) == value else None


@dataclass(frozen=True, slots=True)
class Unknown:
    """Only a run decides it."""

    prefix: str = ""


@dataclass(frozen=True, slots=True)
class Perhaps:
    """A field that has this value, or is missing."""

    value: "Value"


Value = str | int | float | Symbol | Indexed | Unknown | Perhaps | None
UNKNOWN = Unknown()
VARYING = (Indexed, Unknown, Perhaps)


def value_of(written: Any, last: float | None = None) -> Value:
    """`last` is the highest index where placeholders are substituted, and None elsewhere."""
    if isinstance(written, str):
        name = name_of(written, last)
        return UNKNOWN if isinstance(name, Unknown) else name
    if isinstance(written, bool):
        return Symbol.TRUE if written else Symbol.FALSE
    return Symbol.INCOMPARABLE if isinstance(written, dict | list) else written


def name_of(written: str, last: float | None) -> Value:
    """As `value_of`, but an id or a fact type is told from others by how it starts."""
    if last is None or "{" not in written or not (found := PLACEHOLDER.findall(written)):
        return written
    if found.count("index") < len(found):
        return Unknown(written.partition("{")[0])
    indexed = Indexed(written, last)
    return indexed.at(1) if last == 1 else indexed


def at_index(value: Value, index: int) -> Value:
    if isinstance(value, Perhaps):
        return Perhaps(at_index(value.value, index))
    return value.at(index) if isinstance(value, Indexed) else value


def can_equal(one: Value, other: Value) -> Truth:
    """`SURELY` if they are equal whatever happens in a run, given the right items."""
    if one is Symbol.INCOMPARABLE or other is Symbol.INCOMPARABLE:
        return Truth.NO
    if not isinstance(one, VARYING):
        if not isinstance(other, VARYING):
            return Truth.SURELY if one == other else Truth.NO
        one, other = other, one
    if isinstance(one, Perhaps):
        return min(Truth.MAYBE, can_equal(one.value, other))
    if isinstance(one, Unknown):
        return Truth.MAYBE if _can_start_with(other, one.prefix) else Truth.NO
    if isinstance(other, Indexed):
        return _templates_can_equal(one.text, other.text)
    if isinstance(other, VARYING):
        return can_equal(other, one)
    return Truth.SURELY if one.index_of(other) else Truth.NO


def can_differ(one: Value, other: Value) -> Truth:
    if not can_equal(one, other):
        return Truth.SURELY
    if isinstance(one, Unknown | Perhaps) or isinstance(other, Unknown | Perhaps):
        return Truth.MAYBE
    return Truth.SURELY if isinstance(one, Indexed) or isinstance(other, Indexed) else Truth.NO


def _can_start_with(value: Value, prefix: str) -> bool:
    if isinstance(value, Indexed | Unknown):
        start = value.prefix if isinstance(value, Unknown) else value.text.partition(INDEX)[0]
        return start.startswith(prefix) or prefix.startswith(start)
    return not isinstance(value, str) or value.startswith(prefix)


def _templates_can_equal(one: str, other: str) -> Truth:
    if one == other:
        return Truth.SURELY
    ours, theirs = _NUMERAL.split(one), _NUMERAL.split(other)
    if INDEX in (one, other) or len(ours) != len(theirs):
        return Truth.NO
    alike = all(a == b or INDEX in a or INDEX in b for a, b in zip(ours, theirs, strict=True))
    return Truth.MAYBE if alike else Truth.NO
