"""`advice` and `aspect`: chains of steps on either side of each step that matches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sitegen.formulas.cooking.bench import Node
from sitegen.formulas.cooking.journal import Advised
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Batch, Heritage, Maker
from sitegen.formulas.cooking.selecting import report_no_match, select
from sitegen.formulas.cooking.wiring import (
    Arrival,
    add_gates,
    connect,
    has_room,
    put_after,
    put_before,
)
from sitegen.formulas.proto import Application, Gate, Origin
from sitegen.formulas.source import Advice, Advise, Aspect, Link, Selector, WrittenStep

TARGET_ID = "{step.id}"


class _Chain(NamedTuple):
    steps: Batch
    gates: list[Gate]
    """Those after its last step."""


class _Wrapping(NamedTuple):
    target: Node
    before: _Chain
    after: _Chain
    copies: dict[str, str]
    """The id that each advice step's bare name has here."""


def advise(kitchen: Kitchen, rule: Advise) -> None:
    selectors = [each for advice in rule.advices for each in advice.targets or rule.pointcuts]
    if not _weave(kitchen, rule, None, None):
        is_single = len(rule.advices) == 1 and selectors
        report_no_match(kitchen, selectors, selectors[0].origin if is_single else rule.origin)


def apply_aspect(kitchen: Kitchen, rule: Aspect) -> None:
    aspect = kitchen.links.get(rule.use)
    if aspect is None:
        kitchen.is_whole = False
        return
    kitchen.adopt(aspect)
    advices = [advice for source in aspect.sources for advice in source.advices]
    pointcuts = rule.pointcuts or [each for source in aspect.sources for each in source.pointcuts]
    if not _weave(kitchen, Advise(rule.origin, advices, pointcuts), rule.use.name, rule.pointcuts):
        own = [each for advice in advices for each in advice.targets or pointcuts]
        origin = rule.pointcuts[0].origin if rule.pointcuts else rule.use.origin
        is_narrowed = rule.pointcuts and not select(kitchen, rule.pointcuts)
        report_no_match(kitchen, rule.pointcuts if is_narrowed else own, origin)


def _weave(
    kitchen: Kitchen, rule: Advise, aspect: str | None, narrowing: Sequence[Selector] | None
) -> bool:
    """Whether any step matched. All are chosen first, so that none of the new ones can."""
    is_needed = narrowing or not all(advice.targets for advice in rule.advices)
    pointcut = select(kitchen, rule.pointcuts) if is_needed else set()
    chosen: dict[str, list[Advice]] = {}
    steps = links = 0
    for advice in rule.advices:
        matches = select(kitchen, advice.targets) if advice.targets else pointcut
        matches = matches & pointcut if narrowing else matches
        steps += len(matches) * sum(1 for _ in advice_steps([advice]))
        links += len(matches) * (len(advice.before) + len(advice.after))
        kitchen.bench.expect(steps=steps, needs=links)
        for id_ in matches:
            chosen.setdefault(id_, []).append(advice)
    kind: Literal["aspect", "advice"] = "aspect" if aspect else "advice"
    wrappings = []
    for target in kitchen.bench.in_order(chosen):
        applied = Application(kind, rule.origin.file, rule.origin.line, target.id, aspect)
        wrappings.append(_wrapping(kitchen, target, chosen[target.id], applied, rule.origin))
    arrivals = [Arrival(each.before.steps.nodes + each.after.steps.nodes) for each in wrappings]
    if has_room(kitchen, arrivals, rule.origin):
        for each in wrappings:
            _wrap(kitchen, each, rule.origin)
    return bool(chosen)


def advice_steps(advices: Sequence[Advice]) -> Iterator[WrittenStep]:
    for advice in advices:
        for link in (*advice.before, *advice.after):
            yield from () if isinstance(link, Gate) else link


def _wrapping(
    kitchen: Kitchen, target: Node, advices: Sequence[Advice], applied: Application, origin: Origin
) -> _Wrapping:
    step = target.step
    values = {"step.id": step.id, "step.title": step.title}
    maker = Maker(kitchen, Heritage.beside(step, applied), values)
    copies = {}
    for written in advice_steps(advices):
        name = written.step.id
        maker.name([written], "" if TARGET_ID in name else f"{step.id}-")
        copies[name.replace(TARGET_ID, "").strip("-._")] = maker.id_for(name)
    maker.names |= copies | maker.names
    before = _chain(kitchen, maker, [x for each in advices for x in each.before], step.id, origin)
    after = _chain(kitchen, maker, [x for each in advices for x in each.after], step.id, origin)
    return _Wrapping(target, before, after, copies)


def _wrap(kitchen: Kitchen, wrapping: _Wrapping, origin: Origin) -> None:
    bench, (target, before, after, copies) = kitchen.bench, wrapping
    took = bool(before.steps.nodes and target.needs), bool(after.steps.nodes and target.dependents)
    kitchen.journal.append(Advised(origin, target.step, *took))
    add_gates(bench, after.gates, [bench.nodes[id_] for id_ in target.dependents])
    if before.steps.nodes:
        put_before(kitchen, target, before.steps, origin)
    if after.steps.nodes:
        put_after(kitchen, target, after.steps, origin)
    add_gates(bench, before.gates, [target])
    connect(kitchen, before.steps)
    connect(kitchen, after.steps)
    for name, id_ in copies.items():
        kitchen.copies.setdefault(name, []).append(id_)


def _chain(
    kitchen: Kitchen, maker: Maker, links: Sequence[Link], target: str, origin: Origin
) -> _Chain:
    steps, gates = Batch(), []
    for link in links:
        if isinstance(link, Gate):
            assert link.condition
            message = link.message and maker.fill(link.message)
            gates.append(
                replace(link, condition=maker.bind(link.condition, target), message=message)
            )
        else:
            batch = maker.make(link)
            add_gates(kitchen.bench, gates, batch.entries)
            steps.then(batch, origin)
            gates = []
    return _Chain(steps, gates)
