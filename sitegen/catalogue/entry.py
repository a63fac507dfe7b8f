"""An entry, whole; and its verdict, which is small enough to cross between processes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from sitegen.catalogue.listing import Kind, Listing
from sitegen.diagnostics import Diagnostic, Severity
from sitegen.documents import Document

if TYPE_CHECKING:
    from sitegen.catalogue.provenance.model import Provenance
    from sitegen.formulas.proto import Proto
    from sitegen.molecules.rehearsals.result import Rehearsal
    from sitegen.pipelines.analysis import Analysis
    from sitegen.pipelines.pipeline import Pipeline


class Verdict(NamedTuple):
    ref: str
    kind: Kind
    id: str | None
    title: str | None
    diagnostics: tuple[Diagnostic, ...]
    provenance: Provenance | None
    ignored: int
    """How many warnings the settings or a comment turned off."""

    @property
    def valid(self) -> bool:
        return not any(each.is_error for each in self.diagnostics)

    @property
    def standing(self) -> str:
        """One word for lists and filters: `errors`, `warnings`, `not-loadable` or `ok`."""
        severities = {each.severity for each in self.diagnostics}
        if Severity.ERROR in severities:
            return "errors"
        if Severity.WARNING in severities:
            return "warnings"
        return "not-loadable" if self.kind is Kind.REFERENCE else "ok"

    def as_json(self, show_file: Callable[[str], str] = str) -> dict[str, Any]:
        shown = {
            "ref": self.ref,
            "kind": self.kind.value,
            "id": self.id,
            "title": self.title,
            "valid": self.valid,
            "diagnostics": [each.as_json(show_file) for each in self.diagnostics],
        }
        return {**shown, "provenance": self.provenance.as_json()} if self.provenance else shown


@dataclass(frozen=True, slots=True)
class Entry:
    """A pipeline or a formula with all that could be read of it. Paths start at the catalogue."""

    listing: Listing
    diagnostics: tuple[Diagnostic, ...]
    id: str | None = None
    title: str | None = None
    sources: tuple[Document, ...] = ()
    """The entry's own files, the main one first."""
    readme: str | None = None
    pipeline: Pipeline | None = None
    analysis: Analysis | None = None
    provenance: Provenance | None = None
    proto: Proto | None = None
    rehearsals: tuple[Rehearsal, ...] = ()
    ignored: int = 0

    @property
    def ref(self) -> str:
        return self.listing.ref

    @property
    def kind(self) -> Kind:
        return self.listing.kind

    @property
    def valid(self) -> bool:
        return self.verdict.valid

    @property
    def verdict(self) -> Verdict:
        return Verdict(
            self.ref,
            self.kind,
            self.id,
            self.title,
            self.diagnostics,
            self.provenance,
            self.ignored,
        )

    def compiled(self, show_file: Callable[[str], str] = str) -> dict[str, Any] | None:
        """What `compile` or `cook` prints for it."""
        if self.proto:
            from sitegen.formulas.proto_json import proto_json

            return proto_json(self.proto, show_file)
        return self.pipeline.as_json(show_file) if self.pipeline else None


class Summary(NamedTuple):
    entries: int
    errors: int
    warnings: int
    ignored: int
    excluded: int

    @classmethod
    def of(cls, verdicts: Iterable[Verdict], excluded: int = 0) -> Summary:
        verdicts = list(verdicts)
        found = Counter(each.severity for verdict in verdicts for each in verdict.diagnostics)
        ignored = sum(verdict.ignored for verdict in verdicts)
        return cls(len(verdicts), found[Severity.ERROR], found[Severity.WARNING], ignored, excluded)

    def fails(self, *, strict: bool = False) -> bool:
        return bool(self.errors or (strict and self.warnings))
