"""Conditions and gates in a molecule file: already parsed, and naming steps by their ids."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

from sitegen.formulas.conditions import (
    Aggregate,
    Comparison,
    Condition,
    EnvTest,
    FileExists,
    StatusCount,
    StepTest,
    Test,
)
from sitegen.formulas.proto import Gate, Origin
from sitegen.formulas.proto_json import present
from sitegen.molecules.storage.records import Record

NOWHERE = Origin("", 1)
"""A molecule outlives the files that it was cooked from, so it keeps no place in them."""

_OPERATORS = (None, "==", "!=", "<", "<=", ">", ">=")
_KINDS = ("step", "steps", "children", "descendants", "file", "env")


def write_gates(gates: Iterable[Gate]) -> list[dict[str, Any]]:
    return [
        present(
            condition=gate.condition and write_condition(gate.condition),
            message=gate.message,
            type=gate.type,
            details=dict(gate.details),
        )
        for gate in gates
    ]


def read_gates(owner: Record) -> tuple[Gate, ...]:
    return tuple(
        Gate(
            NOWHERE,
            None if "type" in gate.data else read_condition(gate.record("condition")),
            gate.text("message"),
            gate.text("type"),
            gate.get("details", dict, {}),
        )
        for gate in owner.records("gates")
    )


def write_condition(condition: Condition) -> dict[str, Any]:
    test = condition.test
    match test:
        case FileExists():
            return {"text": condition.text, "reads": "file", "path": test.path}
        case EnvTest():
            subject = present(reads="env", name=test.name)
        case StatusCount():
            subject = present(reads="steps", status=test.status)
        case StepTest():
            subject = present(reads="step", steps=test.steps)
        case Aggregate():
            count = test.count and _write_comparison(test.count)
            subject = present(reads=test.relation, of=test.of, steps=test.steps)
            subject |= present(quantifier=test.quantifier, count=count)
    return {"text": condition.text, **subject, **_write_comparison(test.comparison)}


def read_condition(record: Record) -> Condition:
    return Condition(record.get("text", str), _read_test(record))


def _read_test(record: Record) -> Test:
    comparison = _read_comparison(record)
    match reads := record.choice("reads", _KINDS):
        case "file":
            return FileExists(record.get("path", str))
        case "env":
            return EnvTest(record.get("name", str), comparison)
        case "steps":
            return StatusCount(record.get("status", str), comparison)
        case "step":
            return StepTest(record.texts("steps"), comparison)
    quantifier = record.choice("quantifier", ("all", "any", "count"))
    count = _read_comparison(record.record("count")) if quantifier == "count" else None
    if count and count.operator is None:
        raise record.damaged("count")
    steps = record.texts("steps")
    return Aggregate(reads, record.texts("of"), steps, quantifier, comparison, count)


def _write_comparison(comparison: Comparison) -> dict[str, Any]:
    return present(field=comparison.path, op=comparison.operator, value=comparison.value)


def _read_comparison(record: Record) -> Comparison:
    value = record.data.get("value")
    if isinstance(value, dict | list) or (isinstance(value, float) and not isfinite(value)):
        raise record.damaged("value")
    return Comparison(record.texts("field"), record.choice("op", _OPERATORS, None), value)
