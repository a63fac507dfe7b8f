import pytest

from tests.formulas.support import by_id, found, needs, step


def test_every_spelling_of_a_need_orders_steps(meow):
    steps = [
        {"step": "a", "blocks": "b"},
        {"id": "b"},
        {"id": "c", "depends-on": "b"},
        {"id": "d", "needs": [{"step": "c", "when": "b.ok"}], "depends_on": ["a"]},
        {"id": "e"},
    ]
    proto = meow({"steps": steps, "sequence": ["d", "e"]})
    assert needs(proto) == {"a": [], "b": ["a"], "c": ["b"], "d": ["a", "c"], "e": ["d"]}
    assert [(x.step, x.when.steps) for x in by_id(proto)["d"].conditional_needs] == [("c", ("b",))]
    assert (by_id(proto)["a"].title, found(proto)) == ("a", [])


def test_children_flatten_after_their_parent(meow):
    proto = meow({"steps": [step("a", children=[step("b", children=[step("c")])]), step("d")]})
    assert [(x.id, x.parent) for x in proto.steps] == [
        ("a", None), ("b", "a"), ("c", "b"), ("d", None),
    ]  # fmt: skip


def test_one_mistake_hides_no_other_and_causes_none(meow):
    steps = [
        {"id": "a", "title": 3, "needs": ["nowhere", 4]},
        {"name": "lost", "children": [{"id": "inner"}]},
        {"id": "b", "needs": ["a", "lost", "inner"]},
    ]
    proto = meow({"steps": steps})
    assert sorted(found(proto)) == [
        ("invalid-value", "steps[0].needs[1]"),
        ("invalid-value", "steps[0].title"),
        ("missing-key", "steps[1].id"),
        ("unknown-key", "steps[1].name"),
        ("unknown-step", "steps[0].needs[0]"),
    ]
    assert needs(proto) == {"a": [], "b": ["a"]}


@pytest.mark.parametrize(
    ("keys", "code", "path"),
    [
        ({"step": "again"}, "invalid-value", "step"),
        ({"condition": "{{a}} && {{b}}"}, "invalid-condition", "condition"),
        ({"condition": "b.status == 'complete'"}, "invalid-condition", "condition"),
        ({"waits-for": "everyone"}, "invalid-value", "waits-for"),
        ({"waits_for": "children-of(nobody)"}, "unknown-step", "waits_for"),
        ({"on-complete": {"for-each": "output.x"}}, "missing-key", "on-complete.bond"),
        (
            {"on_complete": {"for_each": "x", "bond": "main"}},
            "invalid-value",
            "on_complete.for_each",
        ),
        ({"needs": "a"}, "dependency-cycle", "needs"),
        ({"blocks": ["z"]}, "unknown-step", "blocks[0]"),
        ({"retry": {"max_atempts": 2}}, "unknown-key", "retry.max_atempts"),
        ({"skills": {"deep": {"deeper": 1}}}, "unknown-key", "skills"),
        ({"gate": {"type": "human", "condition": "x"}}, "unknown-key", "gate.condition"),
        ({"loop": {"count": 0, "body": [{"id": "x"}]}}, "invalid-value", "loop.count"),
        ({"loop": {"count": 2, "body": []}}, "invalid-value", "loop.body"),
        ({"loop": {"count": 2, "range": "1..2", "body": [{"id": "x"}]}}, "invalid-value", "loop"),
        ({"loop": {"body": [{"id": "x"}]}}, "missing-key", "loop"),
        ({"loop": {"until": "x.ok", "body": [{"id": "x"}]}}, "unbounded-loop", "loop.until"),
    ],
)
def test_a_mistake_in_a_step_is_reported_at_its_key_as_spelt(meow, keys, code, path):
    assert found(meow({"steps": [{"id": "a", **keys}]})) == [(code, f"steps[0].{path}")]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ({"type": "expansion"}, ("missing-key", "template")),
        ({"type": "aspect", "advice": []}, ("invalid-value", "advice")),
        ({"type": "expansoin", "template": [{"id": "{target}.a"}]}, ("invalid-value", "type")),
        ({"template": [{"id": "a"}]}, ("unknown-key", "template")),
        ({"vars": {"v": {"pattern": "(?=a)"}}}, ("invalid-value", "vars.v.pattern")),
        ({"vars": {"v": ["a"]}}, ("invalid-value", "vars.v")),
        (
            {"vars": {"v": {"pattern": "^a", "default": "ba"}}},
            ("invalid-default", "vars.v.default"),
        ),
        ({"compose": [{"expnad": {}}]}, ("unknown-key", "compose[0].expnad")),
        ({"compose": [{"advice": {"before": "x"}}]}, ("missing-key", "compose[0].advice.target")),
        ({"compose": [{"advice": {"target": "*"}}]}, ("missing-key", "compose[0].advice")),
        ({"compose": [{"insert": {"step": "x"}}]}, ("missing-key", "compose[0].insert")),
        (
            {"compose": [{"map": {"select": "glb(a)", "with": "twice"}}]},
            ("invalid-value", "compose[0].map.select"),
        ),
    ],
)
def test_a_mistake_in_a_formula_is_reported_once(meow, formula, expected):
    assert found(meow(formula)) == [expected]


