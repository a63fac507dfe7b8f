"""The JSON Schema subset of result contracts, and how a reference becomes an embedded schema."""

import os
import posixpath
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from pydantic import Field

from sitegen.diagnostics import Diagnostic, KeyPath, Problem, Vocabulary, error, listed, quote
from sitegen.documents import Boundary, Document, Unreadable, as_document, limits, read_document
from sitegen.documents.shapes import Omittable, Shape, check_shape, wrong_type

EMBEDDED_CHARACTERS = 16 * 2**20

SchemaResolver = Callable[[str], Any]
"""From a reference to a schema's JSON text or parsed data. It may raise `LookupError`."""


class Schema(Shape):
    type: Omittable[Literal["object", "array", "string", "number", "integer", "boolean"]] = None
    properties: "dict[str, Schema]" = Field(default_factory=dict)
    required: list[str] = Field(default_factory=list)
    items: "Omittable[Schema]" = None
    enum: Omittable[list[Any]] = None
    description: Omittable[str] = None
    min_items: Omittable[float] = Field(None, alias="minItems")
    max_items: Omittable[float] = Field(None, alias="maxItems")
    minimum: Omittable[float] = None
    maximum: Omittable[float] = None

    @cached_property
    def required_names(self) -> frozenset[str]:
        return frozenset(self.required)


class SchemaFile(NamedTuple):
    document: Document
    schema: Schema | None
    """None unless the file is wholly within the subset."""
    problems: list[Problem]
    """With paths within the file."""


def schemas_in(folder: str | os.PathLike[str]) -> SchemaResolver:
    """Resolves references to the files of a package, and to nothing outside it."""
    return package_resolver(Boundary(os.path.realpath(folder), "package"), os.fspath(folder))


def package_resolver(package: Boundary, shown_as: str) -> SchemaResolver:
    """`shown_as` is the package's folder as diagnostics should name it."""

    @cache
    def schema_files() -> Vocabulary:
        names = sorted(os.listdir(package.resolve("schemas")))
        return Vocabulary(f"schemas/{name}" for name in names if not name.startswith("."))

    def similar_file(reference: str) -> str | None:
        with suppress(Unreadable, OSError):
            if not os.path.lexists(package.resolve(reference)):
                return schema_files().did_you_mean(reference)
        return None

    def resolve(reference: str) -> Document:
        file = posixpath.normpath(posixpath.join(shown_as, reference))
        document = read_document(reference, "json", file, package)
        if not document.readable and (hint := similar_file(reference)):
            problem = document.problems[0]
            return Document.failed(file, "", Unreadable(problem.code, problem.message, hint))
        return document

    return resolve


class Embedder:
    """Resolves each reference once, and keeps what is wrong within the files."""

    def __init__(self, resolve: SchemaResolver | None) -> None:
        self.files: dict[str, SchemaFile] = {}
        self.errors: list[Diagnostic] = []
        self._resolve: SchemaResolver = resolve or dict[str, Any]().__getitem__
        self._room = EMBEDDED_CHARACTERS

    def embed(self, reference: str, path: KeyPath, problems: list[Problem]) -> Any:
        """The parsed file, or None. What is wrong with the reference itself goes to `problems`."""
        if self._room < 0:
            return None
        if reference not in self.files:
            self.files[reference] = _check_file(self._fetch(reference))
        document, _, within = self.files[reference]
        self._room -= len(document.text)
        if self._room < 0:
            message = f"the embedded schemas come to more than {EMBEDDED_CHARACTERS // 2**20} MiB"
            problems.append(error("limit-exceeded", message, path))
            return None
        # A file's errors are repeated for each service that names it, but not without bound.
        for problem in within if len(self.errors) < limits.SHAPE_ERRORS else within[:1]:
            if problem.path:
                self.errors.append(document.diagnose(problem, under=path))
            else:
                problems.append(_at_reference(problem, document, reference, path))
        return document.data

    def _fetch(self, reference: str) -> Document:
        try:
            return as_document(self._resolve(reference), "json", reference)
        except (LookupError, OSError):
            cause = Unreadable("unreadable-file", f"no schema is known as {quote(reference)}")
            return Document.failed(reference, "", cause)


def _check_file(document: Document) -> SchemaFile:
    if not document.readable:
        return SchemaFile(document, None, list(document.problems))
    if not isinstance(document.data, dict):
        return SchemaFile(document, None, [wrong_type("an object", document.data, ())])
    found = list(document.problems)
    schema = check_shape(Schema, document.data, (), found)
    by_path = {problem.path: _as_keyword(problem) for problem in reversed(found)}
    return SchemaFile(document, schema, list(reversed(by_path.values())))


def _as_keyword(problem: Problem) -> Problem:
    if problem.code != "unknown-key":
        return problem
    keyword = str(problem.path[-1])
    supported = [field.alias or name for name, field in Schema.model_fields.items()]
    misspelt = keyword not in _STANDARD_KEYWORDS and Vocabulary(supported).did_you_mean(keyword)
    hint = misspelt or f"remove it: the subset is {listed(supported, 'and')}"
    message = f"unsupported JSON Schema keyword {quote(keyword)}"
    return error("unsupported-keyword", message, problem.path, hint)


# These resemble a supported keyword, but are no slip of the pen.
_STANDARD_KEYWORDS = (
    "additionalProperties", "patternProperties", "minProperties", "maxProperties", "propertyNames",
    "exclusiveMinimum", "exclusiveMaximum", "uniqueItems", "prefixItems", "dependentRequired",
    "minLength", "maxLength", "title", "definitions", "deprecated",
)  # fmt: skip


def _at_reference(problem: Problem, document: Document, reference: str, path: KeyPath) -> Problem:
    if not document.text and problem.code != "syntax":
        return problem._replace(path=path)
    line, column, _ = document.locate(())
    message = f"in {quote(reference)} at line {line}, column {column}: {problem.message}"
    return problem._replace(path=path, message=message)
