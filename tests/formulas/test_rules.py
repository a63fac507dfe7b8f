import pytest

from tests.formulas.support import by_id, chain, found, gated, needs, step


def rules(steps, *compose):
    return {"steps": steps, "compose": list(compose)}


def expand(target, template="twice", **keys):
    return {"expand": {"target": target, "with": template, **keys}}


def template(*steps, **keys):
    return {"type": "expansion", "template": list(steps), **keys}


def test_a_template_takes_the_needs_gates_parent_and_condition_of_its_target(meow):
    target = step("b", "a", condition="{{v}}", labels=["l"])
    steps = [step("p", children=[step("a"), target, step("c", "b")])]
    gate = {"gate": {"before": "b", "condition": "a.ok"}}
    proto = meow({"vars": {"v": "1"}, **rules(steps, gate, expand("b", "halves"))})
    assert needs(proto) == {
        "p": [], "a": [], "b.left": ["a"], "b.right": ["a"], "c": ["b.left", "b.right"],
    }  # fmt: skip
    assert gated(proto) == {"b.left": ["a.ok"], "b.right": ["a.ok"]}
    left = by_id(proto)["b.left"]
    assert (left.parent, left.conditions[0].text, left.extras) == ("p", "{{v}}", {"labels": ["l"]})


def test_a_conditional_need_stays_conditional_on_both_sides_of_an_expansion(meow):
    def when(id_):
        return {"step": id_, "when": "a.ok"}

    proto = meow(rules([step("a"), step("b", when("a")), step("c", when("b"))], expand("b")))
    conditional = {x.id: [need.step for need in x.conditional_needs] for x in proto.steps}
    assert conditional == {"a": [], "b.one": ["a"], "b.two": [], "c": ["b.two"]}


def test_children_of_a_template_are_neither_entries_nor_exits(meow):
    nest = template(step("{target}.p", children=[step("{target}.c")]))
    proto = meow(rules(chain("a", "b", "c"), expand("b", "nest")), nest=nest)
    assert needs(proto) == {"a": [], "b.p": ["a"], "b.c": [], "c": ["b.p"]}


def test_a_template_may_need_a_step_of_its_host_even_once_that_is_expanded(meow):
    later = template(step("{target}.x", "setup"))
    formula = rules([step("setup"), step("b")], expand("setup"), expand("b", "later"))
    assert needs(meow(formula, later=later))["b.x"] == ["setup.two"]
    proto = meow(rules([step("b")], expand("b", "later")), later=later)
    assert found(proto) == [("unknown-step", "compose[0].expand.with")]


def test_placeholders_are_filled_once_and_variables_are_left_for_pour(beads):
    text = "{target.description}|{tool}|{speed}|{{target}}|{other}"
    timed = template(step("{target}.x", description=text), vars={"speed": {"default": "slow"}})
    steps = [step("a", description="{tool}", expand="timed", expand_vars={"tool": "saw"})]
    proto = beads({"steps": steps}, timed=timed)
    assert proto.steps[0].description == "{tool}|saw|slow|{{target}}|{other}"
    assert proto.vars["speed"].default == "slow"


