"""The engine. A molecule and a step's output give the next molecule, and nothing else happens."""

from collections.abc import Iterator
from typing import Any

from sitegen.diagnostics import Vocabulary, quote
from sitegen.errors import Refusal
from sitegen.formulas.proto import Step
from sitegen.molecules.evaluation import brief, evaluate
from sitegen.molecules.events import Event, EventKind
from sitegen.molecules.fan_out import fan_out
from sitegen.molecules.holds import (
    Hold,
    closing_holds,
    decided,
    exhaustion,
    holds,
    stopped_circuit,
    summary,
)
from sitegen.molecules.loops import CARRY_ON, ESCALATE, Circuit
from sitegen.molecules.molecule import Completion, Digest, Molecule
from sitegen.molecules.state import State
from sitegen.molecules.world import World


class Run:
    """Any number of moves from one molecule. A move that is refused changes nothing."""

    def __init__(self, molecule: Molecule, world: World) -> None:
        self.state = State(molecule, world)

    def molecule(self) -> Molecule:
        return self.state.molecule()

    def digest(self) -> Digest:
        state, poured = self.state, self.state.poured
        steps = tuple((step.id, step.title, state.status(step.id)) for step in state.steps.values())
        history = tuple(state.history)
        return Digest(poured.proto.name, self.is_finished(), poured.variables, steps, history)

    def survey(self) -> dict[str, list[Hold]]:
        """Each step that is not complete, with all that holds it. A ready one has nothing."""
        state = self.state
        remaining = (step for step in state.steps.values() if not state.is_complete(step.id))
        return {step.id: list(dict.fromkeys(holds(step, state))) for step in remaining}

    def closing_holds(self) -> list[Hold]:
        """What keeps it from finishing though every step is complete."""
        return [] if self._has_steps_left() else list(closing_holds(self.state))

    def is_finished(self) -> bool:
        return not (self._has_steps_left() or self.closing_holds())

    def complete(self, step_id: str, output: Any = None) -> list[Event]:
        state, step = self.state, self.step(step_id)
        if state.is_complete(step.id):
            raise Refusal(f"{quote(step.id)} is already complete")
        if found := list(holds(step, state)):
            hint = (
                "let it through with 'sitegen mol open'"
                if self.can_open(step.id, found[0])
                else None
            )
            raise Refusal(f"{quote(step.id)} is not ready: {summary(found)}", hint)
        bonded = fan_out(step, output, state) if step.on_complete else None
        if bonded:
            state.add_steps(bonded.steps)

        state.record(Completion(step.id, output))
        events = [self.event("done", step.id, "" if output is None else brief(output))]
        if bonded:
            state.budget = bonded.budget
            state.left_out += bonded.left_out
            for arm, detail in bonded.arms:
                state.add_arm(arm)
                events.append(self.event("bonded", step.id, detail))
        return [*events, *self._end_rounds(step.id, state.circuits_of.get(step.id, []))]

    def open(self, step_id: str) -> list[Event]:
        """Open a step's Beads gate, or let a loop that escalated end where it is."""
        state, step = self.state, self.step(step_id)
        if state.status(step.id) == "failed":
            return self._overrule(step.id)
        gates = [str(gate) for gate in step.gates if gate.condition is None]
        if not gates:
            hint = "a gate with a condition opens by itself" if step.gates else None
            raise Refusal(f"{quote(step.id)} has no gate to open", hint)
        if step.id in state.opened:
            raise Refusal(f"the gate of {quote(step.id)} is already open")
        state.opened.add(step.id)
        state.ledger.touch(step.id)
        return [self.event("opened", step.id, ", ".join(gates))]

    def can_open(self, step: str, hold: Hold) -> bool:
        if hold.kind == "loop":
            return stopped_circuit(step, self.state).loop.on_max == ESCALATE
        return hold.kind == "gate"

    def event(self, kind: EventKind, step: str, detail: str) -> Event:
        state = self.state
        round_ = state.times_done[step] + (state.status(step) == "open")
        is_own = step in state.steps and step not in state.arm_with
        return Event(kind, step, step if is_own else None, round_, detail)

    def step(self, step_id: str) -> Step:
        if step := self.state.steps.get(step_id):
            return step
        if step_id in self.state.left_out:
            raise Refusal(f"{quote(step_id)} was left out by its condition")
        hint = Vocabulary(self.state.steps).hint(step_id)
        raise Refusal(f"the molecule has no step {quote(step_id)}", hint)

    def _has_steps_left(self) -> bool:
        return not all(map(self.state.is_complete, self.state.steps))

    def _end_rounds(self, step: str, circuits: list[Circuit]) -> Iterator[Event]:
        """Decide each loop whose round this step has ended, from the innermost."""
        state = self.state
        for circuit in circuits:
            if state.progress(circuit).failing:
                continue
            loop, finding = circuit.loop, evaluate(circuit.loop.until, state)
            if finding.holds:
                continue
            if state.rounds.get(circuit.name, 1) < loop.max:
                yield self.event("repeated", step, f"until {decided(loop.until, finding)}")
                self._repeat(circuit)
                continue
            yield self.event("exhausted", step, exhaustion(circuit, finding))
            if loop.on_max != CARRY_ON:
                state.set_status(step, "failed")

    def _repeat(self, circuit: Circuit) -> None:
        state = self.state
        state.rounds[circuit.name] = state.rounds.get(circuit.name, 1) + 1
        for step in circuit.steps:
            state.set_status(step, "open")
            around = state.circuits_of[step]
            for inner in around[: around.index(circuit)]:
                state.rounds.pop(inner.name, None)

    def _overrule(self, step: str) -> list[Event]:
        circuit, around = stopped_circuit(step, self.state), self.state.circuits_of[step]
        if circuit.loop.on_max != ESCALATE:
            hint = f"only a loop with 'on-max: {ESCALATE}' can be let through"
            raise Refusal(f"{quote(step)} has failed: its loop reached its max", hint)
        self.state.set_status(step, "complete")
        opened = self.event("opened", step, "its loop is let through")
        return [opened, *self._end_rounds(step, around[around.index(circuit) + 1 :])]
