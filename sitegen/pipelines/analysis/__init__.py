"""What can be proved about a pipeline without running it."""

from collections.abc import Collection
from functools import cached_property

from sitegen.diagnostics import Diagnostic, Problem
from sitegen.graphs import Graph
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.model_calls import ModelCalls, count_model_calls
from sitegen.pipelines.analysis.overview import FactUse, Overview, Party
from sitegen.pipelines.analysis.rules import (
    gate_never_passes,
    never_fires,
    never_ready,
    optional_placeholder,
    reserved_namespace,
    sown_id_collision,
    unbounded_feedback,
    unbounded_unfold,
    unmatchable_rule,
    unproduced_fact,
    unsatisfiable_schema,
    unused_input,
    unused_knot,
    unused_schema,
)
from sitegen.pipelines.pipeline import Pipeline

__all__ = ["Analysis", "FactUse", "ModelCalls", "Party", "analyse"]

# A rule yields a `Problem` in the pipeline's own file, or a `Diagnostic` in another.
_RULES = (
    reserved_namespace.check,
    unproduced_fact.check,
    unmatchable_rule.check,
    never_ready.check,
    never_fires.check,
    gate_never_passes.check,
    unbounded_feedback.check,
    unbounded_unfold.check,
    optional_placeholder.check,
    sown_id_collision.check,
    unsatisfiable_schema.check,
    unused_input.check,
    unused_knot.check,
    unused_schema.check,
)


class Analysis:
    """Each part is worked out when it is first read."""

    def __init__(self, pipeline: Pipeline, schema_files: Collection[str]) -> None:
        self._pipeline = pipeline
        self._schema_files = schema_files

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The findings in the order of the files. A pipeline with errors has none."""
        if self._pipeline.errors:
            return ()
        own = self._pipeline.document
        findings = (finding for check in _RULES for finding in check(self._flow))
        located = [own.diagnose(each) if isinstance(each, Problem) else each for each in findings]
        return tuple(sorted(located, key=lambda d: (d.file != own.file, d.file, d.line, d.column)))

    @cached_property
    def graph(self) -> Graph:
        return self._overview.graph()

    @cached_property
    def facts(self) -> dict[str, FactUse]:
        return self._overview.facts()

    @cached_property
    def ends_in(self) -> tuple[str, ...]:
        """The types that a descriptor can come to write, and that nothing collects."""
        return self._overview.ends_in()

    @cached_property
    def model_calls(self) -> ModelCalls:
        return count_model_calls(self._flow)

    @cached_property
    def _flow(self) -> Flow:
        return Flow(self._pipeline, self._schema_files)

    @cached_property
    def _overview(self) -> Overview:
        return Overview(self._flow)


def analyse(pipeline: Pipeline, schema_files: Collection[str] = ()) -> Analysis:
    """`schema_files` are the package's `schemas/*.schema.json`, as paths within it."""
    return Analysis(pipeline, schema_files)
