"""A cycle that, once it is entered, keeps itself going."""

from collections.abc import Collection, Hashable, Iterator

from sitegen.diagnostics import Problem, listed, quote, warning
from sitegen.graphs import attainable, cycles, shortest_cycle
from sitegen.pipelines.analysis.actors import Event, Feed, KnotActor, Stage
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.liveness import possible_events
from sitegen.pipelines.grammar import SemanticKnot


def check(flow: Flow) -> Iterator[Problem]:
    if not flow.has_cycle:
        return
    laps = _Laps(flow)
    components = cycles(laps.repeats_on)
    possible = possible_events(flow) if components else set()
    for component in components:
        within = {v: laps.repeats_on[v] for v in component if v in possible}
        # The mirror image of being reached: what needs all of its supplies ends with any of them.
        ending = attainable(within, laps.needs_all)
        endless = {vertex: supplies for vertex, supplies in within.items() if vertex not in ending}
        for cycle in cycles(endless):
            yield _feedback(shortest_cycle(endless, cycle)[:0:-1])


class _Laps:
    """What can happen again and again, and on which supplies. All else happens only so often."""

    def __init__(self, flow: Flow) -> None:
        self.repeats_on: dict[Hashable, Collection[Hashable]] = {}
        self.needs_all: set[Hashable] = set()
        self._fed_by_records: dict[Feed, bool] = {}
        for knot in flow.knots:
            self._add_knot(knot)
        for emit in flow.descriptors:
            # With several knots of one id, a later one may replace the one in the cycle.
            if emit.kind == "emit" and len(knots := emit.waits[0].knots) == 1:
                self.repeats_on[Event(emit, Stage.DONE)] = [Event(knots[0], Stage.DONE)]

    def _add_knot(self, knot: KnotActor) -> None:
        required = knot.guarded(filled=True)
        feeds = [intake.accepts for intake in knot.intakes]
        for feed in (*feeds, *(intake.fills for intake in required)):
            if feed not in self.repeats_on:
                self.repeats_on[feed] = [s.cause for s in feed.certain if not _is_budgeted(s.cause)]
        stirred, ready = Event(knot, Stage.STIRRED), Event(knot, Stage.DONE)
        self.repeats_on[stirred] = feeds
        keeps_slots = knot.record.wind.reset == "never"
        # A fact that lacks the field of a slot empties that slot.
        may_lose_one = any(intake.fills is not intake.accepts for intake in required)
        if (keeps_slots and (may_lose_one or _is_budgeted(stirred))) or self._may_be_stopped(knot):
            return
        self.repeats_on[ready] = [stirred, *(() if keeps_slots else (i.fills for i in required))]
        self.needs_all.add(ready)

    def _may_be_stopped(self, knot: KnotActor) -> bool:
        """Whether the run itself may fill a slot that must stay null. An input need not come."""
        stoppers = [intake for intake in knot.guarded(filled=False) if not intake.fills.is_empty]
        needed = {intake.rule.fact_type for intake in knot.guarded(filled=True)}
        if stoppers and not needed:
            return True  # The very fact that has the knot tested may be the one that stops it.
        for feed in {intake.fills for intake in stoppers} - self._fed_by_records.keys():
            from_records = any(source.cause.actor.kind != "input" for source in feed.sources)
            self._fed_by_records[feed] = from_records or not feed.complete
        return any(self._fed_by_records[i.fills] or i.rule.fact_type in needed for i in stoppers)


def _is_budgeted(cause: Event) -> bool:
    wind = cause.actor.model_wind if isinstance(cause.actor, KnotActor) else None
    return bool(wind and wind.budget)


def _feedback(lap: list[Hashable]) -> Problem:
    """`lap` is in the order in which facts flow."""
    events = [vertex for vertex in lap if isinstance(vertex, Event)]
    knots = [*{event.actor: None for event in events if isinstance(event.actor, KnotActor)}]
    knots.sort(key=lambda knot: knot.place)
    whom = "each other" if len(knots) > 1 or knots[0].sowing else "itself"
    names = listed([knot.name for knot in knots], "and")
    message = f"{'the knots ' if knots[0].sowing else ''}{names} can feed {whom} without end"
    members = set(events)
    for knot in knots:
        if Event(knot, Stage.DONE) not in members:
            hint = f"give {quote(knot.name)} a 'budget', so that its model calls end"
            return warning("unbounded-feedback", message, (*knot.path, "wind", "budget"), hint)
    emit = next(event.actor for event in events if event.actor.kind == "emit")
    hint = f"write another fact type, or make {quote(emit.name)} an operator, which fires once"
    if any(isinstance(knot.record, SemanticKnot) and knot.record.wind.budget for knot in knots):
        hint += "; here a budget holds only with 'integrate: through_world' and 'reset: never'"
    return warning("unbounded-feedback", message, (*emit.path, "writes"), hint)
