"""Which waits between steps are lost. One that still holds by way of other steps is kept."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_

from sitegen.changes.lead_ins import LeadIns
from sitegen.formulas.conditions.tree import Test
from sitegen.formulas.ordering import Moment, Start, in_order
from sitegen.formulas.proto import Step

_Wait = tuple[Moment, str]
"""A moment, and the step whose completion it comes after."""

_STEPS_A_PASS = 4096
"""Each is one bit for every moment, so this bounds the memory."""


def lost_orderings(before: Sequence[Step], after: Sequence[Step]) -> Iterator[tuple[str, str]]:
    """Pairs of steps that are both still there, of which the first no longer awaits the second."""
    lead_ins = LeadIns(after, {step.id for step in before})
    graph = lead_ins.waits
    direct = {(moment, each) for moment, earlier in graph.items() for each in earlier}
    promised = dict.fromkeys(_promised(before, lead_ins))
    doubtful = [wait for wait in promised if wait[1] in graph and wait not in direct]
    for moment, awaited in _unmet(doubtful, graph):
        yield moment.step if isinstance(moment, Start) else moment, awaited


def _promised(before: Sequence[Step], lead_ins: LeadIns) -> Iterator[_Wait]:
    steps, after = {step.id: step for step in before}, lead_ins.steps
    for step in before:
        if not (now := after.get(step.id)):
            continue
        start = lead_ins.start(step.id)
        # A conditional need that is as it was has lost nothing.
        kept = set(_waits_while(step.id, lead_ins) if step.conditional_needs else ())
        same = {need.step for need in step.conditional_needs if (need.step, need.when.test) in kept}
        yield from ((start, need) for need in step.needs if need not in same)
        if step.parent == now.parent or step.parent is None:
            continue
        if step.parent in after:
            yield step.parent, step.id
        while step.parent is not None:
            step = steps[step.parent]
            yield from ((start, need) for need in step.needs)


def _waits_while(step: str, lead_ins: LeadIns) -> Iterator[tuple[Moment, Test]]:
    """What a step awaits on a condition, even with advice on either side of the need."""
    for need in (need for each in lead_ins.of(step) for need in each.conditional_needs):
        yield need.step, need.when.test
        for each in lead_ins.of(need.step):
            earlier = lead_ins.waits[lead_ins.start(each.id)]
            yield from ((awaited, need.when.test) for awaited in earlier)


def _unmet(doubtful: list[_Wait], graph: Mapping[Moment, list[Moment]]) -> Iterator[_Wait]:
    order = list(in_order(graph)) if doubtful else []
    awaited = list(dict.fromkeys(step for _, step in doubtful))
    for first in range(0, len(awaited), _STEPS_A_PASS):
        steps = awaited[first : first + _STEPS_A_PASS]
        bits: dict[Moment, int] = {step: 1 << index for index, step in enumerate(steps)}
        done_by: dict[Moment, int] = {}
        for moment in order:
            done_by[moment] = reduce(
                or_, map(done_by.__getitem__, graph[moment]), bits.get(moment, 0)
            )
        for moment, step in doubtful:
            if step in bits and not done_by.get(moment, 0) & bits[step]:
                yield moment, step
