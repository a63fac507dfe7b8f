"""Geometry from Graphviz. It gets only numbers, so it needs no font and sees no author's text."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

ROW_HEIGHT = 28
ROW_GAP = 26
ARROWHEAD = 6

_POINTS = 72
_GRAPH, _NODE, _EDGE = range(3)
_DEFAULTS = (
    (_GRAPH, b"ranksep", b"%f" % ((ROW_GAP + 4) / _POINTS)),
    (_GRAPH, b"nodesep", b".24"),
    (_GRAPH, b"nslimit", b"4"),
    (_GRAPH, b"mclimit", b".5"),
    (_NODE, b"label", b""),
    (_NODE, b"shape", b"box"),
    (_NODE, b"fixedsize", b"true"),
    (_EDGE, b"arrowsize", b"%f" % (ARROWHEAD / 10)),
)


class Route(NamedTuple):
    source: int
    target: int
    path: str
    """For an SVG `d` attribute. It stops an arrowhead short of the target."""


class Layout(NamedTuple):
    width: int
    height: int
    centres: list[tuple[int, int]]
    routes: list[Route]


def place_boxes(sizes: Sequence[tuple[int, int]], edges: Iterable[tuple[int, int]]) -> Layout:
    """In pixels. A box of several rows is entered at its top and left at its bottom."""
    # Not `AGraph`, which takes half as long again: it makes a file and a context for each graph.
    from pygraphviz import graphviz

    context, graph = _context(), graphviz.agraphnew(b"g", False, True)
    for kind, name, value in _DEFAULTS:
        graphviz.agattr(graph, kind, name, value)
    width, height = (graphviz.agattr(graph, _NODE, name, b"1") for name in (b"width", b"height"))
    nodes = [graphviz.agnode(graph, b"%d" % number, True) for number in range(len(sizes))]
    for node, size in zip(nodes, sizes, strict=True):
        graphviz.agxset(node, width, b"%f" % (size[0] / _POINTS))
        graphviz.agxset(node, height, b"%f" % (size[1] / _POINTS))
    tail, head = (graphviz.agattr(graph, _EDGE, name, b"") for name in (b"tailport", b"headport"))
    for source, target in edges:
        edge = graphviz.agedge(graph, nodes[source], nodes[target], None, True)
        if sizes[source][1] > ROW_HEIGHT:
            graphviz.agxset(edge, tail, b"s")
        if sizes[target][1] > ROW_HEIGHT:
            graphviz.agxset(edge, head, b"n")
    graphviz.gvLayout(context, graph, b"dot")
    _, plain = graphviz.gvRenderData(context, graph, b"plain")
    graphviz.gvFreeLayout(context, graph)
    graphviz.agclose(graph)
    return _parsed(plain.decode())


@cache
def _context() -> Any:
    from pygraphviz import graphviz

    return graphviz.gvContextWithBuiltins()


def _parsed(plain: str) -> Layout:
    """Graphviz's `plain` format measures in inches, upwards."""
    header, *lines = map(str.split, plain.splitlines())
    width, height = _pixels(header[2:4])
    layout = Layout(width, height, [], [])
    for words in lines:
        if words[0] == "node":
            x, y = _pixels(words[2:4])
            layout.centres.append((x, height - y))
        elif words[0] == "edge":
            points = _pixels(words[4:-2])
            points[1::2] = [height - y for y in points[1::2]]
            path = ("M%d %dC" + " %d" * (len(points) - 2)) % tuple(points)
            layout.routes.append(Route(int(words[1]), int(words[2]), path))
    return layout


def _pixels(inches: list[str]) -> list[int]:
    return [round(float(each) * _POINTS) for each in inches]
