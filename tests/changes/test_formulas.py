import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.changes.orderings import lost_orderings
from sitegen.formulas.proto import Origin, Step
from sitegen.graphs.algorithms import reachable
from tests.gate.repository import commit

FILE = "ship.formula.yaml"
SHIP = """\
formula: ship
vars:
  change: { required: true }
  team: { default: core }
steps:
  - { id: design, title: "Design {{change}} with {{team}}" }
  - { id: build, needs: [design] }
  - { id: review, needs: [build] }
  - { id: release, needs: [review, build] }
compose:
  - gate: { before: release, condition: "review.output.approved == true" }
"""
CHILD = "formula: child\nextends: ship\n"
TWICE = """\
formula: twice
type: expansion
template:
  - { id: "{target}.draft" }
  - { id: "{target}.polish", needs: ["{target}.draft"] }
"""


def edited(old, new):
    assert old in SHIP
    return {FILE: SHIP.replace(old, new)}


def breaking(changes):
    return [change for change in changes if change.endswith("!")]


def test_another_way_to_write_the_same_graph_is_no_change(diff):
    text = SHIP.replace("{ id: build, needs: [design] }", "{ step: build, depends_on: design }")
    text = text.replace("[review, build]", "[build, review]").replace(
        ".output.approved == ", ".approved=="
    )
    assert diff({FILE: SHIP}, {FILE: f"# Moved down a line\n{text}"}) == []


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("build", "make", "step-removed"),
        ("build, needs: [design]", "build", "ordering-removed"),
        ("[design]", "[{ step: design, when: design.output.big }]", "ordering-removed"),
        ("== true", "!= null", "gate-removed"),
        ("before: release, ", "", "gate-removed"),
        ("{ default: core }", "{ required: true }", "variable-required"),
        ("vars:", "vars:\n  more: { required: true }", "variable-required"),
        ("with {{team}}", "for {{undeclared}}", "variable-required"),
        ("formula: ship", "formula: send", "id-changed"),
        ("[design]", "[nothing]", "entry-broken"),
    ],
)
def test_what_a_formula_may_not_lose_or_demand(diff, old, new, code):
    assert breaking(diff({FILE: SHIP}, edited(old, new))) == [f"{FILE}: {code}!"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("[review, build]", "[review]", "step-changed"),
        (
            "build, needs: [design] }",
            "build, needs: plan }\n  - { id: plan, needs: design }",
            "step-added",
        ),
        ("Design {{", "Plan {{", "step-changed"),
        ("{ required: true }", "{ default: it }", "variable-changed"),
        (
            "compose:",
            "compose:\n  - gate: { before: build, condition: design.output.ok }",
            "gate-added",
        ),
    ],
)
def test_other_changes_are_shown_and_break_nothing(diff, old, new, code):
    changes = diff({FILE: SHIP}, edited(old, new))
    assert f"{FILE}: {code}" in changes
    assert breaking(changes) == []


GUARDED = """\
formula: ship
vars: { fast: { default: "no" }, scanning: { default: "yes" } }
steps:
  - { id: build, on-complete: { for-each: output.parts, bond: ship } }
  - { id: scan, needs: build, condition: "{{scanning}}" }
  - { id: sample }
  - { id: review, needs: [scan, { step: sample, when: build.big }] }
  - { id: release, needs: review, gate: { type: human } }
compose:
  - advice: { target: build, after: [lint] }
  - gate: { before: release, condition: lint.ok }
  - loop: { step: review, until: review.approved, max: 3 }
  - gate: { condition: release.ok }
"""


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("id: review,", 'id: review, condition: "!{{fast}}",', "step-left-out"),
        ("build.big", "build.huge", "ordering-removed"),
        ('default: "yes"', 'default: "no"', "step-left-out"),
        ("  - loop", "  # loop", "gate-removed"),
        ("review.approved", "review.seen", "gate-removed"),
        ("max: 3", "max: 3, on-max: continue", "gate-removed"),
        ("build, on-complete", "build } #", "fan-out-removed"),
        ("review, gate:", "[review, early] }\n  - { id: early, gate:", "gate-removed"),
    ],
)
def test_a_step_or_a_gate_cannot_be_lost_by_a_side_door(diff, old, new, code):
    changes = diff({FILE: GUARDED}, {FILE: GUARDED.replace(old, new)})
    assert breaking(changes) == [f"{FILE}: {code}!"]


