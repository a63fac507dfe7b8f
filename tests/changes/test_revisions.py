import shlex
import shutil
from pathlib import Path

import pytest

from tests.gate.repository import commit, git
from tests.support import PIPELINE, read_files

RENAMED = PIPELINE.replace("id: body", "id: text")
GONE = "the input 'body' is gone"


@pytest.fixture
def base(write):
    write({"catalogue/a/pipeline.yaml": PIPELINE, "catalogue/b é\t.yaml": PIPELINE})
    return commit()


def test_it_touches_neither_the_work_tree_nor_the_index(base, write, sitegen):
    write({"catalogue/a/pipeline.yaml": RENAMED, "catalogue/staged.yaml": PIPELINE})
    git("add", "catalogue/staged.yaml")
    before = read_files(".")
    result = sitegen("diff", "HEAD")
    assert (result.exit_code, read_files(".")) == (0, before)
    assert result.stdout.endswith("1 breaking change since 'HEAD' (entries: 1 added, 1 changed)\n")


def test_the_repository_has_no_say_in_what_is_compared(base, write, sitegen):
    attributes = "catalogue/a export-ignore\n*.yaml export-subst filter=mark ident\n"
    titled = PIPELINE.replace("Triage a ticket", "$Format:%H$ $Id$")
    write({".gitattributes": attributes, "catalogue/c.yaml": titled})
    commit()
    for setting in ("filter.mark.smudge", "filter.mark.clean", "core.fsmonitor"):
        git("config", setting, "touch ran")
    assert sitegen("diff", "HEAD").stdout == "No changes since 'HEAD'\n"
    assert not Path("ran").exists()


def test_a_folder_cannot_stand_in_for_a_revision(base, write, sitegen):
    write({"catalogue/a/pipeline.yaml": RENAMED})
    shutil.copytree("catalogue", "main")
    assert GONE in sitegen("diff", "main").stdout
    assert "No changes" in sitegen("diff", "./main").stdout


def test_it_works_from_any_folder_and_within_a_hook(base, write, sitegen, monkeypatch):
    write({"catalogue/a/pipeline.yaml": RENAMED})
    monkeypatch.chdir("catalogue/a")
    monkeypatch.setenv("GIT_DIR", "../../.git")
    assert GONE in sitegen("diff", base, "..").stdout


def test_a_catalogue_may_be_the_whole_repository(write, sitegen):
    write({"a.yaml": PIPELINE, ".github/workflows/ci.yml": "on: push"})
    commit()
    write({"a.yaml": RENAMED})
    assert sitegen("diff", "HEAD", ".").stdout.endswith("(entries: 1 changed)\n")
    assert GONE in sitegen("diff", "HEAD", "--catalogue", ".").stdout


def test_a_change_behind_a_symlink_is_seen(base, write, sitegen):
    Path("catalogue/link").mkdir()
    Path("catalogue/link/pipeline.yaml").symlink_to("../a/pipeline.yaml")
    commit()
    assert "No changes" in sitegen("diff", "HEAD").stdout
    write({"catalogue/a/pipeline.yaml": RENAMED})
    assert sitegen("diff", "HEAD").stdout.count(GONE) == 2


def test_a_submodule_is_compared_as_it_was(base, write, sitegen):
    write({"catalogue/shared/a.yaml": PIPELINE})
    commit("catalogue/shared")
    commit()
    write({"catalogue/shared/a.yaml": RENAMED})
    commit("catalogue/shared")
    assert GONE in sitegen("diff", "HEAD").stdout
    shutil.rmtree("catalogue/shared")
    assert "cannot read the submodule 'catalogue/shared'" in sitegen("diff", "HEAD").stderr


def test_a_new_catalogue_breaks_nothing_and_says_so(write, sitegen):
    commit()
    write({"catalogue/a.yaml": PIPELINE})
    result = sitegen("diff", "HEAD", "--fail-on", "breaking")
    assert result.exit_code == 0
    assert "the base has no entries here" in result.stdout


@pytest.mark.parametrize("name", ["origin/stable", "stable", "HEAD~1", "origin/stable^", "hash"])
def test_a_shallow_clone_gets_the_command_that_fetches_the_revision(
    base, sitegen, tmp_path, monkeypatch, name
):
    commit()
    git("branch", "stable")
    commit()
    git("clone", "--depth=1", tmp_path.as_uri(), "clone")
    monkeypatch.chdir("clone")
    name = base if name == "hash" else name
    refusal = sitegen("diff", name)
    assert refusal.exit_code == 2
    assert "this shallow clone has no revision" in refusal.stderr
    git(*shlex.split(refusal.stderr.partition("fetch it with: git")[2]))
    assert sitegen("diff", name).exit_code == 0


def test_a_base_that_is_nowhere_stops_the_command(write, sitegen):
    write({"catalogue/a.yaml": PIPELINE})
    result = sitegen("diff", "main")
    assert result.exit_code == 2
    assert "there is no folder 'main'" in result.stderr


def test_a_symlink_to_the_catalogue_is_followed_as_the_base_had_it(write, sitegen):
    write({"real/a.yaml": PIPELINE})
    Path("catalogue").symlink_to("real")
    commit()
    write({"other/a.yaml": RENAMED})
    Path("catalogue").unlink()
    Path("catalogue").symlink_to("other")
    assert GONE in sitegen("diff", "HEAD").stdout


@pytest.mark.parametrize("folder", ["library", "library/formulas"])
def test_a_search_path_in_a_submodule_is_read_as_it_was(write, sitegen, folder):
    parent = "formula: parent\nsteps: [{ id: review }]"
    write({"library/formulas/parent.formula.yaml": parent})
    write({"catalogue/child.formula.yaml": "formula: child\nextends: parent"})
    commit("library")
    commit()
    write({"library/formulas/parent.formula.yaml": "formula: parent"})
    commit("library")
    assert "the step 'review' is gone" in sitegen("diff", "HEAD", "--search-path", folder).stdout
