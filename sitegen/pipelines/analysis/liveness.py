"""What may happen in some run. All else is dead."""

from collections.abc import Hashable

from sitegen.pipelines.analysis.actors import Event, Stage
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.prerequisites import Prerequisites
from sitegen.pipelines.analysis.rules import gate_never_passes, never_fires, never_ready


def possible_events(flow: Flow) -> set[Hashable]:
    if flow.pipeline.errors:  # A broken record might have fed anything.
        actors = (*flow.inputs, *flow.knots, *flow.descriptors)
        return {Event(actor, stage) for actor in actors for stage in Stage}
    prerequisites = Prerequisites(flow)
    blocked: list[Hashable] = [*prerequisites.unfed]
    blocked += (Event(knot, Stage.DONE) for knot in flow.knots if never_ready.flaw_of(knot))
    for descriptor in flow.descriptors:
        if any(never_fires.flaws_of(descriptor)):
            blocked.append(Event(descriptor, Stage.STIRRED))
        if any(gate_never_passes.flaws_of(descriptor, flow)):
            blocked.append(Event(descriptor, Stage.DONE))
    return prerequisites.attainable(blocked)