def test_a_step_knows_its_line_and_each_rule_that_it_came_through(shelve):
    host = """\
        formula: host
        steps:
          - id: a
        compose:
          - expand: {target: a, with: t}
          - loop: {count: 1, body: [a.x]}
    """
    inner = "formula: t\ntype: expansion\ntemplate:\n  - id: '{target}.x'"
    library = shelve({"host.formula.yaml": host, "t.formula.yaml": inner})
    origin = library.cook("host.formula.yaml").steps[0].origin
    assert (origin.file, origin.line, origin.group) == ("t.formula.yaml", 4, "a")
    assert [(x.rule, x.line, x.target) for x in origin.rules] == [
        ("expand", 5, "a"), ("loop", 6, "a.x"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("compose", "expected"),
    [
        ([expand("a"), expand("a")], ("unknown-step", "compose[1].expand.target")),
        ([expand("p")], ("invalid-value", "compose[0].expand.target")),
        ([{"insert": {"after": "a", "step": "c"}}], ("duplicate-id", "compose[0].insert")),
        ([{"loop": {"count": 2, "body": ["p", "c"]}}], ("duplicate-id", "compose[0].loop.body[1]")),
        (
            [expand("a"), {"loop": {"count": 2, "body": ["a"]}}],
            ("unknown-step", "compose[1].loop.body[0]"),
        ),
        ([{"map": {"select": "p", "with": "twice"}}], ("matches-nothing", "compose[0].map.select")),
        (
            [{"branch": {"from": "c", "steps": ["x"], "join": "p"}}],
            ("dependency-cycle", "compose[0].branch"),
        ),
        ([expand("a", "missing"), expand("a.one")], ("unknown-formula", "compose[0].expand.with")),
        (
            [{"aspect": "missing"}, {"gate": {"before": "a", "condition": "scan.ok"}}],
            ("unknown-formula", "compose[0].aspect"),
        ),
    ],
)  # fmt: skip
def test_a_rule_in_error_is_reported_and_causes_nothing_further(meow, compose, expected):
    assert found(meow(rules([step("a"), step("p", children=[step("c")])], *compose))) == [expected]


def test_depth_counts_the_expansions_of_every_rule(meow):
    maps = [{"map": {"select": "*", "with": "twice"}}] * 6
    proto = meow(rules([step("a")], *maps))
    assert (len(proto.steps), found(proto)) == (32, [("expansion-too-deep", "compose[5].map")])
    assert (
        len(meow({**rules([step("a")], *maps), "cooking": {"max_expansion_depth": 6}}).steps) == 64
    )


def test_the_advices_of_an_aspect_form_one_chain_on_each_step(meow):
    advice = [
        {"before": "b1", "after": "a1", "around": {"before": "b2", "after": "a2"}},
        {"target": "x", "before": "b3", "after": "a3"},
    ]
    aspect = {"type": "aspect", "pointcuts": ["x", "*.x", "glob('x*')"], "advice": advice}
    proto = meow(rules([step("x")], {"aspect": {"with": "wrap"}}), wrap=aspect)
    order = ["x-b1", "x-b2", "x-b3", "x", "x-a1", "x-a2", "x-a3"]
    assert needs(proto) == {id_: order[:at][-1:] for at, id_ in enumerate(order)}


def test_a_pointcut_replaces_the_aspects_own_and_narrows_a_target(meow):
    advice = [{"after": "any"}, {"target": "*1", "after": "first"}]
    aspect = {"type": "aspect", "pointcuts": ["b*"], "advice": advice}
    steps = [step("a1"), step("a2"), step("b1")]
    proto = meow(rules(steps, {"aspect": {"with": "wrap", "pointcut": "a*"}}), wrap=aspect)
    assert list(needs(proto)) == ["a1", "a1-any", "a1-first", "a2", "a2-any", "b1"]


def test_a_gate_in_an_advice_guards_what_comes_next_or_else_completion(meow):
    def gate(condition):
        return {"gate": {"condition": condition}}

    before, after = ["pre", gate("pre.ok")], [gate("output.ok"), "post", gate("post.ok")]
    proto = meow(
        rules(chain("a", "b"), {"advice": {"target": "*", "before": before, "after": after}})
    )
    reads = {x.id: [gate.condition.steps for gate in x.gates] for x in proto.steps if x.gates}
    assert reads == {
        "a": [("a-pre",)], "a-post": [("a",)], "b-pre": [("a-post",)],
        "b": [("b-pre",)], "b-post": [("b",)],
    }  # fmt: skip
    assert ([gate.condition.steps for gate in proto.gates], found(proto)) == ([("b-post",)], [])


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("a.*", ["a.one", "a.two"]),
        ("main.p", ["p"]),
        ("*.g", ["g"]),
        ("?", []),
        ("[pc]", []),
        ("step(p)", ["p"]),
        ({"glob": "*o"}, ["a.two"]),
        ("children(a)", ["a.one", "a.two"]),
        ("children(p)", ["c"]),
        ({"descendants": "p"}, ["c", "g"]),
        ("filter(priority >= 2)", ["c"]),
        ("filter(labels == slow)", ["g"]),
        ("filter(status != open)", []),
        (["p", "g", "main.g"], ["p", "g"]),
        ("*a" * 40 + "b", []),
    ],
)
def test_a_selector_matches(meow, selector, expected):
    nested = step("c", priority=2, children=[step("g", labels=["slow", "big"])])
    steps = [step("a"), step("p", priority=1, children=[nested]), step("a" * 200)]
    proto = meow(rules(steps, expand("a"), {"advice": {"target": selector, "before": "hit"}}))
    assert [x.id.removesuffix("-hit") for x in proto.steps if x.id.endswith("-hit")] == expected
    assert [code for code, _ in found(proto)] == ["matches-nothing"] * (not expected)


def test_only_a_meow_branch_creates_steps_and_drops_the_direct_need(meow, beads):
    branch = {"from": "a", "steps": ["x"], "join": "b"}
    assert needs(meow(rules(chain("a", "b"), {"branch": branch}))) == {
        "a": [], "x": ["a"], "b": ["x"],
    }  # fmt: skip
    compose = {"branch": [branch]}
    assert needs(beads({"steps": [*chain("a", "b"), step("x")], "compose": compose}))["b"] == [
        "a",
        "x",
    ]
    proto = beads({"steps": chain("a", "b"), "compose": compose})
    assert found(proto) == [("unknown-step", "compose.branch[0].steps[0]")]


