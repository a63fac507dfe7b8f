import json
import shutil
import subprocess
import sys

import pytest

from sitegen.catalogue.catalogue import Catalogue, load_catalogue
from sitegen.molecules.rehearsals import play, rehearse
from tests.molecules.formulas import PATROL, SHINY, WORKERS
from tests.support import REPOSITORY, SAMPLE

MAIN = """
    vars: {docs: "no"}
    steps:
      - id: build
      - {id: review, needs: [build]}
      - {id: docs, condition: "{{docs}}"}
      - {id: ship, needs: [review], gate: {type: human}}
    compose:
      - loop: {step: review, until: output.ok == true, max: 3}
      - gate: {before: build, condition: env.CI == true}
      - gate: {before: build, condition: "file.exists('./src')"}
"""
PASSING = {
    "name": "n",
    "env": {"CI": True},
    "files": ["src/main.go"],
    "outputs": {"review": [{"ok": False}, {"ok": True}]},
    "open": "ship",
}


@pytest.fixture
def rehearsed(write, formulas):
    def entry(*cases, name="main"):
        formulas(main=MAIN)
        lines = "".join(f"\n  - {json.dumps(case)}" for case in cases)
        write({f"catalogue/{name}.cases.yaml": f"cases:{lines}"})
        catalogue = Catalogue.open("catalogue")
        return catalogue.load(catalogue.by_ref[f"{name}.formula.yaml"])

    return entry


def test_a_rehearsal_records_what_happened_in_order(rehearsed):
    expect = {"order": ["build", "review", "review", "sh*"], "rounds": {"review": 2}}
    entry = rehearsed({**PASSING, "vars": {"docs": False}, "expect": {**expect, "skipped": "docs"}})
    (rehearsal,) = entry.rehearsals
    assert entry.diagnostics == ()
    assert [each.file for each in entry.sources] == ["main.formula.yaml", "main.cases.yaml"]
    assert (rehearsal.passed, rehearsal.line) == (True, 2)
    assert rehearsal.variables == (("docs", "false"),)
    assert rehearsal.outcome == "finished after 4 steps"
    assert [(e.kind, e.step, e.round, e.detail) for e in rehearsal.timeline] == [
        ("skipped", "docs", 1, "left out by its condition"),
        ("done", "build", 1, ""),
        ("done", "review", 1, '{"ok": false}'),
        ("repeated", "review", 1, "until output.ok == true (review.output.ok is false)"),
        ("done", "review", 2, '{"ok": true}'),
        ("opened", "ship", 1, "human"),
        ("done", "ship", 1, ""),
    ]


@pytest.mark.parametrize(
    ("change", "path", "message"),
    [
        (
            {"env": {"CI": "no"}},
            "expect",
            "at 'build': waits for env.CI == true (env.CI is \"no\")",
        ),
        (
            {"outputs": {}},
            "expect",
            "at 'review': its loop reached max 3 without output.ok == true",
        ),
        ({"open": []}, "expect", "at 'ship': waits for its gate to be opened (human)"),
        (
            {"expect": {"finishes": False}},
            "expect",
            "should not finish, but finished after 4 steps",
        ),
        ({"expect": {"blocked": "ship"}}, "expect.blocked", "should block at 'ship', but finished"),
        ({"env": {}, "expect": {"blocked": "ship"}}, "expect.blocked", "after 0 steps, at 'build'"),
        ({"expect": {"order": ["ship", "build"]}}, "expect.order[1]", "did not come after 'ship'"),
        ({"expect": {"order": ["docs"]}}, "expect.order[0]", "'docs' never ran"),
        ({"expect": {"rounds": {"review": 1}}}, "expect.rounds.review", "1 round, but took 2"),
        ({"expect": {"skipped": "ship"}}, "expect.skipped[0]", "should be left out"),
        ({"open": ["ship", "shop"]}, "open[1]", "no step matches 'shop'"),
        ({"vars": {"doc": "x"}}, "vars", "could not be poured: 'main' has no variable 'doc'"),
    ],
)
def test_a_failure_says_where_and_why(rehearsed, change, path, message):
    entry = rehearsed(PASSING, {**PASSING, "name": "other", **change})
    (found,) = entry.diagnostics
    assert (found.code, found.file, found.line) == ("rehearsal-failed", "main.cases.yaml", 3)
    assert found.path == f"cases[1].{path}"
    assert message in found.message
    assert [each.passed for each in entry.rehearsals] == [True, False]
    assert message.rpartition(", but ")[2] in entry.rehearsals[1].outcome


def test_a_case_sees_neither_the_real_environment_nor_the_real_files(rehearsed, write, monkeypatch):
    monkeypatch.setenv("CI", "true")
    write({"src/a": "", "catalogue/src/a": ""})
    (rehearsal,) = rehearsed({"name": "n", "expect": {"blocked": "build"}}).rehearsals
    assert rehearsal.passed
    assert "env.CI is not set" in rehearsal.timeline[-1].detail
    assert "it is not in the case's 'files'" in rehearsal.timeline[-1].detail


