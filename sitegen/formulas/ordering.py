"""What waits for what among cooked steps: their needs, and parents and children."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from sitegen.formulas.proto import Proto, Step


class Start(NamedTuple):
    """The moment at which a parent may start, which is when its children may."""

    step: str


Moment = str | Start
"""A step's id stands for its completion."""


def waits(steps: Sequence[Step], *, certain: bool = False) -> dict[Moment, list[Moment]]:
    """What each moment comes after. `certain` leaves out the conditional needs."""
    graph: dict[Moment, list[Moment]] = {}
    parents = {step.parent for step in steps}
    for step in steps:
        unsure = {need.step for need in step.conditional_needs} if certain else ()
        before: list[Moment] = [need for need in step.needs if need not in unsure]
        if step.parent is not None:
            before.append(Start(step.parent))
            graph[step.parent].append(step.id)
        if step.id in parents:
            graph[Start(step.id)], before = before, [Start(step.id)]
        graph[step.id] = before
    return graph


def in_order(graph: Mapping[Moment, Sequence[Moment]]) -> Iterator[Moment]:
    """Each moment after those that it waits for. One that waits on a cycle never comes."""
    sorter = TopologicalSorter(graph)
    with suppress(CycleError):  # The sorter still yields all that a cycle does not block.
        sorter.prepare()
    while ready := sorter.get_ready():
        yield from ready
        sorter.done(*ready)


def waves(proto: Proto) -> list[tuple[Step, ...]]:
    """The steps that can run side by side, earliest first. A parent starts with its children."""
    graph = waits(proto.steps)
    reached: dict[Moment, int] = {}
    for moment in in_order(graph):
        takes_time = isinstance(moment, str) and Start(moment) not in graph
        reached[moment] = max((reached[each] for each in graph[moment]), default=0) + takes_time
    found: dict[int, list[Step]] = {}
    for step in proto.steps:
        if step.id in reached:
            wave = reached.get(Start(step.id), reached[step.id] - 1)
            found.setdefault(wave, []).append(step)
    return [tuple(found[wave]) for wave in sorted(found)]