def test_variables_are_text_and_their_own_name_means_required(meow):
    variables = meow({"vars": {"n": 4, "on": True, "x": "{{x}}", "y": {"default": ""}}}).vars
    assert {name: (x.default, x.required) for name, x in variables.items()} == {
        "n": ("4", False), "on": ("true", False), "x": (None, True), "y": ("", False),
    }  # fmt: skip


def test_a_pattern_that_would_backtrack_for_ever_is_answered(meow):
    proto = meow({"vars": {"v": {"pattern": "^(a+)+$", "default": "a" * 5000 + "!"}}})
    assert found(proto) == [("invalid-default", "vars.v.default")]


def test_other_tools_keys_and_those_of_the_settings_are_kept(shelve):
    text = """\
        formula: f
        squash: {trigger: on_complete}
        team: core
        steps: [{id: a, labels: one, notes: n, team: web, title: "{{today}}"}]
    """
    files = {"f.formula.yaml": text}
    proto = shelve(files, extra_keys=["team"], extra_variables=["today"]).cook("f.formula.yaml")
    assert proto.extras == {"squash": {"trigger": "on_complete"}, "team": "core"}
    assert proto.steps[0].extras == {"labels": ["one"], "notes": "n", "team": "web"}
    assert (found(proto), proto.undeclared) == ([], ("today",))


def test_a_convoy_has_legs_a_synthesis_and_inputs(beads):
    legs = [step("a", focus="{{topic}}"), step("b")]
    inputs = {"topic": {"required_unless": ["url"]}}
    synthesis = {"depends_on": ["a", "b"]}
    proto = beads({"type": "convoy", "inputs": inputs, "legs": legs, "synthesis": synthesis})
    assert needs(proto) == {"a": [], "b": [], "synthesis": ["a", "b"]}
    assert (proto.vars["topic"].required_unless, found(proto)) == (("url",), [])


def test_only_gas_city_may_use_its_own_variables_undeclared(shelve):
    text = 'formula = "f"\nsteps = [{id = "a", title = "{{issue}} {{convoy_id}}"}]'
    library = shelve({"formulas/f.toml": text, "f.formula.toml": text})
    assert found(library.cook("formulas/f.toml")) == []
    assert found(library.cook("f.formula.toml")) == [("undeclared-variable", "steps[0].title")] * 2


def test_a_description_file_is_read_from_the_formulas_folder_and_confined(shelve, tmp_path):
    (tmp_path.parent / "secret.md").write_text("secret")
    text = """\
        formula: f
        steps:
          - {id: a, description_file: ../text/a.md}
          - {id: b, description_file: ../../secret.md, description: kept}
          - {id: c, description_file: missing.md}
    """
    library = shelve({"pack/f.formula.yaml": text, "text/a.md": b"\xef\xbb\xbfone\r\ntwo"})
    proto = library.cook("pack/f.formula.yaml")
    assert [each.description for each in proto.steps] == ["one\ntwo", "kept", ""]
    assert [code for code, _ in found(proto)] == ["unresolved-reference"] * 2
    assert library.files_read("pack/f.formula.yaml")[1:] == ("text/a.md", "pack/missing.md")


def test_a_rule_whose_keys_are_not_indented_under_it_is_an_error(shelve):
    text = "formula: m\nsteps: [{id: a}]\ncompose:\n- gate:\n  before: a\n  condition: env.CI\n"
    proto = shelve({"m.formula.yaml": text}).cook("m.formula.yaml")
    assert found(proto)[0] == ("invalid-value", "compose[0].gate")


def test_a_number_in_yaml_is_the_text_that_was_written(shelve):
    text = "formula: m\nvars:\n  7: 007\n  v3: {enum: [3.9, 3.10], default: 3.10}\n  big: 1e3\n"
    proto = shelve({"m.formula.yaml": text}).cook("m.formula.yaml")
    assert [x.default for x in proto.vars.values()] == ["007", "3.10", "1000.0"]
    assert (proto.vars["v3"].enum, found(proto)) == (("3.9", "3.10"), [])


@pytest.mark.parametrize(
    ("compared", "value"),
    [("'a|b && c'", "a|b && c"), ("R&D", "R&D"), ("a and {{v}} == b", None), ("{{v}}", None)],
)
def test_a_step_s_condition_compares_with_one_fixed_value(meow, compared, value):
    proto = meow({"vars": {"v": "x"}, "steps": [step("a", condition="{{v}} == " + compared)]})
    assert [x.value for x in proto.steps[0].conditions] == ([value] if value else [])
    assert found(proto) == ([] if value else [("invalid-condition", "steps[0].condition")])
