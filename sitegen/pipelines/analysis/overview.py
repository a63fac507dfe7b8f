"""A flow as a page shows it: the diagram, who writes and collects what, and how it ends."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sitegen.graphs import Edge, Graph, Node, NodeKind
from sitegen.pipelines.analysis.actors import Actor, DescriptorActor, Event, Source, Stage
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.liveness import possible_events
from sitegen.pipelines.grammar import EmitDescriptor


class Party(NamedTuple):
    """A record, as its node in the graph is named."""

    kind: NodeKind
    name: str


class FactUse(NamedTuple):
    writers: tuple[Party, ...]
    collectors: tuple[Party, ...]


class _Fact(NamedTuple):
    sources: list[Source]
    collectors: dict[Actor, None]


class Overview:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._possible = possible_events(flow)

    def graph(self) -> Graph:
        flow = self._flow
        actors = [*flow.inputs, *flow.knots, *flow.descriptors]
        publishing = {s.cause.actor for f in self._facts.values() for s in self._live(f.sources)}
        nodes = [self._node(actor, actor in publishing) for actor in actors]
        nodes += (
            Node(
                "fact",
                name,
                dead=not flow.pipeline.errors and not self._live(flow.pool(name).sources),
            )
            for name in self._facts
        )
        places = {vertex: place for place, vertex in enumerate([*actors, *self._facts])}
        edges = (Edge(places[a], places[b], dashed) for a, b, dashed in self._links())
        return Graph(nodes, list(dict.fromkeys(edges)))

    def facts(self) -> dict[str, FactUse]:
        return {
            name: FactUse(
                _parties(source.cause.actor for source in fact.sources),
                _parties(iter(fact.collectors)),
            )
            for name, fact in self._facts.items()
        }

    def ends_in(self) -> tuple[str, ...]:
        return tuple(
            name
            for name, fact in self._facts.items()
            if not fact.collectors
            and any(s.cause.actor.kind != "input" for s in self._live(fact.sources))
        )

    @cached_property
    def _facts(self) -> dict[str, _Fact]:
        """Every type that is written or collected, and of protocol facts only what is collected."""
        flow, facts = self._flow, dict[str, _Fact]()
        for source in flow.written:
            facts.setdefault(source.fact_type, _Fact([], {})).sources.append(source)
        for knot in flow.knots:
            for intake in knot.intakes:
                for name in filter(None, intake.fact_types or [intake.rule.fact_type]):
                    facts.setdefault(name, _Fact([], {})).collectors[knot] = None
        for name, fact in facts.items():
            protocol = (source for source in flow.pool(name).sources if source.written_at is None)
            fact.sources.extend(s for s in protocol if s in flow.collected or not flow.complete)
        return facts

    def _live(self, sources: list[Source]) -> list[Source]:
        return [source for source in sources if source.cause in self._possible]

    def _node(self, actor: Actor, publishes: bool) -> Node:
        record = actor.record if isinstance(actor, DescriptorActor) else None
        return Node(
            actor.kind,
            actor.name,
            dead=not publishes and Event(actor, Stage.DONE) not in self._possible,
            derived=actor.sowing is not None,
            gated=not isinstance(record, EmitDescriptor | None) and bool(record.gates),
            group=actor.sowing.operator.name if actor.sowing else None,
        )

    def _links(self) -> Iterator[tuple[Actor | str, Actor | str, bool]]:
        for name, fact in self._facts.items():
            yield from ((source.cause.actor, name, False) for source in fact.sources)
            yield from ((name, knot, False) for knot in fact.collectors)
        for descriptor in self._flow.descriptors:
            yield from ((k, descriptor, False) for wait in descriptor.waits for k in wait.knots)
        for actor in (*self._flow.knots, *self._flow.descriptors):
            if actor.sowing:
                yield actor.sowing.operator, actor, True


def _parties(actors: Iterator[Actor]) -> tuple[Party, ...]:
    return tuple(dict.fromkeys(Party(actor.kind, actor.name) for actor in actors))
