"""A gate that rejects in every run."""

from collections.abc import Iterator

from sitegen.diagnostics import KeyPath, Problem, quote, warning
from sitegen.pipelines.analysis.actors import DescriptorActor, KnotActor, Wait
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.values import Indexed, at_index, can_equal, name_of
from sitegen.pipelines.grammar import Close, EmitDescriptor, Gate, SemanticKnot
from sitegen.pipelines.placeholders import INDEX


def check(flow: Flow) -> Iterator[Problem]:
    for descriptor in flow.descriptors:
        yield from flaws_of(descriptor, flow)


def flaws_of(actor: DescriptorActor, flow: Flow) -> Iterator[Problem]:
    record = actor.record
    if isinstance(record, EmitDescriptor) or not record.gates:
        return
    scope = {} if isinstance(record, Close) else dict(zip(record.scope, actor.waits, strict=True))
    for place, gate in enumerate(record.gates):
        path = (*actor.path, "gates", place)
        if isinstance(record, Close):
            problem = _closing_flaw(gate, path, record, actor.last_index, flow)
        else:
            problem = _flaw(gate, path, scope[gate.scope])
        if problem:
            yield problem


def _closing_flaw(
    gate: Gate, path: KeyPath, close: Close, last: float | None, flow: Flow
) -> Problem | None:
    demand = close.demands_from_items
    scope, knot = name_of(demand.scope, last), name_of(demand.knot, last)
    # A scope name is a key, so the text '1' names the entry that '{index}' binds.
    is_index = demand.scope == INDEX and gate.scope.isdecimal()
    named = float(gate.scope) if is_index else gate.scope
    if not can_equal(scope, named):
        message = f"this gate never passes: no item is bound as {quote(gate.scope)}"
        example = quote(demand.scope.replace(INDEX, "1"))
        hint = f"name one item, such as {example}: gates take no placeholders, and see only items"
        return warning("gate-never-passes", message, (*path, "scope"), hint)
    index = scope.index_of(named) if isinstance(scope, Indexed) else None
    return _flaw(gate, path, flow.knots_named(at_index(knot, index) if index else knot))


def _flaw(gate: Gate, path: KeyPath, wait: Wait) -> Problem | None:
    if not wait.complete or not wait.knots or any(_can_pass(gate, knot) for knot in wait.knots):
        return None
    knot = wait.knots[0]
    if isinstance(knot.record, SemanticKnot):
        message = f"this gate never passes: no grade reaches {gate.min_grade:.15g}"
        hint = "grades run from 0 to 1: lower 'min_grade' to 1 or less"
        return warning("gate-never-passes", message, (*path, "min_grade"), hint)
    message = f"this gate never passes: the deterministic knot {quote(knot.name)} has no grade"
    hint = "gate on a semantic knot, give this one a slot named 'grade', or remove the gate"
    return warning("gate-never-passes", message, (*path, "scope"), hint)


def _can_pass(gate: Gate, knot: KnotActor) -> bool:
    if isinstance(knot.record, SemanticKnot):
        return gate.min_grade <= 1
    return "grade" in knot.slots
