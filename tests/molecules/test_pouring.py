import pytest

from sitegen.errors import Refusal
from sitegen.molecules.world import World
from tests.molecules.support import do, ready, why

VARIABLES = """
    vars:
      name: {required: true, pattern: "^[a-z{}]+$"}
      tier: {default: low, enum: [low, high]}
      note: {description: Optional}
    steps: [{id: a, title: "{{name}}/{{tier}}/{{note}}/{{.go}}"}]
"""
OPTIONAL = """
    vars: {deep: "no"}
    steps:
      - id: a
      - {id: b, needs: [a], condition: "{{deep}}", children: [{id: b1}]}
      - {id: c, needs: [b], condition: "{{deep}} == yes"}
      - {id: d, needs: [c]}
      - {id: e, needs: [b1], condition: "!{{deep}}"}
    compose: [{gate: {before: d, condition: c.output.ok}}]
"""


def test_variables_are_filled_once_from_values_and_defaults(start):
    assert start(VARIABLES, {"name": "{{tier}}"}).step("a").title == "{{tier}}/low//{{.go}}"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "needs a value for 'name'"),
        ({"name": "x", "teir": "low"}, "has no variable 'teir'"),
        ({"name": "x", "tier": "top"}, "'top' of 'tier' is not 'low' or 'high'"),
        ({"name": "X"}, "does not match"),
    ],
)
def test_a_missing_unknown_or_invalid_variable_is_refused(start, given, cause):
    with pytest.raises(Refusal, match=cause):
        start(VARIABLES, given)


def test_an_undeclared_variable_must_be_given(start):
    text = "steps: [{id: a, title: '{{x}}'}]"
    with pytest.raises(Refusal, match="needs a value for 'x'"):
        start(text)
    assert start(text, {"x": "1"}).step("a").title == "1"


def test_a_convoys_input_may_stand_in_for_another(write, mol, sitegen):
    write({"catalogue/c.formula.toml": """
        formula = "c"
        type = "convoy"
        inputs = { pr = { required_unless = ["files"] }, files = { required_unless = ["pr"] } }
        legs = [{ id = "read", title = "Read" }]
    """})  # fmt: skip
    assert sitegen("mol", "pour", "c").exit_code == 1
    assert mol("pour", "c", "--var", "pr=7")["variables"] == {"pr": "7", "files": ""}


def test_a_condition_compares_with_a_filled_value(start):
    text = """
        vars: {want: {required: true}}
        steps: [{id: a}]
        compose: [{gate: {before: a, condition: "env.TIER == {{want}}"}}]
    """
    world = World({"TIER": "gold"})
    assert ready(start(text, {"want": "gold"}, world)) == ["a"]
    assert why(start(text, {"want": "tin"}, world), "a").endswith('== tin (env.TIER is "gold")')


def test_a_step_that_is_left_out_passes_on_its_needs_and_holds_no_gate(start):
    run = start(OPTIONAL)
    assert run.molecule().left_out == ("b", "b1", "c")
    assert ready(run) == ["a"]
    assert ready(do(run, "a")) == ["d", "e"]
    with pytest.raises(Refusal, match="left out by its condition"):
        run.complete("b")
    assert start(OPTIONAL, {"deep": "yes"}).molecule().left_out == ("e",)


def test_a_conditional_need_stays_conditional_when_it_is_passed_on(start):
    run = start("""
        vars: {deep: ""}
        steps:
          - id: a
          - {id: b, needs: [a], condition: "{{deep}}"}
          - {id: c, needs: [{step: b, when: env.STRICT}]}
    """)
    assert ready(run) == ["a", "c"]


def test_filling_obeys_the_limit_on_text(start):
    with pytest.raises(Refusal, match="more than 50,000,000 characters"):
        start("steps: [{id: a, description: '%s'}]" % ("{{x}}" * 600), {"x": "x" * 100_000})
