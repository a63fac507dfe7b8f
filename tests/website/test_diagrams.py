import random
from itertools import combinations

import pytest

from sitegen.graphs import Edge, Graph, Node
from sitegen.website.diagram import draw
from sitegen.website.diagram.folding import MOST_EDGES, MOST_NODES, fold


def steps(count, pairs, group=lambda number: None):
    nodes = [Node("step", f"s{number}", group=group(number)) for number in range(count)]
    return Graph(nodes, [Edge(*pair) for pair in pairs])


def chain(count):
    return [(number, number + 1) for number in range(count - 1)]


def tangle(count, edges):
    pick = random.Random(1).sample
    return {tuple(pick(range(count), 2)) for _ in range(edges)}


@pytest.mark.parametrize(
    "graph",
    [
        steps(5_000, chain(5_000)),
        steps(1_000, [(0, number) for number in range(1, 1_000)]),
        steps(1_000, []),
        steps(1_000, tangle(1_000, 3_000)),
        steps(60, combinations(range(60), 2)),
        steps(110, chain(110) + [(0, number) for number in range(2, 110)]),
    ],
    ids=["chain", "fan", "loose", "cyclic tangle", "complete", "long edges"],
)
def test_a_large_graph_folds_within_the_limits_and_loses_no_node(graph):
    members, edges = fold(graph)
    assert len(members) <= MOST_NODES
    assert len(edges) <= MOST_EDGES
    assert sorted(node for nodes in members for node in nodes) == sorted(graph.nodes)
    assert draw(graph).folded


def test_expansions_fold_first_and_keep_their_names():
    diagram = draw(steps(200, chain(200), group=lambda number: f"part{number // 50}"))
    assert [shape.label for shape in diagram.shapes] == [f"part{n} (50)" for n in range(4)]
    assert [shape.anchor for shape in diagram.shapes][:2] == ["step-s0", "step-s50"]


def test_a_small_graph_is_drawn_whole_from_the_top_down():
    diagram = draw(steps(3, [(2, 1), (1, 0), (0, 0)]))
    assert not diagram.folded
    assert diagram.shapes[2].y < diagram.shapes[1].y < diagram.shapes[0].y
    assert diagram.arrows.count("<path") == 3


def test_a_long_name_keeps_both_ends():
    [shape] = draw(Graph([Node("step", f"start{'x' * 500}end")], [])).shapes
    assert (shape.label[:5], shape.label[-3:], len(shape.title)) == ("start", "end", 508)