@pytest.mark.parametrize(
    ("case", "code"),
    [
        ({"name": "x", "output": {}}, "unknown-key"),
        ({"name": "x", "expect": {"blocks": "a"}}, "unknown-key"),
        ({"name": "x", "expect": "finish"}, "invalid-value"),
        ({"name": "x", "expect": {"finishes": True, "blocked": "ship"}}, "invalid-value"),
        ({"name": "x", "expect": {"rounds": {"review": 0}}}, "invalid-value"),
        ({"name": "x", "vars": {"docs": 1.1}}, "invalid-value"),
        ({"vars": {}}, "missing-key"),
        ("text", "invalid-value"),
        (PASSING, "duplicate-id"),
    ],
)
def test_a_mistaken_case_is_an_error_and_the_others_still_run(rehearsed, case, code):
    entry = rehearsed(PASSING, case)
    assert [(each.code, each.line) for each in entry.diagnostics] == [(code, 3)]
    assert [each.passed for each in entry.rehearsals] == [True]


@pytest.mark.parametrize(
    "text", ["", "cases:", "cases: []", "- name: x", "cases: [", b"\xff\xfe\x00"]
)
def test_a_cases_file_that_runs_nothing_fails_the_check(write, formulas, sitegen, text):
    formulas(main=MAIN)
    write({"catalogue/main.cases.yaml": text})
    result = sitegen("check")
    assert result.exit_code == 1
    assert "catalogue/main.cases.yaml:1" in result.stdout


def test_a_formula_with_errors_is_not_rehearsed(write, formulas):
    formulas(main="steps: [{id: a, needs: [b]}]")
    write({"catalogue/main.cases.yaml": "cases: [{name: n}]"})
    (entry,) = load_catalogue()
    assert ([each.code for each in entry.diagnostics], entry.rehearsals) == (["unknown-step"], ())


def test_bonded_steps_are_scripted_by_id_or_pattern(write, rehearsed):
    write(PATROL)
    outputs = {"*.report": "fine", "survey-workers.2.report": "stuck", "survey-workers": WORKERS}
    case = {"name": "n", "outputs": outputs, "expect": {"order": ["*.3.report", "aggregate"]}}
    refused = {"name": "no list", "outputs": {"survey-workers": {"discovered_workers": 3}}}
    fanned, failed = rehearsed(case, refused, name="patrol").rehearsals
    assert fanned.passed
    reports = [(e.proto_step, e.detail) for e in fanned.timeline if e.step.endswith("report")]
    assert reports == [(None, '"fine"'), (None, '"stuck"'), (None, '"fine"')]
    assert not failed.passed
    assert "needs a list at 'output.discovered_workers', and it is 3" in failed.outcome


def test_shiny_enterprise_is_rehearsed_in_a_few_lines(write, rehearsed):
    write(SHINY)
    scans = {"*-security-postscan": {"approved": True}}
    entry = rehearsed(
        {"name": "a", "outputs": {**scans, "review": {"approved": True}}},
        {"name": "b", "outputs": scans, "expect": {"blocked": "review", "rounds": {"review": 3}}},
        {"name": "c", "expect": {"blocked": "implement.refine-1-*"}},
        name="shiny-enterprise",
    )
    assert [each.passed for each in entry.rehearsals] == [True] * 3
    assert entry.rehearsals[0].outcome == "finished after 66 steps"


def test_a_loop_with_a_huge_max_cannot_hang_the_check(formulas, rehearsed, monkeypatch):
    monkeypatch.setattr(play, "COMPLETIONS", 50)
    formulas(
        spin="steps: [{id: a}]\ncompose: [{loop: {step: a, until: output.ok, max: 999999999}}]"
    )
    (found,) = rehearsed({"name": "n", "expect": {"finishes": False}}, name="spin").diagnostics
    assert "may complete at most 50 steps" in found.message


def test_nor_can_a_file_of_many_long_cases(rehearsed, monkeypatch):
    monkeypatch.setattr(rehearse, "STEPS", 10)
    entry = rehearsed(*({**PASSING, "name": name} for name in "abcd"))
    assert [each.name for each in entry.rehearsals] == ["a", "b"]
    assert [(each.code, each.path) for each in entry.diagnostics] == [
        ("limit-exceeded", "cases[2]")
    ]


def test_the_sample_catalogue_has_rehearsals_and_they_pass():
    rehearsals = [each for entry in load_catalogue(SAMPLE) for each in entry.rehearsals]
    assert {each.passed for each in rehearsals} == {True}
    kinds = {event.kind for each in rehearsals for event in each.timeline}
    assert kinds == {"done", "repeated", "exhausted", "opened", "bonded", "skipped", "blocked"}


def test_the_cases_in_the_manual_pass(write):
    page = (REPOSITORY / "docs/molecules.md").read_text("utf-8")
    shutil.copytree(SAMPLE / "formulas", "catalogue")
    cases = page.partition("```yaml\n")[2].partition("```")[0]
    write({"catalogue/ship-sensitive-change.cases.yaml": cases})
    (entry,) = (each for each in load_catalogue() if each.id == "ship-sensitive-change")
    assert [each.passed for each in entry.rehearsals] == [True, True]


def test_more_cases_than_the_limit_are_refused_unplayed(rehearsed):
    entry = rehearsed(*({"name": str(n)} for n in range(1_001)))
    assert ([each.code for each in entry.diagnostics], entry.rehearsals) == (["limit-exceeded"], ())


def test_a_catalogue_without_rehearsals_does_not_import_the_engine(formulas):
    formulas(main=MAIN)
    script = (
        "import sys; from sitegen.catalogue.catalogue import load_catalogue;"
        "assert load_catalogue()[0].proto.steps; sys.exit('sitegen.molecules.run' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
