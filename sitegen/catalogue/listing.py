"""What discovery finds, before any file is read."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from sitegen.diagnostics import Diagnostic, Problem
from sitegen.documents import Document, Unreadable

DRAFTS, TEMPLATES, REFERENCE, RUNS = "drafts", "templates", "reference", "runs"
SIDECAR = "template.json"


class Kind(StrEnum):
    BUNDLED = "bundled"
    TEMPLATE = "template"
    DRAFT = "draft"
    FORMULA = "formula"
    REFERENCE = "reference"


class Flaw(NamedTuple):
    """What is wrong with a file's being there at all."""

    file: str
    problem: Problem

    @classmethod
    def of_unreadable(cls, file: str, cause: Unreadable) -> "Flaw":
        return cls(file, cause.naming(file).problem)

    def diagnose(self) -> Diagnostic:
        return Document(self.file, "").diagnose(self.problem)


@dataclass(slots=True)
class Listing:
    """An entry's files, as paths from the catalogue's root."""

    ref: str
    kind: Kind
    file: str | None
    """The pipeline or formula. None for an entry that stands only for its flaws."""
    is_package: bool = False
    readme: str | None = None
    sidecar: str | None = None
    schemas: list[str] = field(default_factory=list)
    """A package's `schemas/*.schema.json`, as paths from the package."""
    rehearsals: list[str] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)

    @property
    def folder(self) -> str:
        return (self.file or self.ref).rpartition("/")[0]


def kind_at(path: str) -> Kind:
    """The kind of a pipeline at `path`. The special folders are special only at the root."""
    return _KINDS.get(path.partition("/")[0], Kind.BUNDLED)


_KINDS = {DRAFTS: Kind.DRAFT, TEMPLATES: Kind.TEMPLATE, REFERENCE: Kind.REFERENCE}
