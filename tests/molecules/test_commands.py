from pathlib import Path
from textwrap import dedent

import pytest

from tests.support import read_files

SHIP = """
    vars: {what: a change}
    steps:
      - {id: scan, title: "Scan {{what}}", description: "Look closely.\\n\\nThen again."}
      - {id: ship, needs: [scan]}
      - {id: tell, needs: [ship], gate: {type: human}}
    compose: [{gate: {before: ship, condition: scan.output.clean == true, message: Fix it}}]
"""


@pytest.fixture
def id_(formulas, mol):
    formulas(ship=SHIP)
    return mol("pour", "ship")["id"]


def test_a_mol_and_a_wisp_are_each_one_file_in_their_folder(id_, mol):
    wisp = mol("wisp", "ship")["id"]
    files = {path.as_posix() for path in Path(".sitegen").rglob("*.json")}
    assert files == {f".sitegen/mols/{id_}.json", f".sitegen/wisps/{wisp}.json"}
    rows = mol("list")["molecules"]
    assert [(row["id"], row["phase"]) for row in rows] == [(id_, "mol"), (wisp, "wisp")]


def test_the_text_says_what_is_ready_and_what_blocks_the_rest(id_, sitegen):
    assert "Ready\n  scan  Scan a change\n" in sitegen("mol", "ready", id_).stdout
    assert sitegen("mol", "done", id_, "scan", "--output", '{"clean": false}').exit_code == 0
    assert sitegen("mol", "ready", id_).stdout == dedent(f"""\
        {id_} (mol of ship): blocked, 1 of 3 steps complete

        Blocked
          ship  waits for scan.output.clean == true (scan.output.clean is false): Fix it

        Waiting
          tell  needs 'ship'; waits for its gate to be opened (human)
    """)
    assert '  complete  scan  {"clean": false}\n' in sitegen("mol", "show", id_).stdout
    assert sitegen("mol", "show", id_, "scan").stdout.endswith("Look closely.\n\nThen again.\n")
    assert sitegen("mol", "list").stdout.splitlines()[1].split()[1:4] == ["mol", "blocked", "1/3"]


def test_a_human_gate_is_opened_from_the_command_line(id_, write, mol, sitegen):
    write({"clean.json": '\ufeff{"clean": true}\r\n'})
    mol("done", id_, "scan", "--output-file", "clean.json", "--catalogue", "catalogue")
    mol("done", id_, "ship")
    refused = sitegen("mol", "done", id_, "tell")
    assert (refused.exit_code, "sitegen mol open" in refused.stderr) == (1, True)
    assert sitegen("mol", "open", id_, "tell").stdout.startswith("Opened tell: human\n")
    assert mol("done", id_, "tell")["status"] == "finished"
    assert "  3.  tell\n" in sitegen("mol", "squash", id_).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["done", "ID", "ship"], 1, "'ship' is not ready: needs 'scan'"),
        (["done", "ID", "scna"], 1, "did you mean 'scan'?"),
        (["done", "ID", "scan", "--output", "{clean: true}"], 2, "invalid JSON"),
        (["done", "ID", "scan", "--output", '{"a": 1, "a": 2}'], 2, "cannot use the output"),
        (["done", "ID", "scan", "--output", "NaN"], 2, "cannot use the output"),
        (["done", "ID", "scan", "--output", "[" * 5000 + "]" * 5000], 2, "nested more than"),
        (["done", "../mols/x", "scan"], 2, "there is no molecule"),
        (["show", "ID", "nothing"], 1, "has no step 'nothing'"),
        (["burn", "ID"], 1, "'--force'"),
        (["pour", "ship", "--var", "waht=x"], 1, "did you mean 'what'?"),
        (["pour", "ship", "--var", "what"], 2, "is not NAME=VALUE"),
        (["pour", "nothing"], 2, "no formula is named"),
    ],
)
def test_bad_input_gets_its_cause_and_changes_nothing(id_, sitegen, arguments, status, cause):
    before = read_files(".")
    result = sitegen("mol", *(id_ if each == "ID" else each for each in arguments))
    assert (result.exit_code, result.stdout, read_files(".")) == (status, "", before)
    assert cause in result.stderr


def test_a_formula_with_errors_is_not_poured(formulas, sitegen):
    formulas(bad="steps: [{id: a, needs: [b]}]")
    result = sitegen("mol", "pour", "bad")
    assert result.exit_code == 1
    assert "error[unknown-step]" in result.stderr
    assert "catalogue/bad.formula.yaml:2" in result.stderr
    assert not Path(".sitegen").exists()


def test_burn_discards_a_wisp_and_with_force_a_mol(id_, mol):
    mol("burn", mol("wisp", "ship")["id"])
    mol("burn", id_, "--force")
    assert mol("list") == {"molecules": []}


def test_the_digest_of_an_unfinished_molecule_says_so_and_takes_no_more_steps(id_, mol, sitegen):
    assert mol("squash", id_)["status"] == "unfinished"
    assert mol("list")["molecules"][0]["phase"] == "digest"
    assert "has been squashed" in sitegen("mol", "done", id_, "scan").stderr


def test_conditions_read_the_real_environment_without_showing_it(
    formulas, write, mol, sitegen, monkeypatch
):
    formulas(
        real="""
            steps: [{id: a}, {id: b}, {id: c}]
            compose:
              - gate: {before: a, condition: env.TOKEN == right}
              - gate: {before: b, condition: "file.exists('go.mod')"}
              - gate: {before: c, condition: "file.exists('..')"}
        """
    )
    monkeypatch.setenv("TOKEN", "hunter2")
    text = sitegen("mol", "ready", id_ := mol("pour", "real")["id"]).stdout
    assert "(env.TOKEN is set)" in text
    assert "its path leaves the working directory" in text
    monkeypatch.setenv("TOKEN", "right")
    write({"go.mod": ""})
    assert mol("ready", id_)["ready"] == ["a", "b"]


def test_an_authors_text_cannot_act_on_the_terminal(formulas, sitegen):
    formulas(odd='steps: [{id: a, title: "\\e]0;x\\a\\nmore"}]')
    assert "  a  \\x1b]0;x\\x07\\nmore\n" in sitegen("mol", "pour", "odd").stdout


def test_long_lists_are_shortened_unless_all_is_asked_for(formulas, mol, sitegen):
    formulas(wide="steps:" + "".join(f"\n- id: s{n}" for n in range(30)))
    id_ = mol("pour", "wide")["id"]
    assert "and 10 more" in sitegen("mol", "ready", id_).stdout
    assert sitegen("mol", "ready", id_, "--all").stdout.endswith("  s29\n")
