"""Geometry from Graphviz. It gets only numbers, so it needs no font and sees no author's text."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sitegen.graphs import Edge

NODE_HEIGHT = 28

_POINTS = 72
_GRAPH, _NODE, _EDGE = range(3)
_DEFAULTS = (
    (_GRAPH, b"ranksep", b".36"),
    (_GRAPH, b"nodesep", b".24"),
    (_GRAPH, b"nslimit", b"4"),
    (_GRAPH, b"mclimit", b".5"),
    (_NODE, b"label", b""),
    (_NODE, b"shape", b"box"),
    (_NODE, b"fixedsize", b"true"),
    (_NODE, b"height", b"%f" % (NODE_HEIGHT / _POINTS)),
    (_EDGE, b"arrowsize", b".6"),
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


def lay_out(widths: Sequence[int], edges: Sequence[Edge]) -> Layout:
    """From the top down, in pixels."""
    # Not `AGraph`, which takes half as long again: it makes a file and a context for each graph.
    from pygraphviz import graphviz

    context, graph = _context(), graphviz.agraphnew(b"g", False, True)
    for kind, name, value in _DEFAULTS:
        graphviz.agattr(graph, kind, name, value)
    width = graphviz.agattr(graph, _NODE, b"width", b"1")
    nodes = [graphviz.agnode(graph, b"%d" % number, True) for number in range(len(widths))]
    for node, pixels in zip(nodes, widths, strict=True):
        graphviz.agxset(node, width, b"%f" % (pixels / _POINTS))
    for source, target, _ in edges:
        graphviz.agedge(graph, nodes[source], nodes[target], None, True)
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
