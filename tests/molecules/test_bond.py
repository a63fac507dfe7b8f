from pathlib import Path

import pytest

from tests.molecules.formulas import PATROL, SHINY
from tests.support import read_files


@pytest.fixture(autouse=True)
def _catalogue(write, formulas):
    write(SHINY | PATROL)
    formulas(
        build="steps: [{id: compile}, {id: test, needs: [compile]}]",
        ship="""
            vars: {to: prod}
            steps: [{id: test}, {id: push, title: "Push to {{to}}", needs: [test]}]
            compose: [{gate: {before: push, condition: test.output.ok}}]
        """,
        log="""
            type: aspect
            vars: {level: info}
            advice: [{target: "*", after: {id: log, title: "Log {{level}}"}}]
        """,
    )


def needs(state):
    return {step["id"]: step["needs"] for step in state["steps"]}


def finish(mol, id_):
    state = mol("ready", id_)
    while state["ready"]:
        state = mol("done", id_, state["ready"][0], "--output", '{"ok": true}')
    return state["status"]


def test_two_protos_give_a_flat_file_that_pours_with_its_gates(mol):
    bonded = mol("bond", "build", "ship")
    assert bonded["file"] == "build-ship.formula.yaml"
    assert not Path(".sitegen").exists()
    state = mol("pour", bonded["file"], "--var", "to=staging")
    assert needs(state) == needs(bonded)
    assert needs(state) == {
        "compile": [],
        "build.test": ["compile"],
        "ship.test": ["build.test"],
        "push": ["ship.test"],
    }
    assert state["steps"][-1]["title"] == "Push to staging"
    assert state["steps"][-1]["gates"] == ["ship.test.output.ok"]


def test_the_flat_file_keeps_loops_and_fan_outs(mol):
    state = mol("pour", mol("bond", "patrol", "shiny-enterprise")["file"])
    output = '{"approved": true, "discovered_workers": [{"name": "a", "rig": "north"}]}'
    while state["ready"]:
        step = state["ready"][0]
        state = mol("done", state["id"], step, "--output", "{}" if step == "review" else output)
    assert state["total"] == 2 + 66 + 2
    assert mol("show", state["id"], "review")["rounds"] == 3


def test_a_bond_that_a_flat_file_cannot_hold_is_refused_and_can_still_be_poured(
    formulas, mol, sitegen
):
    formulas(
        odd="""
            steps: [{id: a}, {id: b, needs: [a]}]
            compose:
              - expand: {target: a, with: rule-of-five}
              - gate: {before: b, condition: "children(a).any(output.ok)"}
        """
    )
    result = sitegen("mol", "bond", "odd", "build")
    assert (result.exit_code, list(Path().glob("*.yaml"))) == (1, [])
    assert "a flat formula cannot hold this bond" in result.stderr
    assert finish(mol, mol("bond", "odd", "build", "--pour")["id"]) == "finished"


def test_no_file_is_overwritten(write, sitegen):
    write({"mine.formula.yaml": "mine"})
    assert sitegen("mol", "bond", "build", "ship", "-o", "mine.formula.yaml").exit_code == 1
    assert Path("mine.formula.yaml").read_text() == "mine"


@pytest.mark.parametrize("phase", ["mol", "wisp"])
def test_a_flag_turns_two_protos_into_a_molecule(mol, phase):
    state = mol("bond", "build", "ship", "--parallel", "--pour" if phase == "mol" else "--wisp")
    assert (state["phase"], state["ready"]) == (phase, ["compile", "ship.test"])


def test_a_formula_can_be_bonded_to_itself(mol):
    ids = [*needs(mol("bond", "build", "build", "--wisp"))]
    assert ids == ["build.compile", "build.test", "build-2.compile", "build-2.test"]


def test_the_second_waits_for_the_gates_that_close_the_first(formulas, mol):
    formulas(check="steps: [{id: a}]\ncompose: [{gate: {condition: a.output.ok}}]")
    id_ = mol("bond", "check", "build", "--wisp")["id"]
    assert mol("done", id_, "a")["status"] == "blocked"


@pytest.mark.parametrize("verb", ["pour", "wisp"])
def test_a_proto_joins_a_molecule_in_its_phase_and_keeps_its_progress(mol, verb):
    host = mol(verb, "build")
    mol("done", host["id"], "compile")
    state = mol("bond", host["id"], "ship", "--var", "to=eu")
    assert (state["id"], state["phase"], state["ready"]) == (host["id"], host["phase"], ["test"])
    assert needs(state)["ship.test"] == ["test"]
    assert state["steps"][-1]["title"] == "Push to eu"
    assert finish(mol, host["id"]) == "finished"


def test_a_proto_that_comes_first_holds_back_what_is_left_of_the_molecule(mol):
    mol("done", id_ := mol("pour", "build")["id"], "compile")
    state = mol("bond", "ship", id_)
    assert (state["ready"], needs(state)["test"]) == (["ship.test"], ["compile", "push"])


@pytest.mark.parametrize(("verb", "flag"), [("pour", "--wisp"), ("wisp", "--pour")])
def test_a_proto_forced_into_the_other_phase_refers_to_the_molecule(mol, verb, flag):
    host = mol(verb, "build")
    guest = mol("bond", "ship", host["id"], flag)
    assert (guest["references"], guest["ready"]) == ([host["id"]], ["test"])
    assert {guest["phase"], host["phase"]} == {"mol", "wisp"}
    assert mol("show", host["id"]) == host


