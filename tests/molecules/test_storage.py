"""`format-1/` holds files as the first release wrote them. They must never be regenerated."""

import copy
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from sitegen.errors import Refusal
from sitegen.molecules.run import Run
from sitegen.molecules.standing import Standing
from sitegen.molecules.storage import format as file_format
from sitegen.molecules.storage.records import Damaged
from sitegen.molecules.world import World

FIXTURES = Path(__file__).with_name("format-1")
MOLECULE = json.loads((FIXTURES / "mols/tour-00001.json").read_text())
OUTPUT = {"ok": True, "all": [{"name": "c"}]}


@pytest.fixture
def path(write):
    shutil.copytree(FIXTURES, ".sitegen")
    return Path(".sitegen/mols/tour-00001.json")


@pytest.mark.parametrize("file", ["mols/tour-00001.json", "digests/arm-00002.json"])
def test_a_file_of_format_1_is_read_and_written_back_whole(file):
    data = json.loads((FIXTURES / file).read_text())
    assert json.loads(json.dumps(file_format.write(file_format.read(data)))) == data


def test_a_molecule_of_format_1_carries_on_where_it_was(path, write, mol, monkeypatch):
    monkeypatch.setenv("TIER", "gold")
    write({"go.mod": ""})
    state = mol("show", "tour-00001")
    assert state["ready"] == ["review", "part", "again", "find.1.greet"]
    assert mol("done", "tour-00001", "review")["events"][-1]["kind"] == "exhausted"
    mol("open", "tour-00001", "review")
    state = mol("open", "tour-00001", "retry")
    while state["ready"]:
        state = mol("done", "tour-00001", state["ready"][0], "--output", json.dumps(OUTPUT))
    assert (state["status"], state["total"]) == ("finished", 10)
    assert mol("show", "tour-00001", "again.1.greet")["title"] == "Greet c"
    assert mol("show", "arm-00002")["history"] == [{"step": "greet", "output": {"ok": True}}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is damaged"),
        (json.dumps(MOLECULE)[:500].encode(), "is damaged"),
        (b"\xff\xfe\xfd", "is damaged"),
        (b"[" * 100_000, "is damaged"),
        (b'{"format": 1}', "'kind' of the file is missing"),
        (b'{"format": 2, "all": "new"}', "its format is 2"),
    ],
    ids=["empty", "cut", "binary", "deep", "bare", "newer"],
)
def test_a_damaged_or_newer_file_is_refused_and_left_alone(path, sitegen, content, cause):
    path.write_bytes(content)
    for verb, *rest in (["done", "review"], ["ready"], ["show"], ["squash"], ["burn", "--force"]):
        result = sitegen("mol", verb, "tour-00001", *rest)
        assert (result.exit_code, cause in result.stderr) == (2, True), verb
    listed = sitegen("mol", "list")
    assert listed.exit_code == 2
    assert [line.split()[2] for line in listed.stdout.splitlines()[1:]] == [
        "unreadable",
        "finished",
    ]
    assert path.read_bytes() == content


def places(value, path=()):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield (*path, key)
        if isinstance(value[key], dict | list):
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("wrong", [..., None, -1, "zzz", "review", ["ship"], {}])
def test_no_wrong_or_missing_value_gets_past_reading_to_break_the_engine(wrong):
    refused = 0
    for *within, key in places(MOLECULE):
        owner = data = copy.deepcopy(MOLECULE)
        for each in within:
            owner = owner[each]
        if wrong is ...:
            del owner[key]
        else:
            owner[key] = wrong
        try:
            run = Run(file_format.read(data), World())
        except Damaged:
            refused += 1
            continue
        for step in Standing.of(run).ready:
            with suppress(Refusal):
                run.complete(step, OUTPUT)
        file_format.read(json.loads(json.dumps(file_format.write(run.molecule()))))
    assert refused > 50


def test_commands_that_run_at_once_all_count(formulas, mol):
    steps = [f"s{n}" for n in range(6)]
    formulas(wide="steps:" + "".join(f"\n- id: {step}" for step in steps))
    command = [sys.executable, "-m", "sitegen", "mol", "done", id_ := mol("pour", "wide")["id"]]
    running = [subprocess.Popen([*command, s], stdout=subprocess.DEVNULL) for s in [*steps, "s0"]]
    assert sorted(each.wait() for each in running) == [0] * 6 + [1]
    assert sorted(each["step"] for each in mol("show", id_)["history"]) == steps


def test_a_kill_while_writing_leaves_the_old_state_and_no_lock(path, mol):
    before = path.read_bytes()
    script = "import os, sitegen.cli.main as m; os.fsync = lambda file: os._exit(9); m.main()"
    command = [sys.executable, "-c", script, "mol", "done", "tour-00001", "part"]
    assert subprocess.run(command, check=False).returncode == 9
    assert path.read_bytes() == before
    mol("done", "tour-00001", "part")
    assert os.listdir(path.parent) == [path.name]
