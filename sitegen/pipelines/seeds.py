"""The compiled records: the compatibility surface between a loader and the machine."""

from collections.abc import Mapping
from typing import Any

from sitegen.documents.shapes import Shape
from sitegen.documents.values import plain_number
from sitegen.pipelines.grammar import (
    Close,
    ClosingService,
    Demand,
    Descriptor,
    DeterministicKnot,
    EmitDescriptor,
    Knot,
    Operator,
    Rule,
    Service,
    Unfold,
)
from sitegen.pipelines.schemas import SchemaFile

KNOT_DEFINED = "sys.knot.defined"
DESCRIPTOR_DEFINED = "sys.descriptor.defined"

Json = dict[str, Any]
Schemas = Mapping[str, SchemaFile]


def knot_seed(knot: Knot) -> Json:
    return {"kind": KNOT_DEFINED, "key": None, "payload": _knot(knot)}


def descriptor_seed(descriptor: Descriptor, schemas: Schemas) -> Json:
    payload: Json
    if isinstance(descriptor, EmitDescriptor):
        payload = {"subscribesTo": descriptor.on, "actionConfig": {"writes": descriptor.writes}}
    else:
        payload = {"operator": _operator(descriptor, schemas)}
    return {"kind": DESCRIPTOR_DEFINED, "key": None, "payload": {"id": descriptor.id, **payload}}


def _as_written(record: Shape, *keys: str) -> Json:
    """An optional key that the author left out stays out."""
    written = record.model_fields_set
    return {key: getattr(record, key) for key in keys if key in written}


def _knot(knot: Knot) -> Json:
    wind = {
        "collect": [_rule(rule) for rule in knot.wind.collect],
        **_as_written(knot.wind, "integrate", "reset", "lane", "budget"),
    }
    condition: str | Json
    if isinstance(knot, DeterministicKnot):
        condition = knot.condition
    else:
        condition = {
            "evaluate_understanding": True,
            "questions": knot.condition.questions,
            "threshold_grade": plain_number(knot.condition.threshold_grade),
        }
    config = {"wind": wind, "condition": condition}
    return {"id": knot.id, "strategy": knot.strategy, "config": config}


def _rule(rule: Rule) -> Json:
    reduce = "append" if rule.reduce == "append" else "overwrite"
    compiled = {"as": rule.slot, "match_type": rule.fact_type, "reduce": reduce}
    compiled |= _as_written(rule, "field")
    if "where" not in rule.model_fields_set:
        return compiled
    where = [_as_written(clause, "field", "equals", "not_equals") for clause in rule.where]
    return {**compiled, "where": where}


def _operator(operator: Operator, schemas: Schemas) -> Json:
    return {
        **_as_written(operator, "on", "on_as"),
        "demands": [_demand(demand) for demand in operator.demands],
        **_gates(operator),
        "service": _service(operator.service, schemas),
    }


def _demand(demand: Demand) -> Json:
    return {"as": demand.scope, "knot": demand.knot}


def _gates(owner: Operator | Close) -> Json:
    gates = [{"scope": g.scope, "min_grade": plain_number(g.min_grade)} for g in owner.gates]
    return {"gates": gates} if "gates" in owner.model_fields_set else {}


def _service(service: Service | ClosingService, schemas: Schemas) -> Json:
    compiled: Json = {"instruction": service.instruction}
    if service.schema_ref:
        compiled["schema"] = schemas[service.schema_ref].document.data
    if isinstance(service, Service) and service.emit.unfold:
        return {**compiled, "emit": {"unfold": _unfold(service.emit.unfold, schemas)}}
    return {**compiled, "emit": {"writes": service.emit.writes}}


def _unfold(unfold: Unfold, schemas: Schemas) -> Json:
    close = unfold.close
    return {
        "for_each": unfold.for_each,
        "knot": _knot(unfold.knot),
        "head": {"writes": unfold.head.writes, "data": unfold.head.data},
        "close": {
            "id": close.id,
            "demands_from_items": _demand(close.demands_from_items),
            **_gates(close),
            "service": _service(close.service, schemas),
        },
    }