@pytest.mark.parametrize(("default", "is_lost"), [("yes", False), ("no", True)])
def test_a_condition_on_a_new_variable_is_judged_by_its_default(diff, default, is_lost):
    text = SHIP.replace("vars:", f"vars:\n  careful: {{ default: '{default}' }}")
    text = text.replace("id: review,", 'id: review, condition: "{{careful}}",')
    assert breaking(diff({FILE: SHIP}, {FILE: text})) == [f"{FILE}: step-left-out!"] * is_lost


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("release.ok }\n", "release.ok }\n  - advice: { target: '*', before: a, after: b }\n"),
        ("compose:", "compose:\n  - advice: { target: review, after: [lint] }"),
        ("max: 3", "max: 5, on-max: escalate"),
        ('default: "no"', 'default: "yes"'),
    ],
)
def test_a_gate_that_holds_as_before_or_tighter_is_not_lost(diff, old, new):
    changes = diff({FILE: GUARDED}, {FILE: GUARDED.replace(old, new)})
    assert changes
    assert breaking(changes) == []


@pytest.mark.parametrize(("condition", "is_lost"), [("", False), ('condition: "{{team}}"', True)])
def test_a_gate_may_move_to_a_new_step_that_always_comes_first(diff, condition, is_lost):
    text = SHIP.replace("before: release", "before: pack").replace(
        "[review, build] }", f"pack }}\n  - {{ id: pack, needs: review, {condition} }}"
    )
    assert breaking(diff({FILE: SHIP}, {FILE: text})) == [f"{FILE}: gate-removed!"] * is_lost
    assert "the step 'pack' has a new gate: review.output.approved == true" in diff.messages


@pytest.mark.parametrize(
    ("rival", "is_breaking"),
    [("team/ship.formula.json", True), ("ship.formula.json", True), ("b/ship.formula.json", False)],
)
def test_a_file_that_takes_a_name_is_held_to_what_the_name_meant(diff, rival, is_breaking):
    changes = diff({f"team/{FILE}": SHIP}, {rival: '{"formula": "ship"}'})
    assert f"team/{FILE}: reference-changed" in changes
    assert (f"in '{rival}', the step 'review' is gone" in diff.messages) is is_breaking


def test_a_change_to_a_parent_shows_in_its_children_even_from_a_draft(diff):
    before = {f"drafts/{FILE}": SHIP, "child.formula.yaml": CHILD}
    changes = diff(before, {f"drafts/{FILE}": SHIP.replace("build, needs: [design]", "build")})
    assert breaking(changes) == ["child.formula.yaml: ordering-removed!"]


def test_a_name_that_resolves_to_another_file_is_shown_though_the_steps_are_alike(diff):
    changes = diff({FILE: SHIP, "team/child.formula.yaml": CHILD}, {f"team/{FILE}": SHIP})
    assert changes == ["team/child.formula.yaml: reference-changed", f"team/{FILE}: entry-added"]
    [change] = diff.report["entries"][0]["changes"]
    assert (change["before"], change["after"]) == (FILE, f"team/{FILE}")


def test_an_expansion_that_nothing_here_uses_can_lose_a_step_too(diff):
    shorter = "".join(TWICE.splitlines(keepends=True)[:-1])
    changes = diff({"twice.formula.yaml": TWICE}, {"twice.formula.yaml": shorter})
    assert breaking(changes) == ["twice.formula.yaml: step-removed!"]


