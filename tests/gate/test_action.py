"""`action.yml`, installed from its own path and run as GitHub would run it."""

import sys
from pathlib import Path

import pytest

from tests.gate.repository import commit, git
from tests.gate.runner import commands_in, read_yaml, run_steps
from tests.support import BROKEN_PIPELINE, PIPELINE, REPOSITORY

ACTION = read_yaml(REPOSITORY / "action.yml")
*SETUP, GATE = ACTION["runs"]["steps"]


@pytest.fixture(scope="module")
def runner(release, offline, tmp_path_factory):
    variables = offline | {"RUNNER_TEMP": tmp_path_factory.mktemp("runner")}
    context = {"steps.python.outputs.python-path": sys.executable}
    outcome = run_steps(SETUP, context, variables | {"GITHUB_ACTION_PATH": release})
    assert outcome.passed, outcome.log
    return variables


@pytest.fixture
def run(runner, write):
    write({"catalogue/a.yaml": PIPELINE, "catalogue/b.yaml": PIPELINE})
    commit()

    def run_action(event, inputs=()):
        commit()
        inputs = {name: each["default"] for name, each in ACTION["inputs"].items()} | dict(inputs)
        context = {f"inputs.{name}": value for name, value in inputs.items()}
        context |= {"github.event_name": event, "github.sha": git("rev-parse", "HEAD")}
        return run_steps([GATE], context, runner)

    return run_action


def test_it_builds_the_site_when_given_a_folder(run):
    outcome = run("push", {"site": "my site"})
    assert outcome.passed, outcome.log
    assert Path("my site/index.html").exists()


def test_a_pull_request_is_judged_by_the_settings_of_its_base(run, write):
    write({"catalogue/c.yaml": BROKEN_PIPELINE, "catalogue/sitegen.toml": 'exclude = ["c.yaml"]'})
    outcome = run("pull_request")
    assert not outcome.passed
    assert [each[1]["title"] for each in commands_in(outcome.log)] == ["unknown-knot"]
    assert "'exclude' of the settings changed" in outcome.log


@pytest.mark.parametrize(("inputs", "passes"), [({}, False), ({"fail-on": "never"}, True)])
def test_a_breaking_change_fails_unless_it_is_told_otherwise(run, inputs, passes):
    Path("catalogue/b.yaml").unlink()
    assert run("pull_request", inputs).passed is passes


@pytest.mark.parametrize(("strict", "passes"), [("false", True), ("true", False), ("yes", False)])
def test_strict_is_true_or_false(run, write, strict, passes):
    write({"catalogue/c.yaml": "pipeline: c # sitegen: ignore[nonsense]"})
    assert run("push", {"strict": strict}).passed is passes


def test_an_input_is_never_read_as_shell(run, write):
    write({"--a $(touch ran) b/c.yaml": PIPELINE})
    assert run("push", {"catalogue": "--a $(touch ran) b"}).passed
    assert not Path("ran").exists()
