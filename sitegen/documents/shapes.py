"""Checks data against a pydantic model, and says what is wrong in our own words."""

import json
import types
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    ValidationError,
)
from pydantic_core import ErrorDetails

from sitegen.diagnostics import KeyPath, Problem, Vocabulary, error, listed, quote
from sitegen.documents import limits
from sitegen.documents.values import plain_number


class Shape(BaseModel):
    """A mapping with a closed key set, in which nothing is coerced.

    A validator may raise `ValueError("must be ...")`, which completes "'key' ...".
    """

    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    rejected: ClassVar[Mapping[str, Problem]] = {}
    """Keys that are known but not allowed here, and what to say in place of "unknown key"."""


def _none_as_empty(value: Any) -> Any:
    return [] if value is None else value


ShapeT = TypeVar("ShapeT", bound=Shape)
ItemT = TypeVar("ItemT")

Name = Annotated[str, Field(pattern=r"[^\s\x1c-\x1f]")]
"""Text that is not blank, as `str.strip` sees it."""
Count = Annotated[int, Field(ge=1), BeforeValidator(plain_number)]
"""A whole number from 1. As in JSON, `4.0` is one."""
Items = Annotated[list[ItemT], BeforeValidator(_none_as_empty)]
"""A list that may be written as a key with nothing after it."""
Omittable = Annotated[ItemT | None, GetPydanticSchema(lambda type_, build: build(type_)["schema"])]
"""None when the key is left out. It may not be written as `null`."""

_EXPECTED = {
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
}


def check_shape(
    shape: type[ShapeT], data: Any, path: KeyPath, problems: list[Problem]
) -> ShapeT | None:
    """`data` as a `shape`, or None after adding every violation to `problems`."""
    try:
        return shape.model_validate(data)
    except ValidationError as failure:
        if failure.error_count() > limits.SHAPE_ERRORS:
            message = f"this holds more than {limits.SHAPE_ERRORS:,} mistakes"
            problems.append(error("limit-exceeded", message, path))
        else:
            details = failure.errors(include_url=False)
            problems.extend(_reworded(shape, detail, path) for detail in details)
        return None


def describe(value: Any) -> str:
    """A value as a message names it: `a list`, `the text 'high'`, `null`."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return f"the text {quote(value)}" if isinstance(value, str) else json.dumps(value)


def wrong_type(expected: str, value: Any, path: KeyPath) -> Problem:
    message = f"{_subject(path)} must be {expected}, not {describe(value)}"
    return error("invalid-value", message, path, _type_hint(expected, value))


def unknown_key(path: KeyPath, known: Vocabulary) -> Problem:
    key = str(path[-1])
    merge_hint = "YAML 1.2 has no merge key: alias the whole value, or write the keys out"
    hint = merge_hint if key == "<<" else known.hint(key)
    return error("unknown-key", f"unknown key {quote(key)}", path, hint)


def missing_key(path: KeyPath, hint: str | None = None) -> Problem:
    return error("missing-key", f"the key {quote(path[-1])} is required", path, hint)


def not_a_choice(choices: tuple[str, ...], value: Any, path: KeyPath) -> Problem:
    message = f"{_subject(path)} must be {listed(choices)}, not {describe(value)}"
    hint = Vocabulary(choices).did_you_mean(value) if isinstance(value, str) else None
    return error("invalid-value", message, path, hint)


def _reworded(shape: type[Shape], detail: ErrorDetails, under: KeyPath) -> Problem:
    where, value = detail["loc"], detail["input"]
    path = (*under, *where)
    match detail["type"]:
        case "missing":
            return missing_key(path)
        case "extra_forbidden":
            owner: type[Shape] = _type_at(shape, where[:-1])
            if rejection := owner.rejected.get(str(where[-1])):
                return rejection._replace(path=path)
            return unknown_key(path, Vocabulary(_fields(owner)))
        case "literal_error":
            return not_a_choice(get_args(_type_at(shape, where)), value, path)
        case "string_pattern_mismatch" | "too_short":
            complaint = "may not be empty"
        case "greater_than_equal":
            complaint = f"must be at least {detail['ctx']['ge']}, not {describe(value)}"
        case "value_error":
            complaint = str(detail["ctx"]["error"])
        case kind if kind in _EXPECTED:
            return wrong_type(_EXPECTED[kind], value, path)
        case _:
            complaint = f"may not be {describe(value)}"
    return error("invalid-value", f"{_subject(path)} {complaint}", path)


def _subject(path: KeyPath) -> str:
    if not path:
        return "the document"
    return quote(path[-1]) if isinstance(path[-1], str) else f"an item of {_subject(path[:-1])}"


def _type_hint(expected: str, value: Any) -> str | None:
    if value is None:
        return "give it a value, or remove it"
    if expected == "text" and isinstance(value, dict):
        return "put quotes around text that holds ': ' or starts with '{'"
    if expected == "text" and not isinstance(value, list):
        return "put quotes around it"
    if "number" in expected and isinstance(value, str) and value.replace(".", "", 1).isdecimal():
        return "remove the quotes"
    return None


def _fields(shape: type[Shape]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in shape.model_fields.items()}


def _type_at(annotation: Any, where: KeyPath) -> Any:
    """The model or literal that a location within `annotation` should hold."""
    while get_origin(annotation) in (Annotated, Union, types.UnionType):
        annotation = get_args(annotation)[0]
    if not where or get_origin(annotation) is Literal:
        return annotation
    inner = (
        get_args(annotation)[-1] if get_origin(annotation) else _fields(annotation)[str(where[0])]
    )
    return _type_at(inner, where[1:])
