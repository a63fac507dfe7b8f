"""The keys of a `*.cases.yaml` file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from sitegen.diagnostics import KeyPath, Problem, error, quote
from sitegen.documents import Document
from sitegen.documents.shapes import Count, Items, Name, Omittable, Shape, check_shape
from sitegen.formulas.conditions.tree import as_text

CASES = 1_000


def _spelt_out(value: Any) -> Any:
    # A fraction is left to be refused: 1.10 has become 1.1 by now.
    return as_text(value) if isinstance(value, bool | int) else value


def _as_a_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_a_mapping(value: Any) -> Any:
    return {} if value is None else value


def _as_an_expectation(value: Any) -> Any:
    if isinstance(value, str) and value != "finishes":
        raise ValueError("must be 'finishes', or a mapping such as {blocked: submit}")
    return {} if value == "finishes" else value


Text = Annotated[str, BeforeValidator(_spelt_out)]
Names = Annotated[Items[Name], BeforeValidator(_as_a_list)]
Texts = Annotated[dict[str, Text], BeforeValidator(_as_a_mapping)]


class Expectation(Shape):
    finishes: Omittable[bool] = None
    blocked: Names = Field(default_factory=list)
    order: Names = Field(default_factory=list)
    rounds: dict[str, Count] = Field(default_factory=dict)
    skipped: Names = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_possible(self) -> "Expectation":
        if self.finishes and self.blocked:
            raise ValueError("cannot both finish and be blocked")
        return self

    @property
    def is_to_finish(self) -> bool:
        return not self.blocked if self.finishes is None else self.finishes


class Case(Shape):
    name: Name
    description: str = ""
    vars: Texts = Field(default_factory=dict)
    env: Texts = Field(default_factory=dict)
    files: Names = Field(default_factory=list)
    outputs: Annotated[dict[str, Any], BeforeValidator(_as_a_mapping)] = Field(default_factory=dict)
    open: Names = Field(default_factory=list)
    expect: Annotated[Expectation, BeforeValidator(_as_an_expectation)] = Field(
        default_factory=Expectation
    )


class _File(Shape):
    cases: Annotated[list[Any], Field(min_length=1)]


def read_cases(document: Document, problems: list[Problem]) -> list[tuple[Case, KeyPath]]:
    """Each case is read by itself, so that a mistake in one hides no other."""
    problems += document.problems
    file = check_shape(_File, document.data, (), problems) if document.readable else None
    if file and len(file.cases) > CASES:
        problems.append(error("limit-exceeded", f"there are more than {CASES:,} cases", ("cases",)))
        return []
    cases: dict[str, tuple[Case, KeyPath]] = {}
    for place, data in enumerate(file.cases if file else ()):
        path = ("cases", place)
        if (case := check_shape(Case, data, path, problems)) is None:
            continue
        if case.name in cases:
            message = f"another case is named {quote(case.name)}"
            problems.append(error("duplicate-id", message, (*path, "name")))
        cases.setdefault(case.name, (case, path))
    return list(cases.values())
