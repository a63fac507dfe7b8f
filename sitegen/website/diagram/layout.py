"""Places nodes from the top down.

Most nodes stand in chains, such as a knot, its descriptor and the fact that it writes. Each chain
is stacked into one box, which keeps it straight and leaves Graphviz a third of the work.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from sitegen.graphs import Edge
from sitegen.website.diagram.graphviz import (
    ARROWHEAD,
    ROW_GAP,
    ROW_HEIGHT,
    Layout,
    Route,
    place_boxes,
)

_STRIDE = ROW_HEIGHT + ROW_GAP


def lay_out(widths: Sequence[int], edges: Sequence[Edge]) -> Layout:
    pairs = list(dict.fromkeys(edge[:2] for edge in edges))
    stacks = _stacks(len(widths), pairs)
    stack_of = {node: place for place, stack in enumerate(stacks) for node in stack}
    stacked = {pair for stack in stacks for pair in pairwise(stack)}
    boxes = place_boxes(
        [(max(widths[node] for node in s), len(s) * _STRIDE - ROW_GAP) for s in stacks],
        [(stack_of[pair[0]], stack_of[pair[1]]) for pair in pairs if pair not in stacked],
    )
    centres = [(0, 0)] * len(widths)
    routes = [Route(stacks[tail][-1], stacks[head][0], path) for tail, head, path in boxes.routes]
    for stack, (x, middle) in zip(stacks, boxes.centres, strict=True):
        for place, node in enumerate(stack):
            y = middle + (2 * place + 1 - len(stack)) * _STRIDE // 2
            centres[node] = x, y
            if place:
                path = f"M{x} {y - ROW_HEIGHT // 2 - ROW_GAP}v{ROW_GAP - ARROWHEAD}"
                routes.append(Route(stack[place - 1], node, path))
    return Layout(boxes.width, boxes.height, centres, routes)


def _stacks(count: int, pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
    """Runs of nodes in which each leads only to the next, and nothing else leads there."""
    leaving, entering = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    below = {tail: head for tail, head in pairs if leaving[tail] == 1 == entering[head]}
    followers = set(below.values())
    stacks, placed = [], set()
    # Followers come last, and start a stack only where a chain closes on itself.
    for node in sorted(range(count), key=followers.__contains__):
        stack = []
        while node not in placed:
            stack.append(node)
            placed.add(node)
            node = below.get(node, node)
        if stack:
            stacks.append(stack)
    return stacks
