"""The `loop` of a MEOW rule: copies of its body, or a mark on them to repeat `until`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from sitegen.diagnostics import quote
from sitegen.formulas.cooking.bench import Need, Node
from sitegen.formulas.cooking.inserting import existing_or_new
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Heritage, Maker
from sitegen.formulas.cooking.wiring import Arrival, has_room, lead_in, lead_out
from sitegen.formulas.proto import Application, Loop, Origin
from sitegen.formulas.source import Named, Repeat


def repeat(kitchen: Kitchen, rule: Repeat) -> None:
    names = [Named(first.step.id, first.step.origin) for first, *_ in rule.body]
    if isinstance(rule.rounds, Loop):
        _mark(kitchen, rule.rounds, names)
        return
    kitchen.bench.expect(steps=len(names) * (rule.rounds - 1))
    applied = Application("loop", rule.origin.file, rule.origin.line)
    body = existing_or_new(kitchen, rule.body, Heritage((applied,)), rule.origin)
    if body and _is_flat(kitchen, body, names):
        _copy_rounds(kitchen, body, rule.rounds, rule.origin)
    else:
        kitchen.lose_within(*(each.name for each in names))


def _mark(kitchen: Kitchen, loop: Loop, names: Sequence[Named]) -> None:
    found = [kitchen.find(named) for named in names]
    body = [node for node in found if node]
    if len(body) < len(found):
        return
    if looping := next((node for node in body if node.loop), None):
        message = f"the step {quote(looping.id)} is already in an 'until' loop"
        kitchen.findings.error("invalid-value", message, loop.origin)
        return
    loop = replace(loop, until=Maker(kitchen, Heritage(), {}).bind(loop.until, body[-1].id))
    for node in body:
        node.loop = loop


def _is_flat(kitchen: Kitchen, body: Sequence[Node], names: Sequence[Named]) -> bool:
    """Whether no step of the body is listed twice, or within another."""
    seen: set[str] = set()
    for node, named in zip(body, names, strict=True):
        family = {node.id, *kitchen.bench.nested_in(node.id)}
        if clash := min(family & seen, default=None):
            message = f"the loop's body has the step {quote(clash)} twice"
            kitchen.findings.error("duplicate-id", message, named.origin)
            return False
        seen |= family
    return True


def _copy_rounds(kitchen: Kitchen, body: Sequence[Node], count: int, origin: Origin) -> None:
    bench = kitchen.bench
    families = [[node, *map(bench.nodes.__getitem__, bench.nested_in(node.id))] for node in body]
    members = {node.id: node for family in families for node in family}
    # The chain stands in for needs between the body's steps. Their children's needs are copied.
    listed = {node.id for node in body}
    inner = [
        (node.id, needed, need)
        for node in members.values()
        for needed, need in node.needs.items()
        if needed in members and not {node.id, needed} <= listed
    ]
    bench.expect(steps=len(members) * (count - 1), needs=(len(inner) + len(body)) * (count - 1))
    bench.spend_text(sum(node.text for node in members.values()) * (count - 1))
    rounds = _copies(members, count, origin)
    nodes = [node for copies in rounds for node in copies.values()]
    if not has_room(kitchen, [Arrival(nodes, members)], origin):
        return
    for node in members.values():
        for needed in node.needs.keys() & members:
            bench.unlink(node, needed)
    needs = {id_: bench.take_needs(node) for id_, node in members.items()}
    dependents = {id_: bench.take_dependents(node) for id_, node in members.items()}
    following = body[0].next
    while following.id in members:
        following = following.next
    for id_, node in reversed(members.items()):
        bench.remove(node, [copies[id_].id for copies in rounds], [rounds[-1][id_].id])
    bench.add(nodes, following)
    for id_, node in members.items():
        rounds[0][id_].gates = node.gates
        lead_in(bench, needs[id_], [rounds[0][id_]])
        lead_out(bench, dependents[id_], [rounds[-1][id_]])
    for copies in rounds:
        for id_, needed, need in inner:
            bench.link(copies[id_], copies[needed].id, need)
    chain, need = [copies[node.id] for copies in rounds for node in body], Need(origin)
    for earlier, later in pairwise(chain):
        bench.link(later, earlier.id, need)


def _copies(members: Mapping[str, Node], count: int, origin: Origin) -> list[dict[str, Node]]:
    rounds: list[dict[str, Node]] = [{} for _ in range(count)]
    for id_, node in members.items():
        step = node.step
        applied = Application("loop", origin.file, origin.line, id_)
        # A step that this rule created has come through it once, not twice.
        earlier = tuple(each for each in step.origin.rules if each != replace(applied, target=None))
        made = replace(step.origin, rules=(*earlier, applied), group=step.origin.group or id_)
        for round_, copies in enumerate(rounds, 1):
            new = f"{id_}.iter{round_}"
            parent = f"{step.parent}.iter{round_}" if step.parent in members else step.parent
            title = new if step.title == id_ else step.title
            copy = replace(step, id=new, title=title, parent=parent, origin=made)
            copies[id_] = Node(copy, node.written, node.text, loop=node.loop)
    return rounds
