"""The commands that the guides show are run, and print what the guides say."""

import json
import os
import re
import subprocess
import sysconfig
from textwrap import dedent

import pytest

from sitegen.pipelines.compiler import compile_pipeline
from tests.gate.repository import commit, environment, git
from tests.support import PIPELINE, REPOSITORY, read_files

BLOCK = re.compile(r"^ *```(sh|console)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
RUN = "2026-07-14T09-30-00-000Z-1"


def commands_of(guide):
    """Each command and a pattern for its output, in which a line of `...` stands for any lines."""
    for language, block in BLOCK.findall((REPOSITORY / "docs" / guide).read_text("utf-8")):
        if language == "sh":
            yield dedent(block), ".*"
            continue
        for exchange in re.split(r"^\$ ", dedent(block), flags=re.MULTILINE)[1:]:
            command, _, output = exchange.partition("\n")
            yield command, ".*".join(map(re.escape, output.split("...\n")))


def follow(guide):
    commands = list(commands_of(guide))
    assert commands
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for command, output in commands:
        done = subprocess.run(
            ["bash", "-ec", command], env=environment(PATH=path), capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        assert re.fullmatch(output, done.stdout, re.DOTALL), f"{command}\n{done.stdout}"


@pytest.fixture(autouse=True)
def _clone(write, monkeypatch):
    git("init", "--bare", "origin")
    git("init", "--initial-branch=main", "clone")
    monkeypatch.chdir("clone")
    git("remote", "add", "origin", "../origin")


def test_the_guide_to_publishing():
    follow("publishing.md")


def test_the_guide_to_gating(sitegen):
    sitegen("init")
    commit()
    follow("gating.md")


def test_the_guide_to_provenance(write):
    metadata = {
        "id": RUN,
        "pipelineRef": "drafts/triage",
        "pipelineId": "triage",
        "status": "settled",
        "finishedAt": "2026-07-14T09:31:00Z",
        "key": "private",
    }
    log = [*compile_pipeline(PIPELINE).seeds, {"kind": "fact", "payload": {"text": "private"}}]
    write(
        {
            "clone/catalogue/drafts/triage/pipeline.yaml": PIPELINE,
            f"runs/{RUN}.meta.json": json.dumps(metadata),
            f"runs/{RUN}.jsonl": "\n".join(map(json.dumps, log)),
        }
    )
    commit()
    follow("provenance.md")
    assert b"private" not in b"".join(read_files("catalogue").values())
