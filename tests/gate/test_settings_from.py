import shutil
from pathlib import Path

import pytest

from sitegen.cli.gate import open_gated
from tests.gate.repository import commit, git
from tests.support import BROKEN_PIPELINE, PIPELINE

SETTINGS = "catalogue/sitegen.toml"
WARNS = "pipeline: warns # sitegen: ignore[nonsense]\n"
RAISED = '[[warnings]]\ncode = "unknown-code"\nlevel = "error"\n'


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ("", {SETTINGS: 'exclude = ["b.yaml"]', "catalogue/b.yaml": BROKEN_PIPELINE}),
        ("", {SETTINGS: 'drafts = "warn"', "catalogue/drafts/b.yaml": BROKEN_PIPELINE}),
        (RAISED, {SETTINGS: "", "catalogue/b.yaml": WARNS}),
    ],
)
def test_a_change_cannot_loosen_its_own_gate(write, sitegen, base, change):
    write({"catalogue/a.yaml": PIPELINE, **({SETTINGS: base} if base else {})})
    commit()
    write(change)
    assert sitegen("check").exit_code == 0
    assert sitegen("check", "--settings-from", "HEAD").exit_code == 1


def test_the_look_comes_from_the_work_tree(write):
    write(
        {"catalogue/a.yaml": PIPELINE, SETTINGS: 'title = "Old"\ndrafts = "warn"\nlogo = "x.png"'}
    )
    commit()
    write({SETTINGS: 'title = "New"\nlogo = "y.gif"', "catalogue/y.gif": b"GIF89a"})
    opened = open_gated("catalogue", settings_from="main")
    assert (opened.settings.title, opened.settings.drafts) == ("New", "warn")
    assert opened.logo.extension == "gif"


def test_a_catalogue_that_the_base_lacks_is_judged_by_the_defaults(write, sitegen):
    commit()
    write({"catalogue/drafts/a.yaml": BROKEN_PIPELINE, SETTINGS: 'drafts = "warn"'})
    assert sitegen("check", "--settings-from", "HEAD").exit_code == 1


def test_turning_the_catalogue_into_a_symlink_does_not_shed_its_settings(write, sitegen):
    write({"catalogue/a.yaml": PIPELINE, SETTINGS: RAISED})
    commit()
    shutil.rmtree("catalogue")
    write({"elsewhere/a.yaml": WARNS})
    Path("catalogue").symlink_to("elsewhere")
    assert sitegen("check", "--settings-from", "HEAD").exit_code == 1


def test_settings_behind_a_symlink_are_followed_within_the_revision(write, sitegen):
    write({"catalogue/a.yaml": WARNS, "catalogue/config/ours.toml": RAISED})
    Path(SETTINGS).symlink_to("config/ours.toml")
    commit()
    write({"catalogue/config/ours.toml": ""})
    assert sitegen("check", "--settings-from", "HEAD").exit_code == 1


def test_a_catalogue_may_be_the_whole_repository(write, sitegen):
    write({"a.yaml": WARNS, "sitegen.toml": RAISED})
    commit()
    git("rm", "sitegen.toml")
    assert sitegen("check", ".", "--settings-from", "HEAD").exit_code == 1


def test_invalid_settings_in_the_base_stop_the_gate(write, sitegen):
    write({"catalogue/a.yaml": PIPELINE, SETTINGS: "\nexclued = []"})
    commit()
    write({SETTINGS: ""})
    result = sitegen("check", "--settings-from", "HEAD")
    assert result.exit_code == 2
    assert "the settings of 'HEAD' are not valid: line 2: unknown key 'exclued'" in result.stderr


@pytest.mark.parametrize("revision", ["", "nonsense", "--all", "HEAD..HEAD", "^HEAD", "HEAD:a"])
def test_what_is_no_revision_stops_the_gate(write, sitegen, revision):
    write({"catalogue/a.yaml": PIPELINE})
    commit()
    result = sitegen("check", f"--settings-from={revision}")
    assert result.exit_code == 2
    assert "has no revision" in result.stderr


def test_outside_a_repository_it_says_so(write, sitegen):
    write({"catalogue/a.yaml": PIPELINE})
    assert "is in no git repository" in sitegen("check", "--settings-from", "main").stderr
