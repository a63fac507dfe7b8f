from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.graphs import attainable, cycles, levels, reachable, shortest_cycle

VERTICES = st.integers(0, 7)
GRAPHS = st.dictionaries(VERTICES, st.lists(VERTICES, max_size=3))
seeded = settings(derandomize=True, deadline=None, database=None)


def test_reachable_holds_the_starts_and_what_they_lead_to():
    assert reachable({"a": "b", "b": "ac", "d": "a"}, "b") == set("abc")


def test_each_level_needs_only_earlier_ones():
    assert [set(level) for level in levels({"c": "ab", "d": "ca"})] == [{"a", "b"}, {"c"}, {"d"}]


@seeded
@given(GRAPHS)
def test_cycles_are_the_vertices_that_lead_to_each_other(graph):
    onward = {vertex: reachable(graph, graph[vertex]) for vertex in graph}
    mutual = {frozenset(b for b in onward[a] if a in onward.get(b, ())) for a in graph}
    assert sorted(map(sorted, cycles(graph))) == sorted(sorted(each) for each in mutual if each)


@seeded
@given(GRAPHS)
def test_a_way_round_follows_edges_back_to_its_start(graph):
    for component in cycles(graph):
        way = shortest_cycle(graph, component)
        assert way[0] == way[-1] == component[0]
        assert all(b in graph[a] for a, b in pairwise(way))


def test_the_way_round_is_the_shortest():
    graph = {"a": "bd", "b": "c", "c": "d", "d": "a"}
    assert shortest_cycle(graph, cycles(graph)[0]) == list("ada")


@seeded
@given(GRAPHS, st.sets(VERTICES))
def test_attainable_agrees_with_trying_until_nothing_changes(needs, any_of):
    reached = set()
    for _ in needs:
        for vertex, neighbours in needs.items():
            there = [each in reached or each not in needs for each in neighbours]
            if any(there) if vertex in any_of else all(there):
                reached.add(vertex)
    assert attainable(needs, any_of) == reached


def test_a_chain_may_be_far_deeper_than_the_stack():
    ring = {n: [(n + 1) % 20_000] for n in range(20_000)}
    [component] = cycles(ring)
    assert len(shortest_cycle(ring, component)) == 20_001
    assert len(reachable(ring, [0])) == len(attainable(ring | {0: []}, ())) == 20_000
