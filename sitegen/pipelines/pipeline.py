"""What compilation gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from sitegen.diagnostics import Diagnostic, KeyPath
from sitegen.documents import Document
from sitegen.pipelines.grammar import Descriptor, Input, Knot
from sitegen.pipelines.schemas import SchemaFile
from sitegen.pipelines.seeds import Json, descriptor_seed, knot_seed


class Record(NamedTuple):
    """An item of `inputs`, `knots` or `descriptors`, well-formed or not."""

    path: KeyPath
    data: Any
    model: Input | Knot | Descriptor | None


@dataclass(frozen=True)
class Pipeline:
    """All that could be read of a document. Only one without errors has seeds.

    `inputs`, `knots` and `descriptors` hold the well-formed records, so without errors a record's
    place in them is its place in the document.
    """

    document: Document
    errors: tuple[Diagnostic, ...]
    id: str | None = None
    title: str | None = None
    inputs: tuple[Input, ...] = ()
    knots: tuple[Knot, ...] = ()
    descriptors: tuple[Descriptor, ...] = ()
    records: tuple[Record, ...] = ()
    schemas: Mapping[str, SchemaFile] = field(default_factory=dict)
    """By reference, as written."""

    @cached_property
    def seeds(self) -> list[Json]:
        if self.errors:
            return []
        descriptors = (descriptor_seed(each, self.schemas) for each in self.descriptors)
        return [*map(knot_seed, self.knots), *descriptors]

    @property
    def compiled_inputs(self) -> list[Json]:
        return [{"id": each.id, "writes": each.writes, "field": each.field} for each in self.inputs]

    def as_json(self, show_file: Callable[[str], str] = str) -> Json:
        """The result of Volume 09, section 6."""
        return {
            "pipelineId": self.id,
            "title": self.title,
            "errors": [each.as_json(show_file) for each in self.errors],
            "seeds": self.seeds,
            "inputs": self.compiled_inputs,
        }
