"""A molecule unpacked, so that each look-up and each change takes constant time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sitegen.formulas.proto import Step
from sitegen.molecules.budget import Budget
from sitegen.molecules.grafting import Needs, needs_of
from sitegen.molecules.loops import Circuit, circuits
from sitegen.molecules.molecule import Arm, Completion, Molecule, Status
from sitegen.molecules.tallies import Ledger, Tally
from sitegen.molecules.world import World


class State:
    """It never changes the molecule that it was made from."""

    def __init__(self, molecule: Molecule, world: World) -> None:
        self.poured = molecule
        self.world = world
        self.ledger = Ledger()
        self.budget = Budget().spend(molecule.proto.steps)

        self.steps: dict[str, Step] = {}
        self.children: dict[str, list[str]] = defaultdict(list)
        self.circuits_of: dict[str, list[Circuit]] = defaultdict(list)
        """Innermost first."""
        self.arms: list[Arm] = []
        self.arms_at: dict[str, list[Arm]] = defaultdict(list)
        self.arm_with: dict[str, Arm] = {}
        self._followers: dict[str | None, list[Callable[[Arm], object]]] = defaultdict(list)
        self._parents_needs: dict[str, tuple[Tally, Needs]] = {}

        self.left_out = list(molecule.left_out)
        self.statuses = dict(molecule.statuses)
        self.opened = set(molecule.opened)
        self.rounds = dict(molecule.rounds)
        self.history = list(molecule.history)
        self.outputs = dict(molecule.history)
        self.times_done = Counter(step for step, _ in molecule.history)

        self.add_steps(molecule.proto.steps)
        for arm in molecule.arms:
            self.add_arm(arm)

    def molecule(self) -> Molecule:
        return replace(
            self.poured,
            proto=replace(self.poured.proto, steps=tuple(self.steps.values())),
            left_out=tuple(self.left_out),
            arms=tuple(self.arms),
            statuses=dict(self.statuses),
            opened=frozenset(self.opened),
            rounds=dict(self.rounds),
            history=tuple(self.history),
        )

    def status(self, step: str) -> Status:
        return self.statuses.get(step, "open")

    def is_complete(self, step: str) -> bool:
        return self.statuses.get(step) == "complete"

    def fields(self, step: str) -> dict[str, Any]:
        """What a condition can read of a step. A loop leaves its last output in place."""
        return {"status": self.status(step), "output": self.outputs.get(step)}

    def progress(self, circuit: Circuit) -> Tally:
        """Its complete steps pass."""
        return self.ledger.tally(circuit, self.is_complete, lambda t: t.admit(circuit.steps))

    def needs_of_parent(self, parent: Step) -> tuple[Tally, Needs]:
        """Those that only have to be complete, and those that have a condition or are in a loop."""
        if parent.id not in self._parents_needs:
            needs, plain = needs_of(parent), Tally(self.is_complete, self.ledger)
            others = {n: whens for n, whens in needs.items() if whens or self.circuits_of.get(n)}
            plain.admit(need for need in needs if need not in others)
            self._parents_needs[parent.id] = plain, others
        return self._parents_needs[parent.id]

    def with_status(self, status: str) -> Tally:
        def fill(tally: Tally) -> None:
            tally.admit(self.steps)
            self._followers[None].append(lambda arm: tally.admit(arm.steps))

        return self.ledger.tally(("status", status), lambda s: self.status(s) == status, fill)

    def follow(self, step: str, receive: Callable[[Arm], object]) -> None:
        """Pass on each arm that is bonded to `step`, now and later."""
        self._followers[step].append(receive)
        for arm in self.arms_at[step]:
            receive(arm)

    def has_yet_to_bond(self, step: str) -> bool:
        return bool(self.steps[step].on_complete) and self.status(step) == "open"

    def record(self, completion: Completion) -> None:
        self.history.append(completion)
        self.outputs[completion.step] = completion.output
        self.times_done[completion.step] += 1
        self.set_status(completion.step, "complete")

    def set_status(self, step: str, status: Status) -> None:
        if status == "open":
            self.statuses.pop(step, None)
            self.opened.discard(step)
        else:
            self.statuses[step] = status
        self.ledger.touch(step)
        self._touch_arms(step)

    def arms_around(self, step: str) -> Iterator[Arm]:
        """The arm that a step came in, then the arm that that was bonded to, and so on."""
        while arm := self.arm_with.get(step):
            yield arm
            step = arm.of

    def _touch_arms(self, step: str) -> None:
        for arm in self.arms_around(step):
            self.ledger.touch(arm)

    def add_steps(self, steps: Sequence[Step]) -> None:
        """Each of their needs is among them. A refusal comes before any change."""
        innermost_first = sorted(circuits(steps), key=lambda each: len(each.steps))
        for step in steps:
            self.steps[step.id] = step
            if step.parent is not None:
                self.children[step.parent].append(step.id)
        for circuit in innermost_first:
            for member in circuit.steps:
                self.circuits_of[member].append(circuit)

    def add_arm(self, arm: Arm) -> None:
        self.arms.append(arm)
        self.arms_at[arm.of].append(arm)
        self.arm_with.update(dict.fromkeys(arm.steps, arm))
        for receive in (*self._followers[None], *self._followers[arm.of]):
            receive(arm)
        self._touch_arms(arm.of)
