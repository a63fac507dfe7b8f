"""How many times a run can call a model."""

import math
from typing import NamedTuple

from sitegen.pipelines.analysis.flow import Flow


class ModelCalls(NamedTuple):
    """The most that a run makes, if no knot winds again after readiness."""

    limit: int | None
    """None when they are unbounded."""
    blame: str | None = None
    """The knot that makes them unbounded."""


def count_model_calls(flow: Flow) -> ModelCalls:
    calls = sum(descriptor.kind == "operator" for descriptor in flow.descriptors)
    for knot in flow.knots:
        copies = knot.sowing.last if knot.sowing else 1
        if (wind := knot.model_wind) and copies:
            if wind.budget is None or copies == math.inf:
                return ModelCalls(None, knot.name)
            calls += wind.budget * int(copies)
    return ModelCalls(calls)
