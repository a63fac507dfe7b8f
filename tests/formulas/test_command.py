"""`sitegen cook`, its export, and the sample formulas."""

import json

import pytest
from jsonschema import Draft202012Validator

from sitegen.catalogue.catalogue import Catalogue
from sitegen.formulas.editor_schema import formula_schema
from tests.support import SAMPLE

RELEASE = """\
    formula: release
    description: Ship it
    vars:
      version: {required: true}
      channel: {default: stable, enum: [stable, beta]}
    steps:
      - {id: build, title: "Build {{version}} for {{channel}}", children: [{id: sign}]}
      - {id: publish, needs: build, gate: {type: timer, timeout: 1h}}
      - {id: tell, needs: [build, {step: publish, when: build.public}]}
    compose:
      - gate: {before: tell, condition: build.ok, message: Mend it}
      - gate: {condition: tell.sent}
      - loop: {step: build, until: output.ok, max: 2}
"""


@pytest.fixture
def release(write):
    write({"catalogue/release.formula.yaml": RELEASE})


@pytest.mark.usefixtures("release")
class TestWithACatalogue:
    def test_json_has_the_steps_with_their_origins(self, sitegen):
        result = sitegen("cook", "release")
        proto = json.loads(result.stdout)
        assert (result.exit_code, result.stderr, proto["diagnostics"]) == (0, "", [])
        assert proto["steps"][1] == {
            "id": "sign", "title": "sign", "description": "", "needs": [], "parent": "build",
            "origin": {"file": "catalogue/release.formula.yaml", "line": 7, "rules": []},
        }  # fmt: skip
        assert proto["steps"][0]["loop"]["until"] == "output.ok"
        assert [gate["reads"] for gate in proto["gates"]] == [["tell"]]

    def test_the_outline_shows_waves_gates_and_loops(self, sitegen):
        lines = [
            line.strip() for line in sitegen("cook", "release", "--dry-run").stdout.split("\n")
        ]
        assert lines[0] == "release (workflow, 4 steps in 3 waves)"
        assert {"1    sign", "gate build.ok (Mend it)", "needs publish while build.public"} < {
            *lines
        }
        assert "repeats until output.ok, at most 2 times" in lines

    def test_var_fills_what_is_given_and_the_defaults(self, sitegen):
        proto = json.loads(sitegen("cook", "release", "--var", "version=1=2").stdout)
        assert proto["steps"][0]["title"] == "Build 1=2 for stable"

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [
            (["release", "--var", "verison=1"], "did you mean 'version'?"),
            (["release", "--var", "channel=nightly"], "is not 'stable' or 'beta'"),
            (["release", "--var", "version"], "NAME=VALUE"),
            (["release", "--var", ""], "NAME=VALUE"),
            (["release", "--dry-run", "--format", "beads"], "cannot be used together"),
            (["relaese"], "did you mean 'release'?"),
            (["gone.formula.toml"], "does not exist"),
            (["release", "--search-path", "gone"], "does not exist"),
        ],
    )
    def test_what_cannot_be_done_exits_2(self, sitegen, arguments, words):
        result = sitegen("cook", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert words in result.stderr

    def test_the_export_says_in_its_text_and_on_stderr_what_bd_cannot_do(self, sitegen):
        result = sitegen("cook", "release", "--format", "beads")
        data = json.loads(result.stdout)
        build, publish, tell = data["steps"]
        assert build["children"] == [{"id": "sign", "title": "sign"}]
        assert "Repeat this step until `output.ok` (for `build`)" in build["description"]
        assert (publish["gate"], tell["gate"]) == (
            {"type": "timer", "timeout": "1h"},
            {"type": "human"},
        )
        assert "Start only when `build.ok`. Mend it" in tell["description"]
        assert data["description"] == "Ship it\n\nComplete only when `tell.sent`."
        assert (result.exit_code, result.stderr.count("warning[beads-differs]")) == (0, 4)

    def test_the_settings_apply_as_in_check(self, sitegen, write):
        settings = '[[warnings]]\ncode = "unknown-key"\nlevel = "error"'
        write({"catalogue/sitegen.toml": settings, "loose.formula.yaml": "formula: f\nteam: x"})
        assert sitegen("cook", "loose.formula.yaml").exit_code == 1


def test_an_authors_text_cannot_act_on_the_terminal(sitegen, write):
    write({"f.formula.yaml": 'formula: f\nsteps: [{id: "a\\e[2J", title: "x\\ny"}]'})
    assert "a\\x1b[2J  x\\ny" in sitegen("cook", "f.formula.yaml", "--dry-run").stdout


def test_a_name_that_several_formulas_have_is_refused(sitegen, write):
    write({f"catalogue/{folder}/f.formula.yaml": "formula: f" for folder in "ab"})
    result = sitegen("cook", "f")
    assert result.exit_code == 2
    assert "'catalogue/a/f.formula.yaml' or 'catalogue/b/f.formula.yaml'" in result.stderr


def test_only_cook_outside_a_catalogue_reads_the_home_folder(sitegen, write, monkeypatch):
    base = 'formula = "base"\nsteps = [{id = "%s", title = "T"}]'
    root = write(
        {
            ".beads/formulas/f.formula.yaml": "formula: f\nextends: base",
            "home/gt/.beads/formulas/base.formula.toml": base % "town",
            "home/.beads/formulas/base.formula.toml": base % "user",
        }
    )
    monkeypatch.setenv("HOME", str(root / "home"))
    assert [each["id"] for each in json.loads(sitegen("cook", "f").stdout)["steps"]] == ["town"]
    assert "unknown-formula" in sitegen("check", ".beads/formulas").stdout


def test_an_expansion_has_an_outline_but_no_export(sitegen):
    arguments = ["cook", "canary", "--catalogue", SAMPLE]
    assert "target.soak  Watch for 30 minutes" in sitegen(*arguments, "--dry-run").stdout
    assert sitegen(*arguments, "--format", "beads").exit_code == 2


@pytest.fixture(scope="module")
def samples():
    return [entry for entry in Catalogue.open(SAMPLE / "formulas").entries() if entry.proto]


def test_the_samples_are_clean_and_use_every_rule_that_makes_steps(samples):
    assert [each for entry in samples for each in entry.diagnostics] == []
    rules = {x.rule for entry in samples for step in entry.proto.steps for x in step.origin.rules}
    assert rules == {"expand", "map", "advice", "aspect", "insert", "branch", "loop"}


def test_the_editor_schema_accepts_the_samples_and_refuses_mistakes(samples):
    Draft202012Validator.check_schema(formula_schema())
    validator = Draft202012Validator(formula_schema())
    assert [x.id for x in samples if not validator.is_valid(x.proto.document.data)] == []
    mistakes = [
        {"steps": []},
        {"formula": "f", "steps": [{"title": "No id"}]},
        {"formula": "f", "steps": [{"id": "a", "childern": []}]},
        {"formula": "f", "compose": [{"loop": {"count": 0, "body": "a"}}]},
        {"formula": "f", "vars": {"v": {"requierd": True}}},
    ]
    assert [each for each in mistakes if validator.is_valid(each)] == []
