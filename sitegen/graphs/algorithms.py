"""Linear-time walks that never recurse, so that a chain may be any length.

A graph here maps each vertex to its neighbours; a vertex that is no key has none.
"""

from collections import deque
from collections.abc import Collection, Container, Hashable, Iterable, Mapping
from graphlib import TopologicalSorter
from typing import TypeVar

V = TypeVar("V", bound=Hashable)


def reachable(graph: Mapping[V, Collection[V]], starts: Iterable[V]) -> set[V]:
    """The starts and everything that they lead to."""
    seen = set(starts)
    pending = list(seen)
    while pending:
        for neighbour in graph.get(pending.pop(), ()):
            if neighbour not in seen:
                seen.add(neighbour)
                pending.append(neighbour)
    return seen


def attainable(needs: Mapping[V, Collection[V]], any_of: Container[V]) -> set[V]:
    """The keys that can be reached, when each needs all of its neighbours first.

    One neighbour is enough for those in `any_of`. A neighbour that is no key is there already.
    """
    missing: dict[V, int] = {}
    needed_by: dict[V, list[V]] = {}
    for vertex, neighbours in needs.items():
        awaited = [neighbour for neighbour in neighbours if neighbour in needs]
        for neighbour in awaited:
            needed_by.setdefault(neighbour, []).append(vertex)
        missing[vertex] = len(awaited) == len(neighbours) if vertex in any_of else len(awaited)
    reached = [vertex for vertex, count in missing.items() if not count]
    for vertex in reached:
        for dependant in needed_by.get(vertex, ()):
            missing[dependant] -= 1
            if not missing[dependant]:
                reached.append(dependant)
    return set(reached)


def levels(needs: Mapping[V, Collection[V]]) -> list[tuple[V, ...]]:
    """The vertices of an acyclic graph in rounds: each needs only those of earlier rounds."""
    sorter = TopologicalSorter(needs)
    sorter.prepare()
    rounds = []
    while ready := sorter.get_ready():
        rounds.append(ready)
        sorter.done(*ready)
    return rounds


def cycles(graph: Mapping[V, Collection[V]]) -> list[list[V]]:
    """The strongly connected components that hold a cycle (Tarjan), each in the order visited."""
    found = []
    trail: list[V] = []
    lowest: dict[V, int] = {}
    finished = len(graph) + sum(map(len, graph.values()))
    for root in graph:
        if root in lowest:
            continue
        lowest[root] = 0
        trail.append(root)
        stack = [(root, 0, iter(graph[root]))]
        while stack:
            vertex, place, neighbours = stack[-1]
            for neighbour in neighbours:
                if neighbour not in lowest:
                    lowest[neighbour] = len(trail)
                    stack.append((neighbour, len(trail), iter(graph.get(neighbour, ()))))
                    trail.append(neighbour)
                    break
                lowest[vertex] = min(lowest[vertex], lowest[neighbour])
            else:
                stack.pop()
                if lowest[vertex] < place:
                    parent = stack[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[vertex])
                    continue
                component = trail[place:]
                del trail[place:]
                lowest.update(dict.fromkeys(component, finished))
                if len(component) > 1 or vertex in graph.get(vertex, ()):
                    found.append(component)
    return found


def shortest_cycle(graph: Mapping[V, Collection[V]], component: list[V]) -> list[V]:
    """A shortest way round one of `cycles(graph)`, from its first vertex and back to it."""
    start, members = component[0], set(component)
    came_from: dict[V, V] = {}
    pending = deque([start])
    while start not in came_from:
        vertex = pending.popleft()
        for neighbour in graph[vertex]:
            if neighbour in members and neighbour not in came_from:
                came_from[neighbour] = vertex
                pending.append(neighbour)
    way = [start, came_from[start]]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[::-1]