@pytest.mark.parametrize("verb", ["pour", "wisp"])
def test_two_molecules_of_one_phase_are_linked_so_that_the_second_waits(mol, sitegen, verb):
    first, second = mol(verb, "build")["id"], mol(verb, "ship")["id"]
    assert mol("bond", first, second)["ready"] == []
    assert f"waits for the molecule '{first}'" in sitegen("mol", "done", second, "test").stderr
    assert "holds back" in sitegen("mol", "squash", first).stderr
    finish(mol, first)
    assert mol("ready", second)["ready"] == ["test"]
    mol("squash", first)
    assert finish(mol, second) == "finished"


def test_burning_what_another_waits_for_takes_force_and_ends_the_wait(mol, sitegen):
    first, second = mol("wisp", "build")["id"], mol("wisp", "ship")["id"]
    mol("bond", first, second)
    assert sitegen("mol", "burn", first).exit_code == 1
    mol("burn", first, "--force")
    assert mol("ready", second)["ready"] == ["test"]


@pytest.mark.parametrize(("verb", "flags"), [("wisp", []), ("pour", ["--parallel"])])
def test_a_link_across_phases_or_in_parallel_is_only_a_reference(mol, verb, flags):
    first, second = mol("pour", "build")["id"], mol(verb, "ship")["id"]
    state = mol("bond", first, second, *flags)
    assert (state["references"], state["after"], state["ready"]) == ([first], [], ["test"])


def test_links_cannot_form_a_cycle(mol, sitegen):
    a, b, c = (mol("pour", "build")["id"] for _ in range(3))
    mol("bond", a, b)
    mol("bond", b, c)
    assert "already waits for" in sitegen("mol", "bond", c, a).stderr
    assert "to itself" in sitegen("mol", "bond", a, a).stderr


@pytest.mark.parametrize("operands", [("rule-of-five", "shiny"), ("shiny", "rule-of-five")])
def test_an_expansion_expands_every_step_or_its_target(mol, operands):
    assert mol("pour", mol("bond", *operands)["file"])["total"] == 25
    state = mol("bond", *operands, "--target", "implement", "--with-aspect", "log", "--wisp")
    assert state["total"] == 18


def test_aspects_apply_to_a_proto_in_order(mol):
    aspects = ("--with-aspect", "security-audit", "--with-aspect", "log")
    bonded = mol("bond", "shiny", *aspects)
    assert len(bonded["steps"]) == (5 + 4) * 2
    assert needs(mol("pour", "shiny", *aspects)) == needs(bonded)


def test_an_aspect_advises_only_what_is_left_of_a_molecule(mol):
    mol("done", id_ := mol("pour", "ship")["id"], "test", "--output", '{"ok": true}')
    state = mol("bond", "log", id_, "--var", "level=debug")
    assert needs(state) == {"test": [], "push": ["test"], "push-log": ["push"]}
    assert [step["title"] for step in state["steps"][1:]] == ["Push to prod", "Log debug"]
    assert finish(mol, id_) == "finished"


def test_an_aspects_gate_guards_a_running_molecule(mol):
    id_ = mol("bond", "security-audit", mol("pour", "shiny")["id"])["id"]
    assert finish(mol, id_) == "blocked"
    assert mol("ready", id_)["blocked"][0]["id"] == "review"


def test_advice_on_an_arm_is_waited_for_with_the_arm(mol):
    id_ = mol("pour", "patrol")["id"]
    workers = '{"discovered_workers": [{"name": "a", "rig": "north"}]}'
    mol("done", id_, "survey-workers", "--output", workers)
    mol("bond", id_, "--with-aspect", "log", "--target", "*.report")
    mol("done", id_, "survey-workers.1.inspect")
    assert mol("done", id_, "survey-workers.1.report")["ready"] == ["survey-workers.1.report-log"]


def test_an_aspect_goes_with_a_proto_that_joins_a_molecule(mol):
    id_ = mol("pour", "build")["id"]
    state = mol("bond", id_, "ship", "--with-aspect", "log", "--var", "level=x", "--var", "to=y")
    assert state["total"] == 8
    assert [step["title"] for step in state["steps"][-2:]] == ["Push to y", "Log x"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["build"], 2, "give a second operand"),
        (["build", "ship", "--pour", "--wisp"], 2, "cannot be used together"),
        (["build", "ship", "-o", "x.json"], 2, "must end in .formula.yaml"),
        (["ID", "ship", "-o", "x.formula.yaml"], 2, "only for a bond that gives a formula"),
        (["build", "shop"], 2, "did you mean 'ship'?"),
        (["log", "rule-of-five"], 1, "has no steps to run"),
        (["build", "security-audit"], 1, "would change nothing"),
        (["build", "--with-aspect", "ship"], 1, "'ship' is not an aspect"),
        (["build", "ship", "--target", "x"], 1, "needs an aspect or an expansion"),
        (["build", "ship", "--var", "to=x"], 1, "is for pouring"),
        (["ID", "rule-of-five"], 1, "applies to a formula"),
        (["ID", "log", "--wisp"], 1, "creates nothing"),
        (["ID", "log", "--var", "lvl=x"], 1, "has the variable 'lvl'"),
        (["ID", "log", "--target", "compile"], 1, "already done"),
    ],
)
def test_a_bond_that_makes_no_sense_changes_nothing(mol, sitegen, arguments, status, cause):
    mol("done", id_ := mol("pour", "build")["id"], "compile")
    before = read_files(".")
    result = sitegen("mol", "bond", *(id_ if each == "ID" else each for each in arguments))
    assert (result.exit_code, read_files(".")) == (status, before)
    assert cause in result.stderr
