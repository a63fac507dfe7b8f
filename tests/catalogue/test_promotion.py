import os
import subprocess
import sys
from pathlib import Path

import pytest

from sitegen import load_catalogue
from tests.catalogue.runs import PRIVATE, RUN, run_files, template_files
from tests.support import BROKEN_PIPELINE, PIPELINE, read_files

DRAFT = "catalogue/drafts/triage/pipeline.yaml"
PROMOTE = ("promote", "drafts/triage", "--run", RUN)


@pytest.fixture(autouse=True)
def _draft(write):
    write(
        {DRAFT: PIPELINE.replace("\n", "\r\n").encode(), "catalogue/drafts/triage/notes/a.txt": "a"}
    )


def everything():
    return read_files("."), sorted(Path().rglob("*"))


def test_a_promotion_copies_the_package_byte_for_byte_and_verifies(write, sitegen):
    write(run_files())
    assert sitegen(*PROMOTE, "--name", "triage-v1").exit_code == 0
    copy = read_files("catalogue/templates/triage-v1")
    assert b'"digest"' in copy.pop("template.json")
    assert copy == read_files("catalogue/drafts/triage")
    assert load_catalogue()[-1].provenance.status == "verified"


def test_a_private_run_leaves_an_excerpt_that_verifies_and_holds_nothing_private(write, sitegen):
    write(run_files("private"))
    assert sitegen(*PROMOTE, "--runs", "private").exit_code == 0
    assert load_catalogue()[-1].provenance.status == "verified"
    assert not any(PRIVATE.encode() in content for content in read_files("catalogue").values())


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, (), "there is no record of run"),
        (run_files(status="running"), (), "has not settled"),
        (run_files(pipelineId="other"), (), "another pipeline"),
        (run_files(pipeline=PIPELINE.replace("id: ack", "id: old")), (), "ran, but is gone"),
        (run_files() | {DRAFT: BROKEN_PIPELINE}, (), "has 1 error"),
        (run_files() | template_files(), (), "exists already"),
        (run_files(), ("--name", "../up"), "cannot name a template"),
        (run_files(), ("--run", "../r"), "is no run id"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(write, sitegen, files, arguments, cause):
    write(files)
    before = everything()
    result = sitegen(*PROMOTE, *arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)
    assert everything() == before


def test_hidden_names_stay_behind_and_are_listed(write, sitegen):
    write(run_files() | {"catalogue/drafts/triage/notes/.env": PRIVATE})
    assert "Did not copy catalogue/drafts/triage/notes/.env" in sitegen(*PROMOTE).stdout
    copied = read_files("catalogue/templates/triage")
    assert sorted(copied) == ["notes/a.txt", "pipeline.yaml", "template.json"]


def test_a_symlink_is_copied_as_what_it_points_to(write, sitegen):
    write(run_files() | {"catalogue/drafts/NOTES.md": "Shared."})
    os.symlink("../NOTES.md", "catalogue/drafts/triage/README.md")
    assert sitegen(*PROMOTE).exit_code == 0
    write({"catalogue/drafts/NOTES.md": "Edited."})
    template = load_catalogue()[-1]
    assert (template.readme, template.diagnostics) == ("Shared.", ())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (os.mkfifo, "it is not a regular file"),
        (lambda path: os.symlink("../../runs", path), "it lies among the run records"),
        (lambda path: os.symlink("../../..", path), "a symlink on its path leads out"),
    ],
)
def test_what_may_not_be_read_is_not_copied_even_if_it_is_excluded(write, sitegen, make, cause):
    write(run_files() | {"catalogue/sitegen.toml": 'exclude = ["*/extra"]'})
    make("catalogue/drafts/triage/extra")
    result = sitegen(*PROMOTE)
    assert result.exit_code == 1
    assert f"cannot copy 'drafts/triage/extra': {cause}" in result.stderr
    assert sorted(os.listdir("catalogue")) == ["drafts", "runs", "sitegen.toml"]


def test_a_loose_draft_becomes_a_package_with_its_schemas(write, sitegen):
    service = "{instruction: Go., schema: s/a.json, emit: {writes: b}}"
    loose = f"{PIPELINE}  - {{id: op, on: ticket.seen, action: operator, service: {service}}}\n"
    write({"catalogue/drafts/loose.yml": loose, "catalogue/drafts/s/a.json": "{}"})
    write(run_files(pipelineRef="drafts/loose.yml"))
    os.unlink(f"catalogue/runs/{RUN}.jsonl")
    assert sitegen("promote", "drafts/loose.yml", "--run", RUN).exit_code == 0
    copied = read_files("catalogue/templates/loose")
    assert sorted(copied) == ["pipeline.yaml", "s/a.json", "template.json"]
    assert load_catalogue()[-1].provenance.status == "attested"


def test_only_a_draft_is_promoted(write, sitegen):
    write(run_files() | {"catalogue/a.yaml": PIPELINE})
    assert "is no draft" in sitegen("promote", "a.yaml", "--run", RUN).stderr


def test_what_a_killed_promotion_leaves_fails_no_check_and_stops_no_retry(write, sitegen):
    write(run_files("private"))
    die_at_the_last_rename = (
        "import os, pathlib; from sitegen.cli.main import main; rename = pathlib.Path.rename;"
        "pathlib.Path.rename = lambda a, b: os._exit(9) if b.name == 'triage' else rename(a, b);"
        "main()"
    )
    command = [sys.executable, "-c", die_at_the_last_rename, *PROMOTE, "--runs", "private"]
    assert subprocess.run(command, check=False).returncode == 9
    [leftover] = Path("catalogue").glob(".promoting-*")
    assert (leftover / ".gitignore").read_text() == "*\n"
    assert [(entry.ref, entry.valid) for entry in load_catalogue()] == [("drafts/triage", True)]
    assert sitegen(*PROMOTE, "--runs", "private").exit_code == 0
    assert load_catalogue()[-1].provenance.status == "verified"


def test_an_interrupted_promotion_leaves_nothing_behind(write, sitegen, monkeypatch):
    write(run_files("private"))
    before, rename = everything(), Path.rename

    def interrupt_the_last(source, target):
        if target.name == "triage":
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupt_the_last)
    assert sitegen(*PROMOTE, "--runs", "private").exit_code == 130
    assert everything() == before
