"""Geometry from Graphviz. It gets only numbers, so it needs no font and sees no author's text."""

from collections.abc import Sequence
from typing import NamedTuple

from sitegen.graphs import Edge

NODE_HEIGHT = 28
_POINTS = 72
_PREAMBLE = (
    "digraph{ranksep=.36;nodesep=.24;nslimit=4;mclimit=.5;"
    f'node[label="",shape=box,fixedsize=true,height={NODE_HEIGHT / _POINTS:.4f}];'
    "edge[arrowsize=.6];"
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
    from pygraphviz import AGraph

    nodes = "".join([f"{node}[width={width / _POINTS:.3f}]" for node, width in enumerate(widths)])
    links = "".join([f"{source}->{target};" for source, target, _ in edges])
    plain = AGraph(string=f"{_PREAMBLE}{nodes}{links}}}").draw(format="plain", prog="dot")
    return _parsed(plain.decode().replace("\\\n", ""))


def _parsed(plain: str) -> Layout:
    header, *lines = map(str.split, plain.splitlines())
    width, height = (round(float(inches) * _POINTS) for inches in header[2:4])

    def points(words: list[str]) -> list[tuple[int, int]]:
        numbers = [round(float(inches) * _POINTS) for inches in words]
        return [(x, height - y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    layout = Layout(width, height, [], [])
    for words in lines:
        if words[0] == "node":
            layout.centres.extend(points(words[2:4]))
        elif words[0] == "edge":
            start, *curve = [f"{x} {y}" for x, y in points(words[4 : 4 + 2 * int(words[3])])]
            layout.routes.append(Route(int(words[1]), int(words[2]), f"M{start}C{' '.join(curve)}"))
    return layout
