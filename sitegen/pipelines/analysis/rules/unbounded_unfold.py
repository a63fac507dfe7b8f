"""An unfold over an array that may have any number of items."""

from collections.abc import Iterator

from sitegen.diagnostics import Diagnostic, quote, warning
from sitegen.pipelines.analysis.flow import Flow


def check(flow: Flow) -> Iterator[Diagnostic]:
    for sowing in flow.sowings:
        if sowing.array.max_items is None:
            array, operator = sowing.unfold.for_each, sowing.operator
            message = f"{quote(operator.name)} can sow any number of knots"
            hint = f'give {quote(array)} a "maxItems"'
            problem = warning("unbounded-unfold", message, ("properties", array, "maxItems"), hint)
            schema_file = flow.pipeline.schemas[sowing.schema_ref].document
            yield schema_file.diagnose(problem, under=(*operator.path, "service", "schema"))
