"""The graphs that diagrams draw, and the algorithms that pipelines and formulas share."""

from sitegen.graphs.algorithms import attainable, cycles, levels, reachable, shortest_cycle
from sitegen.graphs.model import Edge, Graph, Node, NodeKind

__all__ = [
    "Edge",
    "Graph",
    "Node",
    "NodeKind",
    "attainable",
    "cycles",
    "levels",
    "reachable",
    "shortest_cycle",
]
