import pytest

from sitegen.errors import Refusal
from tests.molecules.support import do, ready, why

ARM = """
    vars: {who: {required: true}}
    steps: [{id: a, title: "{{who}}"}, {id: b, needs: [a]}]
"""


def fanning(then="needs: [find], waits_for: all-children", hook="", who="{item}", more=""):
    return (
        "steps:\n"
        f"- {{id: then, {then}}}\n"
        "- id: find\n"
        f"  on-complete: {{for-each: output.all, bond: arm, vars: {{who: '{who}'}}, {hook}}}\n"
        f"{more}"
    )


def test_each_item_fills_the_variables_of_its_arm(start):
    run = start(fanning(who="{index}:{item.user.name}:{item.n}"), arm=ARM)
    run.complete("find", {"all": [{"user": {"name": n}, "n": False} for n in ("x", "{{who}}")]})
    assert [run.step(step).title for step in ready(run)] == ["0:x:false", "1:{{who}}:false"]


def test_all_children_waits_for_every_arm_and_any_children_for_one(start):
    for rule, after_one in (("all-children", []), ("any-children", ["then"])):
        run = start(fanning(f"needs: [find], waits_for: {rule}"), arm=ARM)
        run.complete("find", {"all": ["x", "y"]})
        assert why(do(run, "find.1.a"), "then") == f"waits for {rule} (0 of 2 children finished)"
        assert ready(do(run, "find.1.b")) == [*after_one, "find.2.a"]


@pytest.mark.parametrize(
    "text",
    [
        fanning("waits_for: children-of(find)"),
        fanning(
            "title: Then",
            more="compose: [{gate: {before: then,"
            " condition: \"children(find).all(status == 'complete')\"}}]",
        ),
    ],
)
def test_waiting_for_children_also_waits_for_the_fan_out_itself(start, text):
    run = start(text, arm=ARM)
    assert ready(run) == ["find"]
    run.complete("find", {"all": ["x"]})
    assert ready(do(run, "find.1.a")) == ["find.1.b"]
    assert ready(do(run, "find.1.b")) == ["then"]


def test_an_empty_list_bonds_nothing_and_holds_nothing(start):
    run = start(fanning("needs: [find], waits_for: any-children"), arm=ARM)
    run.complete("find", {"all": []})
    assert ready(run) == ["then"]


def test_a_plain_need_does_not_wait_for_the_arms_but_finishing_does(start):
    run = start(fanning("needs: [find]"), arm=ARM)
    run.complete("find", {"all": ["x"]})
    assert not do(run, "then", "find.1.a").is_finished()
    assert do(run, "find.1.b").is_finished()


def test_sequential_arms_run_one_after_another(start):
    run = start(fanning(hook="sequential: true"), arm=ARM)
    run.complete("find", {"all": ["x", "y"]})
    assert ready(run) == ["find.1.a"]
    assert ready(do(run, "find.1.a", "find.1.b")) == ["find.2.a"]


def test_an_arm_has_its_own_loops_and_closing_gates(start):
    rules = """
    compose:
      - loop: {step: a, until: output.ok, max: 2}
      - gate: {condition: b.output.ok}
    """
    run = start(fanning("needs: [find], waits_for: any-children"), arm=ARM + rules)
    run.complete("find", {"all": ["x", "y"]})
    for arm, verdict in (("find.1", False), ("find.2", True)):
        assert "then" not in ready(run)
        do(run, f"{arm}.a").complete(f"{arm}.a", {"ok": True})
        run.complete(f"{arm}.b", {"ok": verdict})
    assert not do(run, "then").is_finished()


def test_the_bonded_formula_may_be_named_by_a_variable(start):
    run = start(fanning().replace("bond: arm", "bond: '{{kind}}'"), {"kind": "arm"}, arm=ARM)
    run.complete("find", {"all": ["x"]})
    assert ready(run) == ["find.1.a"]


@pytest.mark.parametrize(
    ("text", "output", "cause"),
    [
        (fanning(), {"all": "x"}, "needs a list at 'output.all', and it is \"x\""),
        (fanning(), None, "needs a list at 'output.all', and the output has none"),
        (fanning(who="{item.n}"), {"all": [{"n": 1}, {}]}, "item 1 .* no value for '{item.n}'"),
        (fanning().replace("who:", "whom:"), {"all": [1]}, "'arm' has no variable 'whom'"),
        (fanning().replace("bond: arm", "bond: leg"), {"all": [1]}, "no formula has that name"),
        (fanning(), {"all": [1] * 50_000}, "more than 100,000 steps"),
    ],
)
def test_a_fan_out_that_cannot_happen_is_refused_whole(start, text, output, cause):
    run = start(text, arm=ARM)
    before = run.molecule()
    with pytest.raises(Refusal, match=cause):
        run.complete("find", output)
    assert run.molecule() == before


def test_arms_bond_arms_as_deep_as_the_formula_allows_and_all_are_waited_for(start):
    run = start(
        fanning(more="cooking: {max_expansion_depth: 2}"),
        arm="""
            vars: {who: ""}
            steps: [{id: dig, on-complete: {for-each: output.all, bond: arm}}]
        """,
    )
    for step in ("find", "find.1.dig"):
        run.complete(step, {"all": [1]})
    deepest = "find.1.dig.1.dig"
    assert ready(run) == [deepest]
    with pytest.raises(Refusal, match="would nest more than 2 deep"):
        run.complete(deepest, {"all": [1]})
    run.complete(deepest, {"all": []})
    assert ready(run) == ["then"]


def test_a_formula_is_not_poured_if_one_that_it_bonds_has_errors(start):
    with pytest.raises(Refusal, match="'arm' has 1 error"):
        start(fanning(), arm="steps: [{id: a, needs: [nothing]}]")
