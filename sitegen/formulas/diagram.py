"""A proto as its diagram shows it: an arrow from each step to those that follow it.

A parent is drawn where it completes. What it waits for leads to its first children, and its
last children lead, dashed, into it.
"""

from collections.abc import Mapping

from sitegen.formulas.proto import Proto, Step
from sitegen.graphs import Edge, Graph, Node

_MOST_ARROWS = 12
"""Between what a parent waits for and its first children. More meet at one node for its start."""

Leads = Mapping[int, bool]
"""The places of the nodes that lead to one, and whether each does so only on a condition."""


def graph(proto: Proto) -> Graph:
    places = {step.id: place for place, step in enumerate(proto.steps)}
    nodes, edges = [_node(step) for step in proto.steps], list[Edge]()
    firsts, lasts = _first_and_last_children(proto)
    handed_down: dict[str, Leads] = {}
    for place, step in enumerate(proto.steps):
        leads = {places[need]: False for need in step.needs}
        leads |= {places[need.step]: True for need in step.conditional_needs}
        for source, is_unsure in handed_down.pop(step.id, {}).items():
            leads[source] = leads.get(source, True) and is_unsure
        children = firsts.get(step.id, ())
        if not children:
            edges += _arrows(leads, place)
        elif len(leads) > 1 and len(leads) * len(children) > _MOST_ARROWS:
            edges += _arrows(leads, len(nodes))
            leads = {len(nodes): False}
            nodes.append(_node(step))
        handed_down |= dict.fromkeys(children, leads)
        if step.parent is not None and step.id in lasts:
            edges.append(Edge(place, places[step.parent], dashed=True))
    return Graph(nodes, edges)


def _node(step: Step) -> Node:
    origin = step.origin
    derived, gated = bool(origin.rules), bool(step.gates)
    return Node("step", step.id, derived=derived, gated=gated, group=origin.group)


def _arrows(leads: Leads, target: int) -> list[Edge]:
    return [Edge(source, target, is_unsure) for source, is_unsure in leads.items()]


def _first_and_last_children(proto: Proto) -> tuple[dict[str, list[str]], set[str]]:
    """Each parent's children that may wait for no sibling, and all that no sibling must await."""
    parents = {step.id: step.parent for step in proto.steps if step.parent is not None}
    firsts: dict[str, list[str]] = {}
    lasts = set(parents)
    for step in proto.steps:
        if step.parent is not None:
            siblings = {need for need in step.needs if parents.get(need) == step.parent}
            siblings -= {need.step for need in step.conditional_needs}
            lasts -= siblings
            if not siblings:
                firsts.setdefault(step.parent, []).append(step.id)
    return firsts, lasts
