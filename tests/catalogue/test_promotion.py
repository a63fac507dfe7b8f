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


def test_only_a_draft_is_promoted(write, sitegen):
    write(run_files() | {"catalogue/a.yaml": PIPELINE})
    assert "is no draft" in sitegen("promote", "a.yaml", "--run", RUN).stderr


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
