"""Makes written steps into new nodes: fills their placeholders, and names and wires them."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sitegen.formulas.conditions import Condition, Switch
from sitegen.formulas.cooking.bench import Need, Node
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.proto import Application, Origin, Step, WaitsFor
from sitegen.formulas.source import Expand, Named, Unresolved, Unroll, WrittenStep
from sitegen.formulas.texts import filled_fields, pieces, step_size

_WORTH_CHECKING = 10_000


class Edge(NamedTuple):
    step: str
    needed: str
    need: Need


@dataclass(slots=True)
class Batch:
    """New steps that are not on the bench yet."""

    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    outermost: list[Node] = field(default_factory=list)
    entries: list[Node] = field(default_factory=list)
    exits: list[Node] = field(default_factory=list)
    pending: list[Unroll | Expand] = field(default_factory=list)

    def then(self, following: "Batch", origin: Origin) -> None:
        """Add steps that come after these."""
        need = Need(origin)
        for entry in following.entries:
            self.edges += [Edge(entry.id, exit_.id, need) for exit_ in self.exits]
        self.entries = self.entries or following.entries
        self.exits = following.exits
        self.nodes += following.nodes
        self.edges += following.edges
        self.outermost += following.outermost
        self.pending += following.pending


class Heritage(NamedTuple):
    """What new steps take from the rule that makes them, and from its target."""

    rules: tuple[Application, ...] = ()
    group: str | None = None
    parent: str | None = None
    conditions: tuple[Switch, ...] = ()
    labels: Sequence[Any] = ()

    @classmethod
    def replacing(cls, target: Step, rule: Application) -> "Heritage":
        origin, labels = target.origin, target.extras.get("labels", ())
        group = origin.group or target.id
        return cls((*origin.rules, rule), group, target.parent, target.conditions, labels)

    @classmethod
    def beside(cls, target: Step, rule: Application) -> "Heritage":
        return cls((rule,), target.origin.group, target.parent, target.conditions)


class Maker:
    """Makes steps for one target. `scope` gives the ids that short names stand for."""

    def __init__(
        self,
        kitchen: Kitchen,
        heritage: Heritage,
        values: Mapping[str, str],
        scope: Mapping[str, str] | None = None,
    ) -> None:
        self._kitchen = kitchen
        self._heritage = heritage
        self._values = values
        self.names: dict[str, str] = {}
        outer: Any = scope
        self._scope: Mapping[str, str] = ChainMap(self.names, outer) if outer else self.names

    def fill(self, text: str) -> str:
        if "{" not in text or not self._values:
            return text
        parts = [self._values.get(name, part) if name else part for part, name in pieces(text)]
        if (length := sum(map(len, parts))) > _WORTH_CHECKING:
            self._kitchen.bench.expect(text=length)
        return "".join(parts)

    def name(self, steps: Iterable[WrittenStep], prefix: str) -> None:
        """Let these steps' ids start with `prefix`, while they go on naming each other without."""
        for written in steps:
            filled = self.fill(written.step.id)
            self.names[filled] = prefix + filled

    def id_for(self, name: str) -> str:
        filled = self.fill(name)
        return self._scope.get(filled, filled)

    def bind(self, condition: Condition, *subject: str) -> Unresolved:
        """A written condition, filled, that knows which steps its short names mean."""
        assert isinstance(condition, Unresolved)
        filled = condition.filled(self.fill).renamed(self.fill) if self._values else condition
        return Unresolved(filled.text, filled.test, condition.origin, subject, self._scope)

    def make(self, steps: Collection[WrittenStep]) -> Batch:
        batch = Batch([self._node(written) for written in steps])
        for node, written in zip(batch.nodes, steps, strict=True):
            self._wire(batch, node.step.id, written)
        outermost = [n for n in batch.nodes if n.written and n.written.step.parent is None]
        batch.outermost, batch.entries, batch.exits = outermost[:], outermost, outermost
        if batch.edges:
            ids = {node.step.id for node in batch.nodes}
            inner = [edge for edge in batch.edges if edge.step in ids and edge.needed in ids]
            needing, needed = {edge.step for edge in inner}, {edge.needed for edge in inner}
            # Only in a cycle are there none, and that is reported once the graph is whole.
            batch.entries = [n for n in outermost if n.step.id not in needing] or outermost[:1]
            batch.exits = [n for n in outermost if n.step.id not in needed] or outermost[-1:]
        return batch

    def _node(self, written: WrittenStep) -> Node:
        step, heritage = written.step, self._heritage
        if heritage.rules:
            step = self._derived(written)
        if hook := step.on_complete:
            file = self._kitchen.find_formula(hook.bond, step.origin.file)
            step = replace(step, on_complete=replace(hook, file=file))
        text = step_size(step)
        self._kitchen.bench.spend_text(text)
        return Node(step, written, text, list(step.gates))

    def _derived(self, written: WrittenStep) -> Step:
        step, heritage = written.step, self._heritage
        id_, origin, fields = self.id_for(step.id), step.origin, filled_fields(step, self.fill)
        if "title" not in written.keys or not fields["title"]:
            fields["title"] = id_
        if heritage.conditions or step.conditions:
            own = [self._switch(switch) for switch in step.conditions]
            fields["conditions"] = tuple(dict.fromkeys([*heritage.conditions, *own]))
        if heritage.labels:
            extras = fields.get("extras", {})
            further = [label for label in extras.get("labels", ()) if label not in heritage.labels]
            fields["extras"] = extras | {"labels": [*heritage.labels, *further]}
        if waits := step.waits_for:
            awaited = tuple(map(self.id_for, waits.steps))
            text = f"children-of({awaited[0]})" if awaited else waits.text
            fields["waits_for"] = WaitsFor(text, awaited)
        return Step(
            id_,
            origin=Origin(origin.file, origin.line, origin.path, heritage.rules, heritage.group),
            parent=heritage.parent if step.parent is None else self.id_for(step.parent),
            **fields,
        )

    def _switch(self, switch: Switch) -> Switch:
        value = switch.value and self.fill(switch.value)
        return replace(switch, text=self.fill(switch.text), value=value)

    def _wire(self, batch: Batch, id_: str, written: WrittenStep) -> None:
        for name, origin, when in written.needs:
            need = Need(origin, (self.bind(when, id_),) if when else ())
            batch.edges.append(Edge(id_, self.id_for(name), need))
        for name, origin in written.blocks:
            batch.edges.append(Edge(self.id_for(name), id_, Need(origin)))
        if loop := written.loop:
            batch.pending.append(Unroll(loop.origin, id_, loop, self._values, self._scope))
        elif use := written.expand:
            values = {name: self.fill(value) for name, value in use.values.items()}
            batch.pending.append(Expand(use.origin, Named(id_, use.origin), use, values, True))
