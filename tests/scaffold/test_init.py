import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.gate.repository import commit, git
from tests.gate.runner import read_yaml
from tests.support import PIPELINE, read_files

WORKFLOW = ".github/workflows/sitegen.yml"
COMMIT = "0123456789abcdef0123456789abcdef01234567"
ADDRESS = "https://git.example.org/team/sitegen"


@pytest.fixture(autouse=True)
def installed_from(write, monkeypatch):
    def pretend(origin):
        record = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
        monkeypatch.setattr("importlib.metadata.distribution", lambda _: record)

    pretend(None)
    return pretend


def source():
    return read_yaml(WORKFLOW)["env"]["SITEGEN_SOURCE"]


def test_the_starter_passes_strictly(sitegen):
    assert sitegen("init").exit_code == 0
    assert sitegen("check", "--strict").stdout == "Passed: 2 entries, 0 errors, 0 warnings\n"


def test_the_settings_that_are_commented_out_are_valid(sitegen):
    sitegen("init")
    settings = Path("catalogue/sitegen.toml")
    settings.write_text(re.sub(r"^# (?=\w+ =|\[)", "", settings.read_text(), flags=re.MULTILINE))
    assert "\n[[warnings]]" in settings.read_text()
    assert sitegen("check").exit_code == 0


def test_an_existing_catalogue_gets_only_the_settings_and_the_workflow(write, sitegen):
    write({"flows/a.yaml": PIPELINE})
    sitegen("init", "flows")
    assert read_files(".").keys() == {"flows/a.yaml", "flows/sitegen.toml", WORKFLOW}
    assert read_yaml(WORKFLOW)["env"]["CATALOGUE"] == "flows"


def test_nothing_is_overwritten(write, sitegen):
    ours = {"catalogue/Readme.md": b"ours", "catalogue/Sitegen.toml": b"not toml", WORKFLOW: b"x"}
    write(ours)
    result = sitegen("init")
    after = read_files(".")
    assert ours.items() <= after.items()
    assert not {"catalogue/README.md", "catalogue/sitegen.toml"} & after.keys()
    assert f"Kept the existing {WORKFLOW}" in result.stdout
    assert sitegen("init").exit_code == 0
    assert read_files(".") == after


def test_a_file_in_the_way_leaves_no_half_of_a_starter(write, sitegen):
    write({".github": "a file"})
    assert sitegen("init").exit_code == 2
    assert read_files(".").keys() == {".github"}


def test_the_workflow_goes_to_the_root_of_the_repository(write, sitegen, monkeypatch, tmp_path):
    write({"docs/index.md": ""})
    commit()
    monkeypatch.chdir("docs")
    sitegen("init", 'a: "b" #c')
    assert read_yaml(tmp_path / WORKFLOW)["env"]["CATALOGUE"] == 'docs/a: "b" #c'


def test_a_path_cannot_become_an_expression(sitegen):
    assert sitegen("init", "${{ github.token }}").exit_code == 2
    assert read_files(".") == {}


def test_it_publishes_the_default_branch_and_not_the_current_one(sitegen):
    commit()
    git("switch", "--create", "add-sitegen")
    assert "Push to 'main'" in sitegen("init").stdout
    Path(WORKFLOW).unlink()
    git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/c++")
    sitegen("init")
    assert read_yaml(WORKFLOW)["on"]["push"]["branches"] == [r"c\+\+"]


def test_the_workflow_asks_for_the_least(sitegen):
    sitegen("init")
    workflow = read_yaml(WORKFLOW)
    assert workflow["on"].keys() == {"pull_request", "merge_group", "push"}
    assert workflow["permissions"] == {}
    assert {name: job["permissions"] for name, job in workflow["jobs"].items()} == {
        "check": {"contents": "read"},
        "deploy": {"pages": "write", "id-token": "write"},
    }
    assert "secrets." not in Path(WORKFLOW).read_text()


@pytest.mark.parametrize("given", [f"git+{ADDRESS}@{COMMIT}", f"{ADDRESS}.git@v1.2.0"])
def test_a_pinned_source_is_taken(sitegen, given):
    assert "Fill in" not in sitegen("init", "--source", given).stdout
    assert source() == "git+" + given.removeprefix("git+")


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ("sitegen", "over https"),
        ("../sitegen", "over https"),
        (f"git+file:///sitegen@{COMMIT}", "over https"),
        (f"git+ssh://git@git.example.org/a/b@{COMMIT}", "over https"),
        (f"git+https://me:hunter2@git.example.org/a/b@{COMMIT}", "credentials"),
        (f"git+{ADDRESS}?token=hunter2@{COMMIT}", "plain address"),
        (f"git+{ADDRESS}", "pinned"),
        (f"git+{ADDRESS}@main", "pinned"),
        (f"git+{ADDRESS}@{COMMIT[:7]}", "pinned"),
    ],
)
def test_any_other_source_is_refused_and_not_repeated(sitegen, given, complaint):
    result = sitegen("init", "--source", given)
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert "hunter2" not in result.output
    assert read_files(".") == {}


@pytest.mark.parametrize(
    "origin",
    [
        None,
        {"url": "file:///home/me/sitegen", "dir_info": {"editable": True}},
        {"url": "file:///home/me/sitegen", "vcs_info": {"vcs": "git", "commit_id": COMMIT}},
        {"url": "https://${TOKEN}@example.org/a", "vcs_info": {"vcs": "git", "commit_id": COMMIT}},
    ],
)
def test_with_no_usable_source_it_says_which_line_to_fill_in(sitegen, installed_from, origin):
    installed_from(origin)
    result = sitegen("init")
    line = int(re.search(r"Fill in SITEGEN_SOURCE on line (\d+)", result.stdout)[1])
    assert Path(WORKFLOW).read_text().splitlines()[line - 1] == '  SITEGEN_SOURCE: ""'
