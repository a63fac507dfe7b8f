"""What the diagram's template draws."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from sitegen.graphs import Graph, Node
from sitegen.website.abridging import abridged
from sitegen.website.diagram.folding import fold
from sitegen.website.diagram.graphviz import ROW_HEIGHT, Route
from sitegen.website.diagram.layout import lay_out
from sitegen.website.urls import anchor

_LONGEST_LABEL = 36
_CELL_WIDTH = 7.3
_PADDING = 28
_LEGEND_WIDTH = 44


class Shape(NamedTuple):
    classes: str
    """Its kind, and any of `dead`, `derived` and `gated`."""
    label: str
    title: str | None
    """What the label leaves out."""
    anchor: str
    x: int
    y: int
    outline: str
    gate: str | None
    """The outline of the mark on its corner."""


class Diagram(NamedTuple):
    width: int
    height: int
    shapes: list[Shape]
    arrows: Markup
    has_dashes: bool
    legend: dict[str, str]
    """Each class that is in use, and an outline to show it on."""
    folded: int
    """How many nodes are drawn as parts of groups."""


def draw(graph: Graph) -> Diagram | None:
    if not graph.nodes:
        return None
    members, edges = fold(graph)
    labels = [_label(nodes) for nodes in members]
    widths = [_width(label) for label in labels]
    layout = lay_out(widths, edges)
    classes = [_classes(nodes) for nodes in members]
    shapes = [
        Shape(
            " ".join(marks),
            label,
            None if label == nodes[0].name else _title(nodes),
            anchor(nodes[0].kind, nodes[0].name),
            *centre,
            _outline(marks[0], width),
            f"M{-width // 2} -21l7 7-7 7-7-7z" if "gated" in marks else None,
        )
        for nodes, marks, label, width, centre in zip(
            members, classes, labels, widths, layout.centres, strict=True
        )
    ]
    dashed = {edge[:2] for edge in edges if edge.dashed}
    arrows = _arrows(layout.routes, dashed, ["dead" in marks for marks in classes])
    used = {mark for marks in classes for mark in marks}
    legend = {mark: _outline(mark, _LEGEND_WIDTH) for mark in _LEGEND_ORDER if mark in used}
    folded = sum(len(nodes) for nodes in members if len(nodes) > 1)
    return Diagram(layout.width, layout.height, shapes, arrows, bool(dashed), legend, folded)


def _arrows(routes: Sequence[Route], dashed: set[tuple[int, int]], dead: list[bool]) -> Markup:
    """They hold only numbers, so they need no escaping and no template."""
    paths = []
    for source, target, path in routes:
        style = " dashed" * ((source, target) in dashed) + " dead" * (dead[source] or dead[target])
        paths.append(f'<path class="edge{style}" data-ends="{source} {target}" d="{path}"/>')
    return Markup("\n".join(paths))


def _classes(nodes: Sequence[Node]) -> list[str]:
    kind, _, dead, derived, gated, _ = nodes[0]
    if len(nodes) > 1:
        kind, derived = "group", False
        dead, gated = all(node.dead for node in nodes), any(node.gated for node in nodes)
    return [kind] + ["dead"] * dead + ["derived"] * derived + ["gated"] * gated


def _label(nodes: Sequence[Node]) -> str:
    if len(nodes) == 1:
        return abridged(nodes[0].name, _LONGEST_LABEL)
    group = nodes[0].group
    if group and all(node.group == group for node in nodes):
        return f"{abridged(group, _LONGEST_LABEL)} ({len(nodes):,})"
    return f"{abridged(nodes[0].name, _LONGEST_LABEL)} +{len(nodes) - 1:,}"


def _title(nodes: Sequence[Node]) -> str:
    first, last = nodes[0].name, nodes[-1].name
    return first if len(nodes) == 1 else f"{len(nodes):,} folded, from {first} to {last}"


def _width(label: str) -> int:
    wide = 0 if label.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in label)
    return 2 * round(((len(label) + wide) * _CELL_WIDTH + _PADDING) / 2)


_LEGEND_ORDER = (
    "input", "fact", "knot", "emit", "operator", "step", "group", "derived", "gated", "dead",
)  # fmt: skip


@cache
def _outline(kind: str, width: int) -> str:
    """An SVG path around the origin."""
    x, y = width // 2, ROW_HEIGHT // 2
    box = f"M{-x} {-y}H{x}V{y}H{-x}Z"
    outlines = {
        "input": f"M{-x} {-y}H{x}L{x - 9} {y}H{9 - x}Z",
        "fact": f"M{y - x} {-y}H{x - y}a{y} {y} 0 0 1 0 {2 * y}H{y - x}a{y} {y} 0 0 1 0 {-2 * y}Z",
        "knot": f"M{-x} 0L{9 - x} {-y}H{x - 9}L{x} 0L{x - 9} {y}H{9 - x}Z",
        "emit": f"M{8 - x} {-y}H{x}L{x - 8} {y}H{-x}Z",
        "operator": f"{box}M{5 - x} {-y}V{y}M{x - 5} {-y}V{y}",
        "group": f"{box}M{3 - x} {-y}v-3H{x + 3}V{y - 3}h-3V{-y}Z",
    }
    return outlines.get(kind, box)