def test_a_counted_loop_copies_children_and_keeps_gates_on_the_first_round(meow):
    steps = [step("a"), step("p", "a", children=chain("x", "y")), step("z", "p")]
    gate = {"gate": {"before": "p", "condition": "a.ok"}}
    proto = meow(rules(steps, gate, {"loop": {"count": 2, "body": ["p"]}}))
    assert needs(proto) == {
        "a": [], "p.iter1": ["a"], "x.iter1": [], "y.iter1": ["x.iter1"],
        "p.iter2": ["p.iter1"], "x.iter2": [], "y.iter2": ["x.iter2"], "z": ["p.iter2"],
    }  # fmt: skip
    assert (list(gated(proto)), by_id(proto)["y.iter2"].parent) == (["p.iter1"], "p.iter2")


def test_an_until_loop_passes_to_what_replaces_its_step(meow):
    loop = {"loop": {"step": "a", "until": "output.ok", "max": 3, "on-max": "escalate"}}
    first, second = meow(rules([step("a")], loop, expand("a"))).steps
    assert first.loop is second.loop
    assert (first.loop.body, first.loop.until.steps) == (("a.one", "a.two"), ("a.two",))
    assert (first.loop.max, first.loop.on_max) == (3, "escalate")


def test_beads_loops_nest_and_each_round_has_its_own_names(beads):
    inner = step("in", loop={"range": "1..{n}", "body": [step("x", "first")]})
    loop = {"range": "1..2", "var": "n", "body": [step("first"), {**inner, "needs": ["first"]}]}
    assert needs(beads({"steps": [step("out", loop=loop)]})) == {
        "out.iter1.first": [],
        "out.iter1.in.iter1.x": ["out.iter1.first"],
        "out.iter2.first": ["out.iter1.in.iter1.x"],
        "out.iter2.in.iter1.x": ["out.iter2.first"],
        "out.iter2.in.iter2.x": ["out.iter2.first", "out.iter2.in.iter1.x"],
    }


def test_beads_advises_a_loops_body_before_it_expands_it(beads):
    loop = {"count": 1, "body": [step("x", expand="twice")]}
    advice = [{"target": "*.x", "after": step("{step.id}-log")}]
    proto = beads({"steps": [step("l", loop=loop)], "advice": advice})
    assert needs(proto)["l.iter1.x-log"] == ["l.iter1.x.two"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2^3^0..7/2", ["2", "3"]),
        ("-7/2..-2^2", ["-4"]),
        ("{n}*2..(1+2)*2", ["6"]),
        ("10^9..10^9", ["1000000000"]),
        ("3..2", "invalid-value"),
        ("1..1/0", "invalid-value"),
        ("1..2^-1", "invalid-value"),
        ("1...3", "invalid-value"),
        ("1..{missing}", "invalid-value"),
        ("1..{{n}}", "invalid-value"),
        ("1..10^9+1", "limit-exceeded"),
        ("1..9^9^9", "limit-exceeded"),
        ("1.." + "(" * 5000, "limit-exceeded"),
    ],
)
def test_a_range_is_worked_out_or_refused(meow, text, expected):
    loop = {"range": text, "var": "i", "body": [{"id": "x", "title": "{i}"}]}
    proto = meow({"vars": {"n": "1+2"}, "steps": [step("l", loop=loop)]})
    if isinstance(expected, list):
        assert ([each.title for each in proto.steps], found(proto)) == (expected, [])
    else:
        assert found(proto) == [(expected, "steps[0].loop.range")]


@pytest.mark.parametrize(
    "steps",
    [
        [step("p", "c", children=[step("c")])],
        [step("p", children=[step("c", "p")])],
        [step("p", "x", children=[step("c")]), step("x", "c")],
    ],
)
def test_the_waits_of_parents_and_children_count_for_cycles(meow, steps):
    (diagnostic,) = meow({"steps": steps}).diagnostics
    assert diagnostic.code == "dependency-cycle"
    assert "'p'" in diagnostic.message
    assert "a parent completes after its children" in diagnostic.hint


@pytest.mark.parametrize(
    "rule",
    [{"advice": {"target": ["a", "b"], "after": "x"}}, {"map": {"select": "*", "with": "t"}}],
)
def test_a_rule_whose_id_is_taken_at_one_step_changes_none(meow, rule):
    proto = meow(rules(chain("a", "b", "b-x"), rule), t=template(step("{target}-x")))
    assert [code for code, _ in found(proto)] == ["duplicate-id"]
    assert needs(proto) == {"a": [], "b": ["a"], "b-x": ["b"]}


def test_a_map_may_reuse_an_id_that_it_has_freed(meow):
    proto = meow(rules(chain("a.one", "a"), {"map": {"select": "*", "with": "twice"}}))
    assert (list(needs(proto)), found(proto)) == (["a.one.one", "a.one.two", "a.one", "a.two"], [])


@pytest.mark.parametrize("parents", [["left", "right", "both"], ["both", "left", "right"]])
def test_a_parent_that_extends_two_others_settles_their_clash(meow, parents):
    own = {"steps": [step("a")]}
    proto = meow(
        {"extends": parents}, left=own, right=own, both={"extends": ["left", "right"], **own}
    )
    assert ([x.origin.file for x in proto.steps], found(proto)) == (["both.formula.yaml"], [])
