"""Which gates a formula has lost or gained. A loop that stops the work at its `max` is one too."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from sitegen.changes.formula_fields import present
from sitegen.changes.lead_ins import LeadIns
from sitegen.changes.model import Change, breaking
from sitegen.changes.records import field_changes
from sitegen.diagnostics import quote
from sitegen.formulas.conditions import Aggregate, Condition, StepTest
from sitegen.formulas.proto import Gate, Loop, Proto, Step
from sitegen.molecules.loops import CARRY_ON


def gate_changes(before: Proto, after: Proto) -> Iterator[Change]:
    old = {step.id: step for step in before.steps}
    lead_ins = LeadIns(after.steps, old)
    certain = (step for step in after.steps if step.id not in old and not step.conditions)
    at_the_end = (gate for step in certain for gate in step.gates)
    yield from _changes("the formula's completion", before.gates, after.gates, at_the_end)

    for step in after.steps:
        had = old[step.id].gates if step.id in old else ()
        if had or step.gates:
            ahead = _gates_ahead(step, lead_ins)
            yield from _changes(f"the step {quote(step.id)}", had, step.gates, ahead)
    yield from _loop_changes(before.steps, lead_ins.steps)


def _changes(
    subject: str, before: Sequence[Gate], after: Sequence[Gate], ahead: Iterator[Gate]
) -> Iterator[Change]:
    """`ahead` are the gates of other steps that guard `subject` just as well."""
    old, new = ({d: gate for gate in gates for d in _demands(gate)} for gates in (before, after))
    lost = old.keys() - new.keys()
    moved = {demand for gate in ahead for demand in _demands(gate)} if lost else set()
    lost -= moved
    for gate in before:
        demands = _demands(gate)
        if not lost.isdisjoint(demands):
            yield breaking("gate-removed", f"{subject} has lost the gate: {gate}")
        elif kept := new.get(demands[0]):
            sides = ({**g.details, **present(message=g.message)} for g in (old[demands[0]], kept))
            yield from field_changes("gate", f"a gate on {subject}", *sides)
        else:
            yield Change("gate-moved", f"the gate on {subject} is now on another step: {gate}")
    for gate in after:
        if any(demand not in old for demand in _demands(gate)):
            yield Change("gate-added", f"{subject} has a new gate: {gate}")


def _gates_ahead(step: Step, lead_ins: LeadIns) -> Iterator[Gate]:
    """Without those that can be left out while the step stays."""
    for earlier in lead_ins.of(step.id):
        if set(earlier.conditions) <= set(step.conditions):
            # A person's or a timer's gate means something else if it is merely written earlier.
            yield from (gate for gate in earlier.gates if gate.condition or earlier.origin.rules)


def _loop_changes(before: Sequence[Step], after: Mapping[str, Step]) -> Iterator[Change]:
    def stopping(steps: Sequence[Step]) -> dict[str, Loop]:
        return {s.loop.body[0]: s.loop for s in steps if s.loop and s.loop.on_max != CARRY_ON}

    for name, loop in stopping(before).items():
        body = [after[step] for step in loop.body if step in after]
        kept = {test for each in stopping(body).values() for test in _tests(each.until)}
        if body and not kept.issuperset(_tests(loop.until)):
            message = f"the loop at {quote(name)} no longer holds the work until {loop.until.text}"
            yield breaking("gate-removed", message)


def _demands(gate: Gate) -> Sequence[Hashable]:
    """All that must be so for a gate to open, however that is spelt."""
    if gate.condition:
        return _tests(gate.condition)
    return [(gate.type, str(gate.details.get("await_id", gate.details.get("id"))))]


def _tests(condition: Condition) -> list[str]:
    """One for each step that it reads. `repr` keeps 1 from true."""
    match test := condition.test:
        case StepTest(steps) if steps:
            return [repr(replace(test, steps=(step,))) for step in steps]
        case Aggregate():
            # Its members follow from the steps, whose changes are told anyway.
            return [repr(replace(test, steps=()))]
        case _:
            return [repr(test)]
