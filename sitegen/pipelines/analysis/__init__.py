"""What can be proved about a pipeline without running it."""

from collections.abc import Collection
from typing import NamedTuple

from sitegen.diagnostics import Diagnostic
from sitegen.graphs import Graph, NodeKind
from sitegen.pipelines.pipeline import Pipeline


class Party(NamedTuple):
    """A record, as its node in the graph is named."""

    kind: NodeKind
    name: str


class FactUse(NamedTuple):
    writers: tuple[Party, ...]
    collectors: tuple[Party, ...]


class ModelCalls(NamedTuple):
    """The most that a run makes, if no knot winds again after readiness."""

    limit: int | None
    """None when they are unbounded."""
    blame: str | None = None
    """The knot that makes them unbounded."""


class Analysis:
    """The interface only: the rules follow."""

    def __init__(self) -> None:
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self.graph = Graph((), ())
        self.facts: dict[str, FactUse] = {}
        self.ends_in: tuple[str, ...] = ()
        self.model_calls = ModelCalls(0)


def analyse(pipeline: Pipeline, schema_files: Collection[str] = ()) -> Analysis:
    """`schema_files` are the package's `schemas/*.schema.json`, as paths within it."""
    return Analysis()
