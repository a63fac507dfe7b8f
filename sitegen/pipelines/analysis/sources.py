"""Which facts each record publishes, and their top-level fields."""

from collections.abc import Iterator, Mapping

from sitegen.pipelines.analysis.actors import (
    DescriptorActor,
    Event,
    InputActor,
    KnotActor,
    Source,
    Sowing,
    Stage,
)
from sitegen.pipelines.analysis.values import UNKNOWN, Perhaps, Value, value_of
from sitegen.pipelines.grammar import EmitDescriptor


def _unknown(*names: str) -> Mapping[str, Value]:
    return dict.fromkeys(names, UNKNOWN)


_EMITTED = _unknown("triggeredBy", "understanding")
_INFERENCE = {
    "inference.request": _unknown("uid", "questions", "state", "deltas"),
    "inference.response": _unknown("uid", "state", "grade"),
    "inference.reasoning": _unknown("uid", "reasoning"),
    "inference.failed": _unknown("uid", "reason"),
}
_SERVICE = {
    "service.request": _unknown("uid", "instruction", "scope", "emit"),
    "service.reasoning": _unknown("uid", "reasoning"),
    "service.failed": _unknown("uid", "reason"),
}
_REJECTED = "bind.rejected"

PROTOCOL_TYPES = (*_INFERENCE, *_SERVICE, _REJECTED)


def input_source(actor: InputActor) -> Source:
    record, cause = actor.record, Event(actor, Stage.DONE)
    return Source(record.writes, {record.field: UNKNOWN}, cause, (*actor.path, "writes"))


def result_sources(actor: DescriptorActor) -> Iterator[Source]:
    record, cause = actor.record, Event(actor, Stage.DONE)
    if isinstance(record, EmitDescriptor):
        yield Source(record.writes, _EMITTED, cause, (*actor.path, "writes"))
    elif writes := record.service.emit.writes:
        fields: dict[str, Value] = {"bindId": actor.name, "uid": UNKNOWN, "result": UNKNOWN}
        yield Source(writes, fields, cause, (*actor.path, "service", "emit", "writes"))


def head_source(sowing: Sowing) -> Source:
    head = sowing.unfold.head
    fields = {key: value_of(value, sowing.last) for key, value in head.data.items()}
    fields["emittedBy"] = UNKNOWN
    cause = Event(sowing.operator, Stage.DONE)
    return Source(head.writes, fields, cause, (*sowing.path, "head", "writes"))


def protocol_sources(
    fact_type: str, knots: list[KnotActor], descriptors: list[DescriptorActor]
) -> Iterator[Source]:
    """Who has the machine publish one of `PROTOCOL_TYPES`."""
    if fact_type in _INFERENCE:
        return _inference_sources(fact_type, knots)
    return _operator_sources(fact_type, descriptors)


def _inference_sources(fact_type: str, knots: list[KnotActor]) -> Iterator[Source]:
    always_has_lane = fact_type in ("inference.request", "inference.response")
    for knot in knots:
        if wind := knot.model_wind:
            fields = {"knotId": knot.id, **_INFERENCE[fact_type]}
            if wind.lane:
                lane = value_of(wind.lane, knot.last_index)
                fields["lane"] = lane if always_has_lane else Perhaps(lane)
            yield Source(fact_type, fields, Event(knot, Stage.STIRRED), None)


def _operator_sources(fact_type: str, descriptors: list[DescriptorActor]) -> Iterator[Source]:
    for actor in descriptors:
        if isinstance(record := actor.record, EmitDescriptor):
            continue
        if fact_type in _SERVICE:
            fields = {"bindId": actor.name, **_SERVICE[fact_type]}
            if fact_type == "service.request" and record.service.schema_ref:
                fields["schema"] = UNKNOWN
            yield Source(fact_type, fields, Event(actor, Stage.DONE), None)
        elif record.gates:
            fields = {"bindId": actor.name, "reason": UNKNOWN}
            yield Source(fact_type, fields, Event(actor, Stage.STIRRED), None)
