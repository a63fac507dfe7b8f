"""What a diagram shows, before it has any geometry."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

NodeKind = Literal["input", "fact", "knot", "emit", "operator", "step", "group"]


class Node(NamedTuple):
    kind: NodeKind
    name: str
    """The id or fact type. With `kind`, it names the node's section of the page."""
    dead: bool = False
    """It can never be reached."""
    derived: bool = False
    """Sown by an unfold, or made by a formula's rule."""
    gated: bool = False
    group: str | None = None
    """Nodes that share a group fold into one when the diagram is too large."""


class Edge(NamedTuple):
    """From one node to another, by their places in `Graph.nodes`."""

    source: int
    target: int
    dashed: bool = False
    """It sows, contains or holds on a condition, and is no plain flow."""


class Graph(NamedTuple):
    nodes: Sequence[Node]
    edges: Sequence[Edge]
