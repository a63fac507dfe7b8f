import pytest

from tests.formulas.support import chain, found, step

ABC = chain("a", "b", "c")
X, Y = step("x"), step("y")
OTHERS = {
    "base": {"steps": ABC, "compose": {"expand": [{"target": "c", "with": "twice"}]}},
    "left": {"extends": ["base"]},
    "gated": {"type": "expansion", "template": [step("{target}.x", gate={"type": "human"})]},
    "leading": {"type": "expansion", "template": chain("{target}", "{target}.x")},
    "same": {"type": "expansion", "template": [step("{target}")]},
}


def advised(target, side, id_="{step.id}-x", steps=ABC):
    return {"steps": steps, "advice": [{"target": target, side: step(id_)}]}


def composed(steps=ABC, **rules):
    return {"steps": steps, "compose": {kind: [rule] for kind, rule in rules.items()}}


def middle(**keys):
    return {"steps": [step("a"), step("b", "a", **keys), step("c", "b")]}


def variable(**keys):
    return {"vars": {"v": keys}, "steps": [step("a", description="{{v}}")]}


V = {"vars": {"v": {"default": "1"}}}


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        (advised("c", "before"), "starts the advice before 'c' at once"),
        (advised("a", "after"), "nothing wait for the advice after 'a'"),
        (advised("c", "after", "x"), "bare id 'x'"),
        (advised("main.c", "after"), "finds no step by 'main.c'"),
        (V | advised("a", "after", steps=[step("a", condition="{{v}}")]), "keeps the advice"),
        ({"extends": ["base"], "phase": "vapor"}, "drops 'phase'"),
        (
            {
                "extends": ["base"],
                **composed([X], branch={"from": "a", "steps": ["x"], "join": "b"}),
            },
            "both a parent and its child",
        ),
        ({"extends": ["left", "base"]}, "extends 'base' by two ways"),
        (composed(expand={"target": "b", "with": "halves"}), "only for the template's last step"),
        ({"steps": [step("a", labels=["l"], expand="twice")]}, "loses the gate, labels"),
        (composed(expand={"target": "b", "with": "gated"}), "loses 'gate' in a template"),
        (middle(expand="twice"), "no longer there"),
        ({"steps": [X, step("l", "x", loop={"count": 2, "body": [Y]})]}, "drops the needs"),
        ({"steps": [step("l", loop={"count": 2, "body": [X, Y]})]}, "first and last steps only"),
        (
            V | {"steps": [step("l", loop={"range": "1..{v}", "body": [X]})]},
            "variable in the range",
        ),
        (composed(map={"select": "*", "with": "twice"}), "differently on each run"),
        (composed(gate={"before": "b", "condition": "a.ok"}), "blocks nothing"),
        (V | middle(condition="{{v}}"), "start at once"),
        (middle(waits_for="all-children"), "fails to pour 'b'"),
        ({"steps": [step("a", waits_for="any-children")]}, "no step whose children"),
        (V | middle(metadata={"k": "{{v}}"}), "does not fill a variable in 'metadata'"),
        ({"steps": [step("a", blocks=["x"]), X]}, "'blocks'"),
        ({"steps": [X, Y], "sequence": ["x", "y"]}, "'sequence'"),
        ({"steps": [{"step": "a", "title": "A"}]}, "'step' for 'id'"),
        ({"steps": [X, step("a", {"step": "x", "when": "x.ok"})]}, "'when'"),
        ({"extends": "base"}, "one value for the list 'extends'"),
        ({"vars": {"v": "1"}}, "bare default"),
        (variable(default=1), "not text"),
        (variable(required=False), "demands 'v'"),
        (variable(required=True, default="1"), "both required and with a default"),
        ({"steps": [{"id": "a"}, {"id": "b"}]}, "'a' has no title (and 1 more like it)"),
        ({"type": "patrol"}, "the type 'patrol'"),
        (
            V | {"type": "expansion", "template": [step("{target}.x", notes="{{v}}")]},
            "inner braces",
        ),
    ],
)
def test_each_difference_is_one_warning(beads, formula, words):
    (diagnostic,) = beads(formula, **OTHERS).diagnostics
    assert (diagnostic.severity, diagnostic.code) == ("warning", "beads-differs")
    assert words in diagnostic.message


@pytest.mark.parametrize(
    "formula",
    [
        advised("a", "before"),
        advised("c", "after"),
        composed(expand={"target": "b", "with": "twice"}),
        composed(expand={"target": "c", "with": "halves"}),
        composed([X, Y], map={"select": "*", "with": "twice"}),
        middle(expand="same"),
        {"steps": [X, step("a", waits_for="children-of(x)")]},
        {"steps": [step("l", loop={"count": 2, "body": chain("x", "y")})]},
        V | {"steps": [X, step("a", "x", condition="{{v}}")]},
        V | {"steps": [X, step("a", "x", condition="{{v}}"), step("b", "a", "x")]},
        {
            "steps": [
                step("l", loop={"count": 2, "body": [step("m", loop={"count": 2, "body": [X]})]})
            ]
        },
        {"vars": {"unused": {"required": False}}},
        {"extends": ["left"]},
        {"contract": "graph.v2", "steps": [{"id": "a"}]},
        {"type": "convoy", "legs": [{"id": "a"}]},
    ],
)
def test_what_bd_gets_right_or_never_runs_is_not_flagged(beads, formula):
    assert found(beads(formula, **OTHERS)) == []


def test_a_map_that_matches_a_parent_is_flagged(beads):
    proto = beads(composed([step("p", children=[X])], map={"select": "*", "with": "twice"}))
    assert [x.message for x in proto.diagnostics] == [
        "bd's map also replaces 'p', and loses its children"
    ]


def test_a_template_that_needs_the_id_of_its_target_is_flagged_unless_inline(beads):
    (diagnostic,) = beads(composed(expand={"target": "c", "with": "leading"}), **OTHERS).diagnostics
    assert "moves the template's own needs on 'c'" in diagnostic.message
    assert found(beads({"steps": [step("a", expand="leading")]}, **OTHERS)) == []


def test_a_rule_in_error_is_not_compared_with_bd(beads):
    proto = beads(composed(gate={"before": "nowhere", "condition": "a.ok"}))
    assert found(proto) == [("unknown-step", "compose.gate[0].before")]
