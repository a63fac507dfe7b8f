"""From the bench to the proto's steps, in order and with every name resolved."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from sitegen.formulas.conditions import Condition
from sitegen.formulas.cooking.bench import Bench, Node
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.resolving import Resolver
from sitegen.formulas.limits import LimitExceeded
from sitegen.formulas.proto import ConditionalNeed, Gate, Loop, Origin, Step, WaitsFor


def freeze(kitchen: Kitchen) -> tuple[tuple[Step, ...], tuple[Gate, ...]]:
    """The steps, and the gates on the whole. What has a mistaken condition is left out."""
    freezer = _Freezer(kitchen)
    return tuple(map(freezer.step, freezer.nodes)), freezer.gates(kitchen.bench.gates)


def _parents_first(bench: Bench) -> Iterator[Node]:
    within: dict[str | None, list[Node]] = {}
    for node in bench:
        within.setdefault(node.step.parent, []).append(node)
    pending = within.get(None, [])[::-1]
    while pending:
        yield (node := pending.pop())
        pending += reversed(within.get(node.step.id, ()))


class _Freezer:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._resolver = Resolver(kitchen)
        self._has_given_up = False
        self.nodes = list(_parents_first(kitchen.bench))
        self._places = {node.step.id: place for place, node in enumerate(self.nodes)}
        self._loops = self._resolved_loops()

    def step(self, node: Node) -> Step:
        step, needs = node.step, sorted(node.needs, key=self._places.__getitem__)
        conditional = {x: self._conditional(node, x) for x in needs if node.needs[x].when}
        if conditional:
            needs = [needed for needed in needs if conditional.get(needed) != []]
        return Step(
            step.id,
            step.title,
            step.description,
            step.origin,
            tuple(needs),
            tuple(chain.from_iterable(conditional.values())),
            self.gates(node.gates) if node.gates else (),
            self._loops[id(node.loop)] if node.loop else None,
            step.parent,
            step.conditions,
            step.on_complete,
            step.waits_for and self._waits_for(node, step.waits_for),
            step.output,
            step.extras,
        )

    def _conditional(self, node: Node, needed: str) -> list[ConditionalNeed]:
        origin, written = node.needs[needed]
        resolved = [self._resolve(when, origin) for when in written]
        return [ConditionalNeed(needed, when) for when in resolved if when]

    def gates(self, gates: Iterable[Gate]) -> tuple[Gate, ...]:
        kept = []
        for gate in gates:
            if gate.condition is None:
                kept.append(gate)
            elif condition := self._resolve(gate.condition, gate.origin):
                kept.append(replace(gate, condition=condition))
        return tuple(kept)

    def _resolved_loops(self) -> dict[int, Loop | None]:
        bodies: dict[int, tuple[Loop, list[str]]] = {}
        for node in self.nodes:
            if node.loop:
                bodies.setdefault(id(node.loop), (node.loop, []))[1].append(node.id)
        loops: dict[int, Loop | None] = {}
        for key, (loop, body) in bodies.items():
            until = self._resolve(loop.until, loop.origin)
            loops[key] = replace(loop, until=until, body=tuple(body)) if until else None
        return loops

    def _waits_for(self, node: Node, waits: WaitsFor) -> WaitsFor | None:
        for name in waits.steps:
            if not self._kitchen.bench.knows(name):
                self._kitchen.unknown_step(name, node.at("waits_for"))
                return None
        return WaitsFor(waits.text, self._resolver.present(waits.steps))

    def _resolve(self, condition: Condition, origin: Origin) -> Condition | None:
        try:
            return None if self._has_given_up else self._resolver.resolve(condition)
        except LimitExceeded as cause:
            self._kitchen.findings.error("limit-exceeded", str(cause), origin)
            self._has_given_up = True
            return None
