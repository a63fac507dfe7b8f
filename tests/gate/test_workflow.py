"""The workflow that `init` writes, run as GitHub would run it."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.gate.repository import commit, environment, git
from tests.gate.runner import commands_in, evaluate, filled, read_yaml, run_steps
from tests.support import BROKEN_PIPELINE

WORKFLOW = ".github/workflows/sitegen.yml"
SOURCE = "git+https://git.example.org/team/sitegen@v1.0.0"
TRIAGE = Path("catalogue/ticket-triage/pipeline.yaml")
UPLOAD = "actions/upload-pages-artifact"


@pytest.fixture
def run(write, sitegen, tmp_path_factory):
    """Starts a repository. The function runs its check job, with a pip that installs nothing."""
    commit()
    sitegen("init", "--source", SOURCE)
    commit()
    temp = tmp_path_factory.mktemp("runner")
    (temp / "pip").write_text("#!/bin/sh\n")
    (temp / "pip").chmod(0o755)
    path = os.pathsep.join([str(temp), sysconfig.get_path("scripts"), os.environ["PATH"]])

    def run_job(event, context=(), **variables):
        workflow = read_yaml(WORKFLOW)
        job = workflow["jobs"]["check"]
        context = {
            "github.event_name": event,
            "github.sha": git("rev-parse", "HEAD"),
            **dict(context),
        }
        runner = {"PATH": path, "RUNNER_TEMP": temp, "GITHUB_STEP_SUMMARY": temp / "summary.md"}
        own = filled(workflow["env"] | job["env"], context)
        return run_steps(job["steps"], context, runner | own | variables)

    run_job.temp = temp
    return run_job


def propose():
    """Makes a pull request of the work tree, with two commits, and checks out its merge."""
    git("switch", "--create", "topic")
    commit()
    commit()
    git("switch", "--detach", "main")
    git("merge", "--no-ff", "--no-edit", "topic")


def rename_the_result():
    TRIAGE.write_text(TRIAGE.read_text().replace("ticket.routed", "ticket.sent"))


def test_a_push_builds_the_site_and_hands_it_to_pages(run):
    outcome = run("push")
    assert outcome.passed, outcome.log
    assert (run.temp / "site/index.html").exists()
    assert UPLOAD in outcome.actions


def test_nothing_is_deployed_after_a_failed_build(run, write):
    write({"catalogue/broken.yaml": BROKEN_PIPELINE})
    commit()
    outcome, deploy = run("push"), read_yaml(WORKFLOW)["jobs"]["deploy"]
    assert not outcome.passed
    assert UPLOAD not in outcome.actions
    assert deploy["needs"] == "check"
    events = ("push", "pull_request", "merge_group")
    assert [e for e in events if evaluate(deploy["if"], {"github.event_name": e})] == ["push"]


def test_a_harmless_pull_request_passes_and_is_summed_up(run):
    TRIAGE.write_text(TRIAGE.read_text().replace("and say why", "and be brief"))
    propose()
    outcome = run("pull_request")
    assert outcome.passed, outcome.log
    assert UPLOAD not in outcome.actions
    assert "+ Choose the queue that can solve" in (run.temp / "summary.md").read_text()


def test_a_pull_request_cannot_exclude_its_own_mistake(run, write):
    write({"catalogue/a.yaml": BROKEN_PIPELINE, "catalogue/sitegen.toml": 'exclude = ["a.yaml"]'})
    propose()
    outcome = run("pull_request")
    assert not outcome.passed
    [(level, properties, _)] = commands_in(outcome.log)
    assert (level, properties["file"]) == ("error", "catalogue/a.yaml")
    assert "`exclude`" in (run.temp / "summary.md").read_text()


@pytest.mark.parametrize(
    ("action", "label", "passes"),
    [
        ("opened", "", False),
        ("labeled", "bug", False),
        ("labeled", "allow-breaking", True),
        ("unlabeled", "allow-breaking", False),
        ("synchronize", "", False),
    ],
)
def test_a_breaking_change_needs_the_label_after_the_last_push(run, action, label, passes):
    rename_the_result()
    propose()
    event = {
        "github.event.action": action,
        "github.event.label.name": label,
        "github.event.pull_request.labels.*.name": ["allow-breaking"],
    }
    outcome = run("pull_request", event)
    assert outcome.passed is passes
    assert [each[0] for each in commands_in(outcome.log)] == ["warning" if passes else "error"]
    assert passes or "adding the label 'allow-breaking'" in outcome.log


def test_the_merge_queue_is_judged_by_its_base_and_keeps_what_was_accepted(run, write):
    base = {"github.event.merge_group.base_sha": git("rev-parse", "HEAD")}
    rename_the_result()
    commit()
    assert run("merge_group", base).passed
    write({"catalogue/a.yaml": BROKEN_PIPELINE, "catalogue/sitegen.toml": 'exclude = ["a.yaml"]'})
    commit()
    commit()
    assert not run("merge_group", base).passed


def test_without_a_source_the_job_stops_and_says_what_to_fill_in(run):
    outcome = run("pull_request", SITEGEN_SOURCE="")
    assert not outcome.passed
    assert outcome.log.strip().endswith("SITEGEN_SOURCE: fill it in at the top of this workflow")


def test_it_installs_from_git_and_that_copy_pins_its_own_commit(run, release, offline, tmp_path):
    [install] = [
        s for s in read_yaml(WORKFLOW)["jobs"]["check"]["steps"] if s.get("id") == "install"
    ]
    git("tag", "--force", "v1.0.0", cwd=release)
    target = run.temp / "installed"
    redirect = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{release}.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://git.example.org/team/sitegen",
    }
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    variables = {"SITEGEN_SOURCE": SOURCE, "PIP_TARGET": target, "PATH": path}
    outcome = run_steps([install], {}, offline | redirect | variables)
    assert outcome.passed, outcome.log

    os.remove(WORKFLOW)
    init = [sys.executable, "-m", "sitegen", "init", "other"]
    subprocess.run(init, env=environment(PYTHONPATH=target), check=True)
    pinned = SOURCE.replace("v1.0.0", git("rev-parse", "HEAD", cwd=release))
    assert read_yaml(WORKFLOW)["env"]["SITEGEN_SOURCE"] == pinned
    assert (tmp_path / "other/ticket-triage/pipeline.yaml").exists()
