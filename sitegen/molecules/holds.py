"""What keeps a step from being ready, or a molecule from being finished."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

from sitegen.diagnostics import counted, quote
from sitegen.formulas.conditions import Condition
from sitegen.formulas.proto import Gate, Step, WaitsFor
from sitegen.molecules.evaluation import Finding, evaluate
from sitegen.molecules.grafting import Needs, needs_of
from sitegen.molecules.loops import Circuit
from sitegen.molecules.molecule import Arm
from sitegen.molecules.state import State
from sitegen.molecules.tallies import Signal, Tally

HoldKind = Literal["step", "condition", "gate", "loop", "molecule"]
"""`step` waits its turn behind another step. `gate` is one that someone has to open."""

_REASONS_SHOWN = 3


class Hold(NamedTuple):
    kind: HoldKind
    reason: str
    signals: tuple[Signal, ...] = ()
    """One of them is sent before it can lift."""


def holds(step: Step, state: State) -> Iterator[Hold]:
    """Each is found only when it is asked for, and is true of the state at that moment."""
    if state.status(step.id) == "failed":
        yield Hold("loop", _why_it_failed(step, state), (step.id,))
        return
    ancestor = step
    while ancestor.parent is not None:
        ancestor = state.steps[ancestor.parent]
        for signals in _parents_holds(ancestor, state):
            yield Hold("step", f"waits for its parent {quote(ancestor.id)} to start", signals)
    yield from _to_start(step, needs_of(step), state)
    for child in state.children.get(step.id, ()):
        yield from _awaiting(child, step, state, f"waits for its child {quote(child)}")


def closing_holds(state: State) -> Iterator[Hold]:
    """The gates on the completion of the whole, and of each arm."""
    yield from _conditions(state.poured.proto.gates, state)
    for arm in state.arms:
        yield from _conditions(arm.gates, state)


def summary(found: list[Hold]) -> str:
    reasons = list(dict.fromkeys(hold.reason for hold in found))
    unseen = len(reasons) - _REASONS_SHOWN
    return "; ".join(reasons[:_REASONS_SHOWN]) + (f"; and {unseen:,} more" if unseen > 0 else "")


def exhaustion(circuit: Circuit, finding: Finding) -> str:
    loop = circuit.loop
    reason = f"its loop reached max {loop.max:,} without {decided(loop.until, finding)}"
    return f"{reason}; on-max: {loop.on_max}" if loop.on_max else reason


def decided(condition: Condition, finding: Finding) -> str:
    return f"{condition.text} ({finding.values})"


def stopped_circuit(step: str, state: State) -> Circuit:
    """The loop that made a step fail: the innermost whose `until` is false at its `max`."""
    around = state.circuits_of[step]
    stopped = (
        each
        for each in around
        if state.rounds.get(each.name, 1) >= each.loop.max
        and not evaluate(each.loop.until, state).holds
    )
    return next(stopped, around[0])


def _why_it_failed(step: Step, state: State) -> str:
    circuit = stopped_circuit(step.id, state)
    return exhaustion(circuit, evaluate(circuit.loop.until, state))


def _parents_holds(parent: Step, state: State) -> Iterator[tuple[Signal, ...]]:
    """The signals of each. Its plain needs are one hold, or every child would read them all."""
    plain, others = state.needs_of_parent(parent)
    if plain.failing:
        yield (plain.turns,)
    yield from (hold.signals for hold in _to_start(parent, others, state))


def _to_start(step: Step, needs: Needs, state: State) -> Iterator[Hold]:
    for need, whens in needs.items():
        for hold in _awaiting(need, step, state, f"needs {quote(need)}"):
            yield from _while_any(whens, hold, state) if whens else [hold]
    if step.waits_for:
        yield from _fan_in(step, step.waits_for, state)
    for other in filter(state.world.is_running, state.poured.after):
        yield Hold("molecule", f"waits for the molecule {quote(other)}")
    yield from _conditions(step.gates, state)
    for gate in step.gates:
        if gate.condition is None and step.id not in state.opened:
            yield Hold("gate", f"waits for its gate to be opened ({gate})", (step.id,))


def _while_any(whens: Iterable[Condition], hold: Hold, state: State) -> Iterator[Hold]:
    for when in whens:
        if (finding := evaluate(when, state)).holds:
            reason = f"{hold.reason} while {decided(when, finding)}"
            yield Hold("step", reason, hold.signals + finding.signals)
            return


def _awaiting(other: str, step: Step, state: State, reason: str) -> Iterator[Hold]:
    """Outside a loop, its steps count as complete only once it has ended."""
    if not state.is_complete(other):
        yield Hold("step", reason, (other,))
        return
    for circuit in state.circuits_of.get(other, ()):
        tally = state.progress(circuit)
        if tally.failing and step.id not in circuit.steps:
            yield Hold("step", f"{reason}, whose loop has not ended", (tally.turns,))


def _conditions(gates: Iterable[Gate], state: State) -> Iterator[Hold]:
    for gate in gates:
        if gate.condition and not (finding := evaluate(gate.condition, state)).holds:
            reason = f"waits for {decided(gate.condition, finding)}"
            reason += f": {gate.message}" if gate.message else ""
            yield Hold("condition", reason, finding.signals)


def _fan_in(step: Step, waits_for: WaitsFor, state: State) -> Iterator[Hold]:
    for spawner in filter(state.has_yet_to_bond, waits_for.steps):
        yield Hold("step", f"waits for {quote(spawner)} to bond its children", (spawner,))

    children = (c for each in waits_for.steps for c in state.children.get(each, ()) if c != step.id)
    tally = _finished(("waits_for", step.id), children, waits_for.steps, state)
    if tally.failing and not (waits_for.any_one and tally.passing):
        progress = f"{len(tally.passing):,} of {counted(len(tally), 'child', 'children')} finished"
        signal = tally.reaches(1) if waits_for.any_one else tally.turns
        yield Hold("step", f"waits for {waits_for.text} ({progress})", (signal,))


def _finished(key: Hashable, steps: Iterable[str], spawners: Iterable[str], state: State) -> Tally:
    """Of `steps`, and of the arms of `spawners`. An arm finishes as a molecule does."""

    def is_finished(member: str | Arm) -> bool:
        if isinstance(member, str):
            return state.is_complete(member)
        hooked = (step for step in member.steps if state.steps[step].on_complete)
        within = _finished(member, member.steps, hooked, state)
        return not (within.failing or any(_conditions(member.gates, state)))

    def fill(tally: Tally) -> None:
        tally.admit(steps)
        for spawner in spawners:
            state.follow(spawner, lambda arm: tally.admit([arm]))

    return state.ledger.tally(key, is_finished, fill)
