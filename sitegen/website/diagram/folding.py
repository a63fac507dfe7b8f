"""Merges nodes until a graph is quick to lay out and can still be read."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from sitegen.graphs import Edge, Graph, Node

MOST_NODES = 120
MOST_EDGES = 240
MOST_CROSSED_ROWS = 900
"""Layout places a point wherever an edge crosses a row, and its time follows their number."""

_SURELY_SMALL = 40
_CHAIN_LINKS = 30


class Folded(NamedTuple):
    members: Sequence[Sequence[Node]]
    """What each drawn node stands for."""
    edges: Sequence[Edge]


Keys = Sequence[Hashable]
"""One for each node. Nodes with the same key become one."""


def fold(graph: Graph) -> Folded:
    """Tries the gentlest way of merging first."""
    folded = Folded([(node,) for node in graph.nodes], graph.edges)
    for keys_of in _WAYS:
        if _fits(folded):
            break
        folded = _merged(folded, keys_of(folded))
    return folded


def _fits(graph: Folded) -> bool:
    if len(graph.members) > MOST_NODES or len(graph.edges) > MOST_EDGES:
        return False
    if len(graph.edges) <= _SURELY_SMALL:
        return True
    rows = _rows(graph)
    return sum(abs(rows[e.target] - rows[e.source]) for e in graph.edges) <= MOST_CROSSED_ROWS


def _merged(graph: Folded, keys: Keys) -> Folded:
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    members: list[list[Node]] = [[] for _ in places]
    for key, nodes in zip(keys, graph.members, strict=True):
        members[places[key]] += nodes
    dashed: dict[tuple[int, int], bool] = {}
    for edge in graph.edges:
        ends = places[keys[edge.source]], places[keys[edge.target]]
        if ends[0] != ends[1]:
            dashed[ends] = dashed.get(ends, True) and edge.dashed
    return Folded(members, [Edge(*ends, dashed[ends]) for ends in dashed])


def _groups(graph: Folded) -> Keys:
    return [nodes[0].group or place for place, nodes in enumerate(graph.members)]


def _twins(graph: Folded) -> Keys:
    """Nodes of one kind that run side by side between the same neighbours."""
    sides = zip(graph.members, *_neighbours(graph), strict=True)
    return [(nodes[0].kind, frozenset(before), frozenset(after)) for nodes, before, after in sides]


def _chains(graph: Folded) -> Keys:
    """Stretches of nodes that lead only to one another."""
    before, after = _neighbours(graph)
    longest = max(3, len(graph.members) // _CHAIN_LINKS)
    keys, lengths = list(range(len(before))), [1] * len(before)
    for node in _in_order(after):
        if len(before[node]) == 1 and len(after[before[node][0]]) == 1:
            chain = keys[before[node][0]]
            if lengths[chain] < longest:
                keys[node] = chain
                lengths[chain] += 1
    return keys


def _bands(count: int, graph: Folded) -> Keys:
    """Equal shares of the nodes, from the top down: the last resort, which always fits."""
    rows = _rows(graph)
    keys = [0] * len(rows)
    for place, node in enumerate(sorted(range(len(rows)), key=rows.__getitem__)):
        keys[node] = place * count // len(rows)
    return keys


_WAYS: Sequence[Callable[[Folded], Keys]] = (
    _groups, _twins, _chains, *(partial(_bands, count) for count in (48, 24, 12)),
)  # fmt: skip


def _neighbours(graph: Folded) -> tuple[list[list[int]], list[list[int]]]:
    before: list[list[int]] = [[] for _ in graph.members]
    after: list[list[int]] = [[] for _ in graph.members]
    for source, target, _ in graph.edges:
        before[target].append(source)
        after[source].append(target)
    return before, after


def _in_order(after: Sequence[Sequence[int]]) -> list[int]:
    """Each node ahead of those that it leads to, as far as cycles allow."""
    finished, seen = [], set()
    stack = [(-1, iter(range(len(after))))]
    while stack:
        unseen = next((node for node in stack[-1][1] if node not in seen), None)
        if unseen is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(unseen)
            stack.append((unseen, iter(after[unseen])))
    return finished[-2::-1]


def _rows(graph: Folded) -> list[int]:
    before, after = _neighbours(graph)
    rows = [-1] * len(before)
    for node in _in_order(after):
        rows[node] = 1 + max((rows[source] for source in before[node]), default=-1)
    return rows
