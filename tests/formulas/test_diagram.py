from sitegen.formulas.diagram import graph
from tests.formulas.support import chain, step


def arrows(proto):
    nodes, edges = graph(proto)
    return {f"{nodes[a].name} {'~>' if dashed else '->'} {nodes[b].name}" for a, b, dashed in edges}


def test_it_marks_what_rules_made_and_what_is_no_plain_need(meow):
    later = step("b", {"step": "a", "when": "a.ok"}, gate={"type": "human"})
    proto = meow({"steps": [step("a", expand="twice"), later]})
    assert [(x.name, x.derived, x.gated, x.group) for x in graph(proto).nodes] == [
        ("a.one", True, False, "a"), ("a.two", True, False, "a"), ("b", False, True, None),
    ]  # fmt: skip
    assert arrows(proto) == {"a.one -> a.two", "a.two ~> b"}


def test_children_come_between_what_their_parent_needs_and_what_needs_it(meow):
    parent = step("p", "a", children=[*chain("x", "y"), step("w", "b")])
    proto = meow({"steps": [step("a"), step("b"), parent, step("z", "p")]})
    assert arrows(proto) == {"a -> x", "x -> y", "y ~> p", "a -> w", "b -> w", "w ~> p", "p -> z"}


def test_what_a_parent_needs_reaches_its_first_grandchildren(meow):
    inner = step("q", children=[step("x")])
    parent = step("p", {"step": "a", "when": "a.ok"}, children=[inner, step("y", "a")])
    proto = meow({"steps": [step("a"), parent]})
    assert arrows(proto) == {"a ~> x", "x ~> q", "q ~> p", "a -> y", "y ~> p"}


def test_a_child_that_needs_a_sibling_on_a_condition_may_still_come_first(meow):
    children = [step("x"), step("y", {"step": "x", "when": "env.CI"})]
    proto = meow({"steps": [step("a"), step("p", "a", children=children)]})
    assert arrows(proto) == {"a -> x", "a -> y", "x ~> y", "x ~> p", "y ~> p"}


def test_many_needs_and_many_children_meet_where_the_parent_starts(meow):
    earlier, children = [f"a{n}" for n in range(40)], [step(f"c{n}") for n in range(50)]
    nodes, edges = graph(
        meow({"steps": [*map(step, earlier), step("p", *earlier, children=children)]})
    )
    start = len(nodes) - 1
    assert (nodes[start].name, len(edges)) == ("p", 40 + 50 + 50)
    assert [a for a, b, _ in edges if b == start] == list(range(40))
    assert [b for a, b, _ in edges if a == start] == list(range(41, 91))
