"""The rules that name their steps outright: `sequence`, `insert`, `branch` and `gate`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sitegen.formulas.cooking.bench import Need, Node
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Batch, Edge, Heritage, Maker
from sitegen.formulas.cooking.wiring import (
    Arrival,
    add_gates,
    connect,
    has_room,
    put_after,
    put_before,
)
from sitegen.formulas.proto import Application, Origin
from sitegen.formulas.source import Branch, Guard, InSequence, Insert, Named, WrittenStep


def sequence(kitchen: Kitchen, rule: InSequence) -> None:
    if all([kitchen.find(named) for named in rule.steps]):  # noqa: C419 - each one is reported
        pairs = pairwise(rule.steps)
        _connect(kitchen, [Edge(then.name, first.name, Need(then.origin)) for first, then in pairs])


def _connect(kitchen: Kitchen, edges: list[Edge]) -> None:
    kitchen.bench.expect(needs=len(edges))
    connect(kitchen, Batch(edges=edges))


def guard(kitchen: Kitchen, rule: Guard) -> None:
    assert rule.gate.condition
    target = rule.target and kitchen.find(rule.target)
    if target or not rule.target:
        guarded = [target] if target else []
        maker = Maker(kitchen, Heritage(), {})
        condition = maker.bind(rule.gate.condition, *(node.id for node in guarded))
        add_gates(kitchen.bench, [replace(rule.gate, condition=condition)], guarded)


def insert(kitchen: Kitchen, rule: Insert) -> None:
    origin, target = rule.origin, kitchen.find(rule.target)
    if target is None:
        kitchen.lose(each.step.id for each in rule.steps)
        return
    applied = Application("insert", origin.file, origin.line, target.id)
    values = {"step.id": target.id, "step.title": target.step.title}
    batch = Maker(kitchen, Heritage.beside(target.step, applied), values).make(rule.steps)
    if has_room(kitchen, [Arrival(batch.nodes)], origin):
        (put_before if rule.side == "before" else put_after)(kitchen, target, batch, origin)
        connect(kitchen, batch)


def branch(kitchen: Kitchen, rule: Branch) -> None:
    origin, start, join = rule.origin, kitchen.find(rule.start), kitchen.find(rule.join)
    if not rule.reroutes:
        names = [Named(first.step.id, first.step.origin) for first, *_ in rule.steps]
        steps = [node for named in names if (node := kitchen.find(named))]
    elif start and join:
        applied = Application("branch", origin.file, origin.line)
        parent = start.step.parent if start.step.parent == join.step.parent else None
        heritage = Heritage((applied,), parent=parent)
        steps = existing_or_new(kitchen, rule.steps, heritage, origin, join)
    else:
        steps = []
        kitchen.lose(each.step.id for family in rule.steps for each in family)
    if not (start and join) or len(steps) < len(rule.steps):
        return
    if rule.reroutes and start.id in join.needs:
        kitchen.bench.unlink(join, start.id)
    pairs = [pair for step in steps for pair in ((step.id, start.id), (join.id, step.id))]
    _connect(kitchen, [Edge(*pair, Need(origin)) for pair in pairs])


def existing_or_new(
    kitchen: Kitchen,
    families: Sequence[Sequence[WrittenStep]],
    heritage: Heritage,
    origin: Origin,
    before: Node | None = None,
) -> list[Node]:
    """The first step of each family, created with its children if need be. Empty on a mistake."""
    bench, heads = kitchen.bench, [first.step for first, *_ in families]
    if replaced := [each for each in heads if each.id in bench.made and each.id not in bench.nodes]:
        kitchen.unknown_step(replaced[0].id, replaced[0].origin)
        return []
    missing = {
        family[0].step.id: family for family in families if family[0].step.id not in bench.nodes
    }
    batch = Maker(kitchen, heritage, {}).make([each for one in missing.values() for each in one])
    if not has_room(kitchen, [Arrival(batch.nodes)], origin):
        return []
    bench.expect(needs=len(batch.edges))
    bench.add(batch.nodes, before)
    connect(kitchen, batch)
    return [bench.nodes[each.id] for each in heads]
