"""Renaming, leaving out and joining the steps of protos."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

from sitegen.formulas.conditions import Aggregate, Condition, StepTest
from sitegen.formulas.proto import ConditionalNeed, Gate, Loop, Proto, Step
from sitegen.molecules.budget import Budget

Whens = tuple[Condition, ...]
"""A need counts while any of these is true. With none, it always does."""
Needs = dict[str, Whens]
Rename = Callable[[str], str | None]
"""A step's new id, or None for one that is gone."""


def renamed(proto: Proto, rename: Rename) -> Proto:
    """Every mention of a step follows it."""

    def ids(steps: Iterable[str]) -> tuple[str, ...]:
        return tuple(new for new in map(rename, steps) if new is not None)

    def condition(old: Condition) -> Condition:
        test = old.test
        if isinstance(test, Aggregate):
            test = replace(test, of=ids(test.of))
        if isinstance(test, StepTest | Aggregate):
            test = replace(test, steps=ids(test.steps))
        return replace(old, test=test)

    def gates(old: Iterable[Gate]) -> tuple[Gate, ...]:
        return tuple(
            replace(g, condition=condition(g.condition)) if g.condition else g for g in old
        )

    loops: dict[str, Loop] = {}

    def loop(old: Loop) -> Loop:
        if old.body[0] not in loops:
            loops[old.body[0]] = replace(old, until=condition(old.until), body=ids(old.body))
        return loops[old.body[0]]

    steps = tuple(
        replace(
            step,
            id=new,
            needs=ids(step.needs),
            conditional_needs=tuple(
                ConditionalNeed(need, condition(each.when))
                for each in step.conditional_needs
                for need in ids([each.step])
            ),
            gates=gates(step.gates),
            loop=step.loop and loop(step.loop),
            parent=step.parent and rename(step.parent),
            waits_for=step.waits_for and replace(step.waits_for, steps=ids(step.waits_for.steps)),
        )
        for step in proto.steps
        for new in ids([step.id])
    )
    return replace(proto, steps=steps, gates=gates(proto.gates))


def needs_of(step: Step) -> Needs:
    needs: Needs = dict.fromkeys(step.needs, ())
    for each in step.conditional_needs:
        needs[each.step] += (each.when,)
    return needs


def without(proto: Proto, left_out: Container[str]) -> Proto:
    """A step that is left out passes its needs on to whatever needed it."""
    written = {step.id: needs_of(step) for step in proto.steps}
    for step in proto.steps:
        if step.parent is not None and step.parent in left_out:
            written[step.id][step.parent] = ()  # It could not have started before its parent.
    budget, inherited = Budget(), dict[str, Needs]()
    for name in TopologicalSorter(written).static_order():
        needs = inherited.setdefault(name, {})
        for need, own in written[name].items():
            passed: Needs = inherited[need] if need in left_out else {need: ()}
            for each, whens in passed.items():
                needs[each] = _either(own or whens, needs.get(each))
        budget.needs += len(needs)
        budget.require()

    def rewired(step: Step) -> Step:
        needs = inherited[step.id]
        unsure = (ConditionalNeed(need, when) for need, whens in needs.items() for when in whens)
        return replace(step, needs=tuple(needs), conditional_needs=tuple(unsure))

    whole = replace(proto, steps=tuple(map(rewired, proto.steps)))
    return renamed(whole, lambda step: None if step in left_out else step)


def _either(these: Whens, those: Whens | None) -> Whens:
    """A need that also comes without a condition is certain."""
    if those is None:
        return these
    return tuple(dict.fromkeys(those + these)) if these and those else ()


def _certain_needs(step: Step) -> list[str]:
    return [need for need, whens in needs_of(step).items() if not whens]


def exits(steps: Sequence[Step]) -> tuple[str, ...]:
    """Once these are complete, all are."""
    needed = {need for step in steps for need in _certain_needs(step)}
    return tuple(step.id for step in steps if step.parent is None and step.id not in needed)


def following(
    steps: Sequence[Step],
    needs: Sequence[str],
    gates: Sequence[Gate],
    budget: Budget,
    done: Container[str] = (),
) -> tuple[Step, ...]:
    """`steps`, whose entries wait for `needs` and `gates`. An entry needs only what is `done`."""

    def is_entry(step: Step) -> bool:
        waits = any(need not in done for need in _certain_needs(step))
        return step.parent is None and step.id not in done and not waits

    entries = {step.id for step in steps if is_entry(step)}
    budget.require(needs=len(entries) * (len(needs) + len(gates)))
    return tuple(
        replace(step, needs=(*step.needs, *needs), gates=(*step.gates, *gates))
        if step.id in entries
        else step
        for step in steps
    )
