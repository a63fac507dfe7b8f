"""A parsed condition, as plain frozen data that pydantic can write as JSON and read back."""

import json
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

Value = bool | int | float | str | None
Operator = Literal["==", "!=", "<", "<=", ">", ">="]

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]{1,30})?([eE][-+]?[0-9]{1,2})?")
_WORDS = {"true": True, "false": False, "null": None}
_FALSE = ("", "false", "0", "no", "off")


class InvalidCondition(Exception):
    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint


def step_field(path: tuple[str, ...]) -> tuple[str, ...]:
    """A step's field in full: all but its status is in its output."""
    return path if path == ("status",) or path[0] == "output" else ("output", *path)


def literal(word: str) -> Value:
    """What a bare word stands for: a number, `true`, `false`, `null`, or else itself."""
    if number := _NUMBER.fullmatch(word):
        return float(word) if number.lastindex else int(word)
    return _WORDS.get(word, word)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def is_truthy(value: Any) -> bool:
    return value.strip().lower() not in _FALSE if isinstance(value, str) else bool(value)


@dataclass(frozen=True, slots=True)
class Comparison:
    """A field against a value or, with no operator, whether the field is truthy."""

    path: tuple[str, ...] = ()
    """For a step, `("status",)` or `("output", ...)`. Empty compares the subject itself."""
    operator: Operator | None = None
    value: Value = None

    def read(self, subject: Any) -> Any:
        """The field's value, or None if it is absent. `count` of a list is its length."""
        for key in self.path:
            if isinstance(subject, Mapping):
                subject = subject.get(key)
            else:
                subject = len(subject) if key == "count" and isinstance(subject, list) else None
        return subject

    def holds(self, subject: Any) -> bool:
        """Text that spells a number or a truth value counts as one, since variables are text."""
        found = self.read(subject)
        if self.operator is None:
            return is_truthy(found)
        sides: list[Any] = [literal(x) if isinstance(x, str) else x for x in (found, self.value)]
        numbers = all(type(side) in (int, float) for side in sides)
        if self.operator in _ORDERINGS:
            comparable = numbers or all(isinstance(side, str) for side in sides)
            return comparable and bool(_ORDERINGS[self.operator](*sides))
        if numbers and not (isinstance(found, str) and isinstance(self.value, str)):
            return bool(sides[0] == sides[1]) == (self.operator == "==")
        return (as_text(found) == as_text(self.value)) == (self.operator == "==")

    def filled(self, fill: Callable[[str], str]) -> "Comparison":
        return replace(self, value=fill(self.value)) if isinstance(self.value, str) else self

    def __str__(self) -> str:
        if self.operator is None:
            return ".".join(self.path)
        value = as_text(self.value)
        if isinstance(self.value, str):
            value = f'"{value}"' if "'" in value else f"'{value}'"
        return f"{'.'.join(self.path)} {self.operator} {value}"


@dataclass(frozen=True, slots=True)
class StepTest:
    """`review.output.approved == true`. It must hold for every one of `steps`."""

    steps: tuple[str, ...]
    comparison: Comparison
    kind: Literal["step"] = "step"


@dataclass(frozen=True, slots=True)
class StatusCount:
    """`steps.complete >= 3`: the comparison is of how many steps have the status."""

    status: str
    comparison: Comparison
    kind: Literal["steps"] = "steps"


@dataclass(frozen=True, slots=True)
class Aggregate:
    """`children(x).all(c)`, `descendants(x).any(c)` or `children(x).count(c) < 2`."""

    relation: Literal["children", "descendants"]
    of: tuple[str, ...]
    """The steps that `x` stands for. What is bonded to them at run time belongs in `steps` too."""
    steps: tuple[str, ...]
    """Its members when cooked: nested steps, and those that `x` was expanded into."""
    quantifier: Literal["all", "any", "count"]
    comparison: Comparison
    count: Comparison | None = None
    """For `count`, the comparison of how many members pass."""
    is_replaced: bool = field(default=False, compare=False)
    """`x` was expanded or unrolled, so no name is left for its members as a whole."""
    kind: Literal["aggregate"] = "aggregate"


@dataclass(frozen=True, slots=True)
class FileExists:
    path: str
    kind: Literal["file"] = "file"


@dataclass(frozen=True, slots=True)
class EnvTest:
    """`env.CI == 'true'`: the comparison is of the variable's text."""

    name: str
    comparison: Comparison
    kind: Literal["env"] = "env"


Test = StepTest | StatusCount | Aggregate | FileExists | EnvTest


@dataclass(frozen=True, slots=True)
class Condition:
    """In a proto, every name in `test` is the id of a cooked step."""

    text: str
    """As the author wrote it."""
    test: Test

    @property
    def steps(self) -> tuple[str, ...]:
        """The steps whose status or output it reads."""
        return self.test.steps if isinstance(self.test, StepTest | Aggregate) else ()

    def renamed(self, rename: Callable[[str], str]) -> "Condition":
        test = self.test
        if isinstance(test, Aggregate):
            test = replace(test, of=tuple(map(rename, test.of)))
        if isinstance(test, StepTest | Aggregate):
            test = replace(test, steps=tuple(map(rename, test.steps)))
        return replace(self, test=test)

    def filled(self, fill: Callable[[str], str]) -> "Condition":
        """With `fill` applied to its text, and to the value or path that it compares."""
        test = self.test
        if isinstance(test, FileExists):
            test = FileExists(fill(test.path))
        else:
            test = replace(test, comparison=test.comparison.filled(fill))
        if isinstance(test, Aggregate) and test.count:
            test = replace(test, count=test.count.filled(fill))
        return replace(self, text=fill(self.text), test=test)

    def spelled(self) -> tuple[str, ...]:
        """Conditions that name cooked steps in full, and together say the same.

        Where there are none, it is the text as written.
        """
        match self.test:
            case StepTest(steps, comparison):
                return tuple(f"{step}.{comparison}" for step in steps)
            case Aggregate(relation, of, _, quantifier, comparison, count, False) if (
                quantifier == "all" or len(of) == 1
            ):
                return tuple(f"{relation}({x}).{quantifier}({comparison}){count or ''}" for x in of)
            case _:
                return (self.text,)


@dataclass(frozen=True, slots=True)
class Switch:
    """A step's own `condition`, which is decided at pour: `{{v}}`, `!{{v}}`, `{{v}} == x`."""

    text: str
    variable: str
    negated: bool = False
    value: str | None = None

    def holds(self, variables: Mapping[str, str]) -> bool:
        found = variables.get(self.variable, "")
        return (is_truthy(found) if self.value is None else found == self.value) != self.negated
