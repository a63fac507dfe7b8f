import copy

import pytest

from sitegen.errors import Refusal
from sitegen.molecules import loops
from sitegen.molecules.run import Run
from sitegen.molecules.standing import Standing
from sitegen.molecules.storage import format as file_format
from sitegen.molecules.world import World
from tests.molecules.support import do, ready, why

GATED = """
    steps:
      - id: group
        children: [{id: one, children: [{id: deep}]}, {id: two}]
      - id: scan
      - {id: ship, needs: [scan]}
    compose: [{gate: {before: ship, condition: "%s"}}]
"""
REVIEW = """
    steps: [{id: fix}, {id: review, needs: [fix]}, {id: ship, needs: [review]}]
    compose: [{loop: {body: [fix, review], until: output.ok, max: 2, %s}}]
"""


def test_a_step_is_ready_once_all_its_needs_are_complete(start):
    run = start("steps: [{id: a}, {id: b}, {id: c, needs: [a, b]}]")
    assert ready(run) == ["a", "b"]
    assert why(do(run, "a"), "c") == "needs 'b'"
    assert ready(do(run, "b")) == ["c"]
    assert not run.is_finished()
    assert do(run, "c").is_finished()


def test_a_run_never_changes_the_molecule_that_it_started_from(start):
    molecule = start(REVIEW % "").molecule()
    before = copy.deepcopy(file_format.write(molecule))
    assert do(Run(molecule, World()), "fix", "review", "fix").molecule().rounds == {"fix": 2}
    assert file_format.write(molecule) == before


@pytest.mark.parametrize(
    ("step", "cause"),
    [("c", "'c' is not ready: needs 'b'"), ("a", "already complete"), ("z", "has no step 'z'")],
)
def test_a_refused_step_changes_nothing(start, step, cause):
    run = do(start("steps: [{id: a}, {id: b}, {id: c, needs: [b]}]"), "a")
    before = run.molecule()
    with pytest.raises(Refusal, match=cause):
        run.complete(step)
    assert run.molecule() == before


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("scan.status == 'complete'", True),
        ("step.status == 'complete'", False),
        ("scan.output.passed", True),
        ("scan.passed != true", False),
        ("scan.output.absent", False),
        ("scan.output.absent == null", True),
        ("scan.output.errors.count == 2", True),
        ("scan.output.score >= 0.9", False),
        ("scan.output.score < 0.9", True),
        ("scan.output.level == low", True),
        ("steps.complete >= 3", True),
        ("steps.complete > 3", False),
        ("steps.open == 3", True),
        ("children(group).all(status == 'complete')", False),
        ("children(one).all(status == 'complete')", True),
        ("children(group).any(status == 'complete')", True),
        ("children(group).any(output.x)", False),
        ("children(group).count(status == 'complete') == 1", True),
        ("descendants(group).count(status == 'complete') == 2", True),
        ("file.exists('go.mod')", True),
        ("file.exists('go.sum')", False),
        ("env.CI == 'true'", True),
        ("env.UNSET == 'true'", False),
        ("env.UNSET != 'true'", True),
    ],
)
def test_a_gate_evaluates_every_form_of_condition(start, condition, holds):
    world = World({"CI": "true"}, lambda path: None if path == "go.mod" else "absent")
    run = do(start(GATED % condition, world=world), "deep", "two")
    run.complete("scan", {"passed": True, "errors": [1, 2], "score": 0.5, "level": "low"})
    assert ("ship" in ready(run)) is holds


def test_a_gate_on_the_whole_keeps_it_from_finishing(start):
    text = "steps: [{id: a}]\ncompose: [{gate: {condition: a.output.ok, message: Say ok}}]"
    standing = Standing.of(do(start(text), "a"))
    assert standing.status == "blocked"
    assert standing.closing[0].reason == "waits for a.output.ok (a.output.ok is not set): Say ok"
    (run := start(text)).complete("a", {"ok": True})
    assert run.is_finished()


@pytest.mark.parametrize(("risky", "expected"), [(True, ["audit"]), (False, ["audit", "ship"])])
def test_a_conditional_need_holds_only_while_its_condition_is_true(start, risky, expected):
    run = start("""
        steps:
          - id: plan
          - {id: audit, needs: [plan]}
          - {id: ship, needs: [plan, {step: audit, when: plan.output.risky}]}
    """)
    run.complete("plan", {"risky": risky})
    assert ready(run) == expected
    assert ready(do(run, "audit")) == ["ship"]