def test_a_step_that_leaves_its_parent_keeps_no_ordering_by_accident(diff):
    nested = (
        "formula: a\nsteps:\n  - id: first\n  - { id: all, needs: first, children: [{ id: one }] }"
    )
    flat = "formula: a\nsteps:\n  - id: first\n  - { id: all, needs: first }\n  - id: one"
    diff({FILE: nested}, {FILE: flat})
    assert diff.messages[:2] == [
        "the step 'all' no longer waits for 'one'",
        "the step 'one' no longer waits for 'first'",
    ]


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_search_path_that_the_repository_tracks_is_read_as_it_was(write, sitegen, is_edited):
    write({f"library/{FILE}": SHIP, "catalogue/child.formula.yaml": CHILD})
    commit()
    write({f"library/{FILE}": SHIP.replace("build", "make") if is_edited else SHIP})
    result = sitegen("diff", "HEAD", "--search-path", "library", "--format", "json")
    summary = json.loads(result.stdout)["summary"]
    assert (summary["changed"], summary["breaking"]) == (is_edited, is_edited)


def steps_of(edges):
    blank = Step("", "", "", Origin(FILE, 1))
    needs = {i: tuple(str(b) for a, b in sorted(edges) if a == i and b < a) for i in range(6)}
    return [replace(blank, id=str(i), needs=each) for i, each in needs.items()]


EDGES = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=20)


@settings(derandomize=True, deadline=None, database=None)
@given(EDGES.map(steps_of), EDGES.map(steps_of), st.sampled_from([1, 2, 4096]))
def test_an_ordering_is_lost_exactly_when_no_path_is_left(before, after, steps_a_pass):
    graph = {step.id: step.needs for step in after}
    expected = {(s.id, n) for s in before for n in s.needs if n not in reachable(graph, [s.id])}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sitegen.changes.orderings._STEPS_A_PASS", steps_a_pass)
        assert set(lost_orderings(before, after)) == expected


def test_a_search_path_is_the_same_from_a_base_that_lies_elsewhere(write, sitegen):
    write({f"library/{FILE}": SHIP.replace("[design]", "[nothing]")})
    write({"catalogue/child.formula.yaml": CHILD, "far/off/child.formula.yaml": CHILD})
    assert "No changes" in sitegen("diff", "far/off", "--search-path", "library").stdout


def test_an_aspect_that_aims_elsewhere_says_so(diff):
    aspect = 'aspect: log\npointcuts: ["*.build"]\nadvice:\n  - before: note\n'
    diff({"log.formula.yaml": aspect}, {"log.formula.yaml": aspect.replace("build", "ship")})
    assert diff.messages == ["'pointcuts' of the formula changed"]


REHEARSED = {
    "a.formula.yaml": "formula: a\nsteps: [{ id: one }]",
    "a.cases.yaml": "cases: [{ name: first }, { name: second }]",
}


@pytest.mark.parametrize(("cases", "removed"), [("cases: [{ name: first }]", 1), (None, 2)])
def test_a_removed_rehearsal_is_shown(diff, cases, removed):
    changes = diff(REHEARSED, {"a.cases.yaml": cases})
    assert changes == ["a.formula.yaml: rehearsal-removed"] * removed
    assert diff.messages[-1] == "the rehearsal 'second' is gone"


def test_a_rehearsal_that_expects_less_is_shown(diff):
    strict = "cases: [{ name: first, expect: { rounds: { one: 1 } } }, { name: second }]"
    changes = diff(REHEARSED | {"a.cases.yaml": strict}, REHEARSED)
    assert changes == ["a.formula.yaml: rehearsal-changed"]


def test_a_formula_that_breaks_has_not_lost_its_rehearsals(diff):
    changes = diff(REHEARSED, {"a.formula.yaml": "formula: a\nsteps: [{ id: one, needs: none }]"})
    assert "a.formula.yaml: entry-broken!" in changes
    assert "a.formula.yaml: rehearsal-removed" not in changes
