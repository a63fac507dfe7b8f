"""Puts new steps on the bench. What replaces or wraps a step takes its place."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sitegen.diagnostics import quote
from sitegen.formulas.cooking.bench import Bench, Need, Node
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Batch, Edge
from sitegen.formulas.proto import Gate, Origin, WaitsFor
from sitegen.formulas.texts import gate_size


class Arrival(NamedTuple):
    """New steps, and the ids that the steps they replace give up."""

    nodes: Sequence[Node]
    vacated: Collection[str] = ()


def has_room(kitchen: Kitchen, arrivals: Sequence[Arrival], origin: Origin) -> bool:
    """Whether all of a rule's new ids are free in turn. Raises `LimitExceeded` for too many."""
    kitchen.bench.expect(steps=sum(len(nodes) - len(vacated) for nodes, vacated in arrivals))
    id_ = next(_unusable_ids(kitchen.bench, arrivals), None)
    if id_ is None:
        return True
    if id_.strip():
        message = f"this would make a second step named {quote(id_)}"
        kitchen.findings.error("duplicate-id", message, origin)
    else:
        kitchen.findings.error("invalid-value", "this would make a step with no id", origin)
    kitchen.lose(node.id for nodes, _ in arrivals for node in nodes)
    return False


def _unusable_ids(bench: Bench, arrivals: Sequence[Arrival]) -> Iterator[str]:
    taken: set[str] = set()
    freed: set[str] = set()
    for nodes, vacated in arrivals:
        freed.update(vacated)
        for node in nodes:
            id_ = node.step.id
            if id_ in taken or (id_ in bench.nodes and id_ not in freed) or not id_.strip():
                yield id_
            taken.add(id_)


def connect(kitchen: Kitchen, batch: Batch) -> None:
    """Give steps that are now on the bench the needs that they were written with."""
    bench = kitchen.bench
    kitchen.pending += batch.pending
    for edge in batch.edges:
        if edge.step != edge.needed and edge.step in bench.nodes and edge.needed in bench.nodes:
            bench.link(bench.nodes[edge.step], edge.needed, edge.need)
        else:
            _connect_indirectly(kitchen, edge)
    for node in batch.nodes:
        if (waits := node.step.waits_for) and not waits.steps and node.needs:
            node.step = replace(node.step, waits_for=WaitsFor(waits.text, tuple(node.needs)))


def _connect_indirectly(kitchen: Kitchen, edge: Edge) -> None:
    """A need that is mistaken, or on a step of the host that has since been replaced."""
    bench, origin = kitchen.bench, edge.need.origin
    if edge.step == edge.needed:
        message = f"the step {quote(edge.step)} needs itself"
        kitchen.findings.error("dependency-cycle", message, origin)
    elif edge.step not in bench.nodes:
        kitchen.unknown_step(edge.step, origin)
    elif edge.needed not in bench.made or edge.step in (exits := bench.standing_for(edge.needed)):
        kitchen.unknown_step(edge.needed, origin)
    else:
        bench.expect(needs=len(exits))
        for exit_ in exits:
            bench.link(bench.nodes[edge.step], exit_, edge.need)


def add_gates(bench: Bench, gates: Sequence[Gate], nodes: Collection[Node]) -> None:
    """With no step to guard, they guard the completion of the whole."""
    if gates:
        bench.spend_text(sum(map(gate_size, gates)) * max(len(nodes), 1))
        for guarded in [node.gates for node in nodes] or [bench.gates]:
            guarded += gates


def lead_in(bench: Bench, needs: Mapping[str, Need], entries: Sequence[Node]) -> None:
    for entry in entries:
        for needed, need in needs.items():
            bench.link(entry, needed, need)


def lead_out(bench: Bench, dependents: Mapping[str, Need], exits: Sequence[Node]) -> None:
    for dependent, need in dependents.items():
        for exit_ in exits:
            bench.link(bench.nodes[dependent], exit_.step.id, need)


def replace_step(kitchen: Kitchen, target: Node, batch: Batch) -> None:
    """`batch` has been found to have room."""
    bench, entries, exits = kitchen.bench, batch.entries, batch.exits
    moved = len(target.needs) * (len(entries) - 1) + len(target.dependents) * (len(exits) - 1)
    bench.expect(needs=len(batch.edges) + moved)
    add_gates(bench, target.gates, entries)
    _hand_down(target, batch)
    needs, dependents = bench.take_needs(target), bench.take_dependents(target)
    bench.remove(target, [node.id for node in batch.outermost], [node.id for node in exits])
    bench.add(batch.nodes, target.next)
    lead_in(bench, needs, entries)
    lead_out(bench, dependents, exits)
    connect(kitchen, batch)


def _hand_down(target: Node, batch: Batch) -> None:
    """What the target waited for, its loop and what follows it pass to the new steps."""
    step, last = target.step, batch.exits[-1]
    if step.waits_for:
        for entry in batch.entries:
            entry.step = replace(entry.step, waits_for=entry.step.waits_for or step.waits_for)
    if step.on_complete or step.output:
        on_complete, output = last.step.on_complete or step.on_complete, last.step.output
        last.step = replace(last.step, on_complete=on_complete, output=output or step.output)
    if target.loop:
        for node in batch.outermost:
            node.loop = node.loop or target.loop


def put_before(kitchen: Kitchen, target: Node, batch: Batch, origin: Origin) -> None:
    """`batch` has one entry and one exit, and has been found to have room."""
    bench = kitchen.bench
    bench.expect(needs=len(batch.edges) + 1)
    batch.entries[0].gates[:0], target.gates = target.gates, []
    needs = bench.take_needs(target)
    bench.add(batch.nodes, target)
    lead_in(bench, needs, batch.entries)
    bench.link(target, batch.exits[0].id, Need(origin))


def put_after(kitchen: Kitchen, target: Node, batch: Batch, origin: Origin) -> None:
    """`batch` has one entry and one exit, and has been found to have room."""
    bench = kitchen.bench
    bench.expect(needs=len(batch.edges) + 1)
    dependents = bench.take_dependents(target)
    bench.add(batch.nodes, target.next)
    lead_out(bench, dependents, batch.exits)
    bench.link(batch.entries[0], target.id, Need(origin))
