"""An operator that cannot be woken, however ready the knots are."""

from collections.abc import Iterator

from sitegen.diagnostics import Problem, quote, warning
from sitegen.pipelines.analysis.actors import DescriptorActor
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.grammar import Operator


def check(flow: Flow) -> Iterator[Problem]:
    for descriptor in flow.descriptors:
        yield from flaws_of(descriptor)


def flaws_of(actor: DescriptorActor) -> Iterator[Problem]:
    record = actor.record
    if isinstance(record, Operator):
        if not record.on and not record.demands:
            message = f"{quote(actor.name)} never fires: it has neither 'on' nor demands"
            yield warning("never-fires", message, (*actor.path, "on"), "add 'on: <knot>'")
        yield from _repeated_demands(actor, record)
    elif actor.sowing and any(wait.complete and not wait.knots for wait in actor.waits):
        unfold = actor.sowing.unfold
        demanded = quote(unfold.close.demands_from_items.knot)
        message = f"{quote(actor.name)} never fires: nothing declares or sows {demanded}"
        hint = f"demand the knots that this unfold sows: {quote(unfold.knot.id)}"
        yield warning("never-fires", message, (*actor.path, "demands_from_items", "knot"), hint)


def _repeated_demands(actor: DescriptorActor, operator: Operator) -> Iterator[Problem]:
    scopes: dict[str, str] = {}
    for place, demand in enumerate(operator.demands):
        if (first := scopes.setdefault(demand.knot, demand.scope)) != demand.scope:
            cause = f"of its demands on {quote(demand.knot)}, only the first is ever bound"
            hint = f"remove this demand, and use {quote(first)} in place of {quote(demand.scope)}"
            path = (*actor.path, "demands", place, "knot")
            yield warning("never-fires", f"{quote(actor.name)} never fires: {cause}", path, hint)
