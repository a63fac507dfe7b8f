"""A condition that cannot hold, or knots that only wait on each other."""

from collections.abc import Collection, Hashable, Iterator, Mapping

from sitegen.diagnostics import Problem, listed, quote, warning
from sitegen.graphs import attainable, cycles
from sitegen.pipelines.analysis.actors import Event, KnotActor
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.prerequisites import Prerequisites
from sitegen.pipelines.grammar import SemanticKnot

_Needs = Mapping[Hashable, Collection[Hashable]]


def check(flow: Flow) -> Iterator[Problem]:
    yield from filter(None, map(flaw_of, flow.knots))
    if flow.has_cycle:
        yield from map(_deadlock, _deadlocks(Prerequisites(flow)))


def flaw_of(knot: KnotActor) -> Problem | None:
    """Why the knot is never ready, whatever it collects."""
    if isinstance(knot.record, SemanticKnot):
        if (threshold := knot.record.condition.threshold_grade) <= 1:
            return None
        message = f"{quote(knot.name)} is never ready: no grade reaches {threshold:.15g}"
        hint = "grades run from 0 to 1: lower 'threshold_grade' to 1 or less"
        return warning("never-ready", message, (*knot.path, "condition", "threshold_grade"), hint)
    wanted: dict[str, bool] = {}
    for slot, filled in knot.guards:
        if wanted.setdefault(slot, filled) != filled:
            message = f"{quote(knot.name)} is never ready: {quote(slot)} must be null and not null"
            hint = f"remove one of the two tests of {quote(slot)}"
            return warning("never-ready", message, (*knot.path, "condition"), hint)
    return None


def _deadlocks(prerequisites: Prerequisites) -> Iterator[list[Hashable]]:
    """The cycles that would stay stuck if everything outside them happened."""
    needs = prerequisites.needs
    for component in cycles(needs):
        within = {vertex: needs[vertex] for vertex in component}
        stuck = within.keys() - attainable(within, prerequisites.any_of)
        waiting: _Needs = {v: [n for n in needs[v] if n in stuck] for v in component if v in stuck}
        for cycle in cycles(waiting):
            members = set(cycle)
            if all(members.issuperset(waiting[vertex]) for vertex in cycle):
                yield cycle


def _deadlock(cycle: list[Hashable]) -> Problem:
    members = set(cycle)
    actors = (vertex.actor for vertex in cycle if isinstance(vertex, Event))
    knots = sorted({a for a in actors if isinstance(a, KnotActor)}, key=lambda k: k.place)
    names = listed([knot.name for knot in knots], "and")
    message = f"{names} are never ready: they only wait on each other"
    if len(knots) == 1:
        message = f"{names} is never ready: it only waits on itself"
    intake = next(
        intake
        for knot in knots
        for intake in (*knot.guarded(filled=True), *knot.intakes)
        if intake.accepts in members or intake.fills in members
    )
    hint = f"add an input that writes {quote(intake.rule.fact_type)}, or stop waiting for it here"
    if not all(source.written_at for source in intake.accepts.sources):
        hint = "add a rule that collects a fact from outside this cycle, such as an input"
    return warning("never-ready", message, (*intake.path, intake.rule.match_key), hint)