def test_children_start_with_their_parent_which_completes_after_them(start):
    run = start("""
        steps:
          - id: first
          - {id: epic, needs: [first], children: [{id: a}, {id: b, children: [{id: c}]}]}
          - {id: last, needs: [epic]}
    """)
    assert why(run, "c") == "waits for its parent 'epic' to start"
    assert ready(do(run, "first")) == ["a", "c"]
    assert ready(do(run, "a", "c")) == ["b"]
    assert ready(do(run, "b")) == ["epic"]
    assert ready(do(run, "epic")) == ["last"]


def test_children_wait_for_each_kind_of_need_that_their_parent_has(start):
    run = start("""
        steps:
          - id: plain
          - id: fix
          - {id: review, needs: [fix]}
          - id: maybe
          - id: epic
            needs: [plain, fix, {step: maybe, when: plain.big}]
            children: [{id: child}]
        compose: [{loop: {body: [fix, review], until: review.ok, max: 2}}]
    """)
    for step, output in (("plain", {"big": True}), ("fix", None), ("maybe", None)):
        run.complete(step, output)
        assert "child" not in ready(run)
    run.complete("review", {"ok": True})
    assert ready(run) == ["child"]


def test_a_beads_gate_waits_until_the_caller_opens_it(start):
    run = start("steps: [{id: a, gate: {type: timer, timeout: 5m}, children: [{id: b}]}, {id: c}]")
    assert ready(run) == ["c"]
    assert "waits for its gate to be opened (timer timeout=5m)" in why(run, "a")
    with pytest.raises(Refusal, match="no gate to open"):
        run.open("c")
    run.open("a")
    assert ready(run) == ["b", "c"]
    with pytest.raises(Refusal, match="already open"):
        run.open("a")


def test_a_loop_repeats_its_whole_body_until_its_condition_holds(start):
    run = do(start(REVIEW % ""), "fix")
    assert [event.kind for event in run.complete("review", {"ok": False})] == ["done", "repeated"]
    assert ready(run) == ["fix"]
    events = do(run, "fix").complete("review", {"ok": True})
    assert [(event.kind, event.round) for event in events] == [("done", 2)]
    assert ready(run) == ["ship"]


@pytest.mark.parametrize(
    ("on_max", "expected"), [("", []), ("on-max: fail", []), ("on-max: continue", ["ship"])]
)
def test_on_max_decides_what_follows_the_last_round(start, on_max, expected):
    run = do(start(REVIEW % on_max), "fix", "review", "fix")
    assert [event.kind for event in run.complete("review")] == ["done", "exhausted"]
    assert ready(run) == expected


def test_only_a_loop_that_escalates_can_be_let_through(start):
    rounds = ["fix", "review"] * 2
    with pytest.raises(Refusal, match="has failed"):
        do(start(REVIEW % ""), *rounds).open("review")
    run = do(start(REVIEW % "on-max: escalate"), *rounds)
    assert ready(run) == []
    run.open("review")
    assert ready(run) == ["ship"]


def test_what_lies_within_a_loop_goes_round_and_what_lies_outside_waits(start):
    run = start("""
        steps:
          - {id: fix, children: [{id: edit}], gate: {type: human}}
          - {id: review, needs: [fix]}
          - {id: notify, needs: [fix]}
        compose:
          - loop: {body: [fix, review], until: review.output.ok, max: 5}
          - advice: {target: review, before: lint}
    """)
    for verdict in (False, True):
        assert ready(run) == []
        run.open("fix")
        assert ready(do(run, "edit", "fix")) == ["review-lint"]
        assert why(run, "notify") == "needs 'fix', whose loop has not ended"
        do(run, "review-lint").complete("review", {"ok": verdict})
    assert ready(run) == ["notify"]


def test_an_inner_loop_gets_all_its_rounds_again_in_each_outer_round(start):
    run = start("""
        steps: [{id: outer, children: [{id: inner}]}]
        compose:
          - loop: {step: inner, until: output.ok, max: 2}
          - loop: {step: outer, until: output.ok, max: 2}
    """)
    for verdict in (False, True):
        do(run, "inner").complete("inner", {"ok": True})
        run.complete("outer", {"ok": verdict})
    assert run.is_finished()


def test_loops_that_span_too_much_are_refused(start, monkeypatch):
    monkeypatch.setattr(loops, "SPANNED", 1)
    with pytest.raises(Refusal, match="loops span more than 1 steps"):
        start(REVIEW % "")
