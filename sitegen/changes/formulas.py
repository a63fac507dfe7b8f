"""How one cooked formula differs from another. Where a step was written plays no part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sitegen.catalogue.catalogue import Catalogue
from sitegen.changes.formula_fields import header_fields, present, step_fields, variable_fields
from sitegen.changes.model import Change, breaking
from sitegen.changes.orderings import lost_orderings
from sitegen.changes.records import field_changes, record_changes
from sitegen.diagnostics import quote
from sitegen.formulas.conditions import Aggregate
from sitegen.formulas.proto import Gate, Proto, Step


def at_work(proto: Proto, catalogue: Catalogue) -> Proto:
    """An expansion or aspect has no steps, so it is known by those that it gives a sample."""
    if not (shown := catalogue.formulas.demonstration(proto.file)):
        return proto
    extras = {**proto.extras, **present(pointcuts=list(shown.pointcuts))}
    return replace(proto, steps=shown.after.steps, gates=shown.after.gates, extras=extras)


def formula_changes(before: Proto, after: Proto) -> Iterator[Change]:
    yield from _reference_changes(before, after)
    if not after.valid:
        if before.valid:
            yield breaking("entry-broken", "it no longer cooks")
        yield from field_changes("source", "the file", before.document.data, after.document.data)
        return
    if not before.valid:
        yield Change("entry-repaired", "it cooks now, and did not before")
    if before.type != after.type:
        message = f"its type was {quote(before.type)}, and is now {quote(after.type)}"
        yield Change("type-changed", message, not (before.is_runnable and after.is_runnable))
    yield from field_changes("formula", "the formula", header_fields(before), header_fields(after))
    yield from _variable_changes(before, after)
    yield from _step_changes(before, after)


def _reference_changes(before: Proto, after: Proto) -> Iterator[Change]:
    def resolved(proto: Proto) -> dict[str, list[str]]:
        files: dict[str, set[str]] = {}
        for each in proto.references:
            files.setdefault(each.name, set()).update([each.file] if each.file else [])
        return {name: sorted(found) for name, found in files.items() if found}

    old, new = resolved(before), resolved(after)
    for name in old:
        if name in new and old[name] != new[name]:
            message = f"the name {quote(name)} now resolves to another file"
            sides = ("\n".join(each[name]) for each in (old, new))
            yield Change("reference-changed", message).between(*sides)


def _variable_changes(before: Proto, after: Proto) -> Iterator[Change]:
    demanded = _demands(before)
    for name, stand_ins in _demands(after).items():
        if name not in demanded or not demanded[name] <= stand_ins:
            yield breaking("variable-required", f"the variable {quote(name)} is now required")
    old, new = ({v.name: variable_fields(v) for v in p.vars.values()} for p in (before, after))
    yield from record_changes("variable", old, new)


def _demands(proto: Proto) -> dict[str, set[str]]:
    """The variables that a caller must give, each with those that it may give instead."""
    demands = {
        name: set(each.required_unless)
        for name, each in proto.vars.items()
        if each.default is None and (each.required or each.required_unless)
    }
    return demands | {name: set() for name in proto.undeclared}


def _step_changes(before: Proto, after: Proto) -> Iterator[Change]:
    old, new = ({step.id: step for step in proto.steps} for proto in (before, after))
    fields = ({step.id: step_fields(step) for step in proto.steps} for proto in (before, after))
    for change in record_changes("step", *fields):
        yield change._replace(breaking=change.code == "step-removed")
    for waiter, awaited in lost_orderings(before.steps, after.steps):
        message = f"the step {quote(waiter)} no longer waits for {quote(awaited)}"
        yield breaking("ordering-removed", message)
    yield from _gate_changes("the formula's completion", before.gates, after.gates)
    for name, step in old.items():
        if name in new:
            yield from _gate_changes(f"the step {quote(name)}", step.gates, new[name].gates)
            yield from _fan_in_changes(step, new[name])


def _gate_changes(subject: str, before: Sequence[Gate], after: Sequence[Gate]) -> Iterator[Change]:
    old, new = ({_meaning(gate): gate for gate in gates} for gates in (before, after))
    for meaning, gate in old.items():
        if meaning not in new:
            yield breaking("gate-removed", f"{subject} has lost the gate: {gate}")
        else:
            sides = ({**g.details, **present(message=g.message)} for g in (gate, new[meaning]))
            yield from field_changes("gate", f"a gate on {subject}", *sides)
    for meaning, gate in new.items():
        if meaning not in old:
            yield Change("gate-added", f"{subject} has a new gate: {gate}")


def _meaning(gate: Gate) -> object:
    """What must happen for a gate to open, however that is spelt."""
    if not gate.condition:
        return gate.type, str(gate.details.get("await_id", gate.details.get("id")))
    test = gate.condition.test
    # Its members follow from the steps, whose changes are told anyway. `repr` keeps 1 from true.
    return repr(replace(test, steps=()) if isinstance(test, Aggregate) else test)


def _fan_in_changes(before: Step, after: Step) -> Iterator[Change]:
    old, new = before.waits_for, after.waits_for
    if old and not (new and new.any_one <= old.any_one and set(old.steps) <= set(new.steps)):
        message = f"the step {quote(before.id)} no longer waits for {quote(old.text)} as it did"
        yield breaking("ordering-removed", message)
