"""What must have happened before each thing in a flow can."""

from collections.abc import Collection, Hashable, Iterable

from sitegen.graphs import attainable
from sitegen.pipelines.analysis.actors import Actor, Event, Feed, KnotActor, Stage, Wait
from sitegen.pipelines.analysis.flow import Flow


class Prerequisites:
    """An and/or graph of events, feeds and waits. What is in doubt needs nothing.

    It leaves out each record's own flaws: an empty feed, or a wait for no knot, needs nothing too.
    """

    def __init__(self, flow: Flow) -> None:
        self.needs: dict[Hashable, Collection[Hashable]] = {}
        self.any_of: set[Hashable] = set()
        self.unfed: list[Feed | Wait] = []
        for actor in flow.inputs:
            self.needs[Event(actor, Stage.DONE)] = ()
        for knot in flow.knots:
            self._add_knot(knot)
        for descriptor in flow.descriptors:
            for wait in descriptor.waits:
                self._add_link(wait, (Event(knot, Stage.DONE) for knot in wait.knots))
            self._add_stages(descriptor, descriptor.waits, ())

    def attainable(self, blocked: Iterable[Hashable]) -> set[Hashable]:
        never = dict.fromkeys(blocked, ())
        return attainable(self.needs | never, self.any_of.union(never))

    def _add_knot(self, knot: KnotActor) -> None:
        for intake in knot.intakes:
            for feed in (intake.accepts, intake.fills):
                if feed not in self.needs:
                    self._add_link(feed, (source.cause for source in feed.sources))
        # The knot itself stands for "one of its rules accepts a fact".
        self.needs[knot] = [intake.accepts for intake in knot.intakes]
        self.any_of.add(knot)
        self._add_stages(knot, [knot], [intake.fills for intake in knot.guarded(filled=True)])

    def _add_link(self, link: Feed | Wait, causes: Iterable[Event]) -> None:
        self.needs[link] = list(causes) if link.complete else ()
        if self.needs[link]:
            self.any_of.add(link)
        elif link.complete:
            self.unfed.append(link)

    def _add_stages(
        self, actor: Actor, to_stir: Iterable[Hashable], to_finish: Iterable[Hashable]
    ) -> None:
        stirred = Event(actor, Stage.STIRRED)
        sown_by = [Event(actor.sowing.operator, Stage.DONE)] if actor.sowing else []
        self.needs[stirred] = [*to_stir, *sown_by]
        self.needs[Event(actor, Stage.DONE)] = [stirred, *to_finish]
