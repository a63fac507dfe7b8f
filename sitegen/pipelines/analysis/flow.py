"""The flow graph: input, fact, knot, descriptor, fact. The rules and the diagram both read it."""

import math
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from sitegen.diagnostics import KeyPath
from sitegen.graphs import cycles
from sitegen.pipelines.analysis import sources
from sitegen.pipelines.analysis.actors import (
    Actor,
    DescriptorActor,
    Feed,
    InputActor,
    Intake,
    KnotActor,
    Source,
    Sowing,
    Wait,
)
from sitegen.pipelines.analysis.directory import Allowance, Directory
from sitegen.pipelines.analysis.matching import Pool, Test
from sitegen.pipelines.analysis.values import Value, at_index, name_of
from sitegen.pipelines.grammar import (
    Close,
    DeterministicKnot,
    EmitDescriptor,
    Input,
    Operator,
    Rule,
    Unfold,
)
from sitegen.pipelines.pipeline import Pipeline, Record
from sitegen.pipelines.schemas import Schema

_ANY_ARRAY = Schema.model_construct()
"""Stands in where a pipeline with errors has no schema to go by."""


class Flow:
    """A template is one actor, however many items it is sown for."""

    def __init__(self, pipeline: Pipeline, schema_files: Collection[str] = ()) -> None:
        self.pipeline = pipeline
        self.schema_files = schema_files
        self.inputs: list[InputActor] = []
        self.knots: list[KnotActor] = []
        self.descriptors: list[DescriptorActor] = []
        self.sowings: list[Sowing] = []
        self.written: list[Source] = []
        """The sources of every `writes`."""
        self._allowance = Allowance()
        self._pools: dict[str, Pool] = {}

        well_formed = {*map(id, (*pipeline.inputs, *pipeline.knots, *pipeline.descriptors))}
        for record in pipeline.records:
            if id(record.model) in well_formed:
                self._add(record)
        self._written_by_type: dict[str, list[Source]] = {}
        for source in self.written:
            self._written_by_type.setdefault(source.fact_type, []).append(source)
        self._knots_by_id = Directory([(knot.id, knot) for knot in self.knots], self._allowance)
        for knot in self.knots:
            rules = enumerate(knot.record.wind.collect)
            knot.intakes = [self._intake(knot, rule, place) for place, rule in rules]
            knot.slots = {intake.rule.slot for intake in knot.intakes}
        for descriptor in self.descriptors:
            descriptor.waits = [*map(self.knots_named, _awaited_ids(descriptor))]

    @property
    def complete(self) -> bool:
        """False if the pipeline was too tangled to follow every link."""
        return not self._allowance.exceeded

    def knots_named(self, name: Value) -> Wait:
        return Wait(*self._knots_by_id.find(name))

    def pool(self, fact_type: str) -> Pool:
        """Protocol facts are many and seldom collected, so a type is looked into on demand."""
        if fact_type not in self._pools:
            found = self._written_by_type.get(fact_type, [])
            if fact_type in sources.PROTOCOL_TYPES:
                found = [*found, *sources.protocol_sources(fact_type, self.knots, self.descriptors)]
            self._pools[fact_type] = Pool(found, self._allowance)
        return self._pools[fact_type]

    @cached_property
    def produced_types(self) -> list[str]:
        named = dict.fromkeys([*self._written_by_type, *sources.PROTOCOL_TYPES])
        return [fact_type for fact_type in named if self.pool(fact_type).sources]

    @cached_property
    def collected(self) -> set[Source]:
        """What some rule accepts. A rule that accepts nothing is taken to mean its whole type."""
        feeds: set[Feed] = set()
        for knot in self.knots:
            for intake in knot.intakes:
                if intake.accepts.sources:
                    feeds.add(intake.accepts)
                else:
                    feeds.update(self.pool(fact_type).feed() for fact_type in intake.fact_types)
        return {source for feed in feeds for source in feed.sources}

    @cached_property
    def has_cycle(self) -> bool:
        """Most pipelines have none, which spares them the search for deadlocks and feedback."""
        upstream: dict[Actor | Feed, list[Any]] = {}
        for knot in self.knots:
            feeds = upstream[knot] = [intake.accepts for intake in knot.intakes]
            for feed in feeds:
                if feed not in upstream:
                    upstream[feed] = [source.cause.actor for source in feed.sources]
        for descriptor in self.descriptors:
            upstream[descriptor] = [knot for wait in descriptor.waits for knot in wait.knots]
        for actor in (*self.knots, *self.descriptors) if self.sowings else ():
            if actor.sowing:
                upstream[actor] = [*upstream[actor], actor.sowing.operator]
        return bool(cycles(upstream))

    def _add(self, record: Record) -> None:
        path, written, model = record
        assert model is not None
        if isinstance(model, Input):
            self.inputs.append(actor := InputActor("input", model.id, path, None, model))
            self.written.append(sources.input_source(actor))
        elif isinstance(model, EmitDescriptor):
            self._add_descriptor(DescriptorActor("emit", model.id, path, None, model))
        elif isinstance(model, Operator):
            self._add_descriptor(
                operator := DescriptorActor("operator", model.id, path, None, model)
            )
            if unfold := model.service.emit.unfold:
                self._sow(operator, unfold, model.service.schema_ref or "", written)
        else:
            self.knots.append(KnotActor("knot", model.id, path, None, model, model.id))

    def _add_descriptor(self, actor: DescriptorActor) -> None:
        self.descriptors.append(actor)
        self.written.extend(sources.result_sources(actor))

    def _sow(self, operator: DescriptorActor, unfold: Unfold, reference: str, written: Any) -> None:
        file = self.pipeline.schemas.get(reference)
        array = (file and file.schema and file.schema.properties.get(unfold.for_each)) or _ANY_ARRAY
        last = math.inf if array.max_items is None else max(0, int(array.max_items))
        path: KeyPath = (*operator.path, "service", "emit", "unfold")
        template = written["service"]["emit"]["unfold"]
        sowing = Sowing(operator, unfold, path, template, reference, array, last)
        knot, close = unfold.knot, unfold.close
        self.sowings.append(sowing)
        self.written.append(sources.head_source(sowing))
        self.knots.append(
            KnotActor("knot", knot.id, (*path, "knot"), sowing, knot, name_of(knot.id, last))
        )
        self._add_descriptor(DescriptorActor("operator", close.id, (*path, "close"), sowing, close))

    def _intake(self, knot: KnotActor, rule: Rule, place: int) -> Intake:
        last, path = knot.last_index, (*knot.path, "wind", "collect", place)
        tests = tuple([Test.of(clause, last) for clause in rule.where])
        name = name_of(rule.fact_type, last)
        if not isinstance(name, str):
            return self._templated_intake(rule, path, name, tests)
        pool = self.pool(name)
        accepts = fills = pool.feed(tests)
        if rule.field and rule.reduce != "append" and isinstance(knot.record, DeterministicKnot):
            fills = pool.feed(tests, rule.field)
        return Intake(rule, path, [name] if pool.sources else [], accepts, fills)

    def _templated_intake(
        self, rule: Rule, path: KeyPath, name: Value, tests: tuple[Test, ...]
    ) -> Intake:
        fact_types, complete = self._types_by_name.find(name)
        feeds = [self.pool(fact_type).feed(tests) for fact_type in fact_types]
        complete = complete and all(feed.complete for feed in feeds)
        if not self._allowance.spend(sum(len(feed.sources) for feed in feeds)):
            feeds, complete = [], False
        accepts = Feed([source for feed in feeds for source in feed.sources], (), complete)
        return Intake(rule, path, fact_types, accepts, accepts)

    @cached_property
    def _types_by_name(self) -> Directory[str]:
        return Directory([(name, name) for name in self.produced_types], self._allowance)


def _awaited_ids(actor: DescriptorActor) -> Iterator[Value]:
    record = actor.record
    if isinstance(record, Close):
        # Of all that a close may demand, these two are demanded in every run that could wake it.
        assert actor.sowing
        name = name_of(record.demands_from_items.knot, actor.last_index)
        fewest = max(1, math.ceil(actor.sowing.array.min_items or 0))
        yield from (at_index(name, n) for n in sorted({1, fewest}) if n <= actor.sowing.last)
        return
    if record.on:
        yield record.on
    if isinstance(record, Operator):
        yield from (demand.knot for demand in record.demands)
