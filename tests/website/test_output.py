import json
import os
import shutil
from pathlib import Path

import pytest

from sitegen.website.manifest import MANIFEST
from sitegen.website.output import File, Output
from tests.support import PIPELINE, read_files


@pytest.fixture(autouse=True)
def _catalogue(write):
    write({"catalogue/a.yaml": PIPELINE, "catalogue/team/b.yaml": PIPELINE})


def list_in_manifest(*paths):
    with open(f"site/{MANIFEST}", "a") as manifest:
        manifest.writelines(json.dumps([path, "", 0]) + "\n" for path in paths)


@pytest.mark.parametrize("theirs", ["index.html", "notes/todo.txt"])
def test_a_folder_with_someone_elses_file_is_refused_untouched(write, sitegen, theirs):
    write({f"site/{theirs}": "mine"})
    result = sitegen("build")
    assert (result.exit_code, theirs in result.stderr) == (2, True)
    assert read_files("site") == {theirs: b"mine"}


@pytest.mark.parametrize("output", [".", "catalogue", "catalogue/team", "catalogue/a.yaml"])
def test_the_catalogue_is_never_the_output(sitegen, output):
    before = read_files(".")
    assert sitegen("build", "-o", output).exit_code == 2
    assert read_files(".") == before


def test_hidden_files_and_cname_stay_even_if_the_manifest_lists_them(write, sitegen):
    theirs = {"site/CNAME": "example.org", "site/.git/HEAD": "x", "site/.nojekyll": "mine"}
    write(theirs | {"precious.txt": "kept"})
    sitegen("build")
    list_in_manifest("CNAME", ".git/HEAD", "../precious.txt", os.path.abspath("precious.txt"))
    assert sitegen("build").exit_code == 0
    assert all(Path(name).read_text() == text for name, text in theirs.items())
    assert Path("precious.txt").exists()


@pytest.mark.parametrize("path", ["entries", "index.html", MANIFEST])
def test_nothing_is_written_through_a_symlink(write, sitegen, path):
    sitegen("build")
    shutil.move(f"site/{path}", "moved")
    os.symlink("../moved", f"site/{path}")
    write({"catalogue/sitegen.toml": 'title = "Changed"'})
    assert sitegen("build").exit_code == 2
    assert not any(b"Changed" in text for name, text in read_files(".").items() if "moved" in name)


def test_stale_pages_and_their_folders_are_removed(sitegen):
    sitegen("build")
    shutil.rmtree("catalogue/team")
    sitegen("build")
    assert not Path("site/entries/team").exists()


def test_only_what_changed_is_written_again(write, sitegen):
    sitegen("build")
    for file in Path("site").rglob("*"):
        os.utime(file, (0, 0))
    write({"catalogue/a.yaml": f"{PIPELINE}# a remark\n"})
    sitegen("build")
    written = {name for name in read_files("site") if Path("site", name).stat().st_mtime}
    assert written == {MANIFEST, "entries/a.yaml.html", "entries/a.yaml.compiled.json"}


def test_a_damaged_or_missing_page_is_restored(sitegen):
    sitegen("build")
    clean = read_files("site")
    Path("site/entries/a.yaml.html").write_text("cut sh")
    Path("site/index.html").unlink()
    sitegen("build")
    assert read_files("site") == clean


def test_a_fault_in_one_of_an_entrys_files_leaves_none_that_the_manifest_lacks():
    files = [File("a.html", "1", lambda: "page"), File("a.json", "1", lambda: 1 / 0)]
    with pytest.raises(ZeroDivisionError):
        Output("site", os.path.abspath("catalogue")).put(files)
    assert os.listdir("site") == [MANIFEST]


def test_a_hard_linked_backup_is_not_changed(write, sitegen):
    sitegen("build")
    os.link("site/index.html", "backup.html")
    write({"catalogue/sitegen.toml": 'title = "Changed"'})
    sitegen("build")
    assert "Changed" not in Path("backup.html").read_text()


def test_a_manifest_of_format_1_is_understood(write, sitegen):
    manifest = '{"format": 1}\n["old/page.html", "0123", 7]\n\n["half.html", "", 0]\n["cut o'
    write({f"site/{MANIFEST}": manifest, "site/old/page.html": "", "site/half.html": ""})
    assert sitegen("build").exit_code == 0
    assert not {"old/page.html", "half.html"} & read_files("site").keys()


def test_a_newer_manifest_is_refused_and_left_alone(write, sitegen):
    write({f"site/{MANIFEST}": '{"format": 2}\n'})
    result = sitegen("build")
    assert (result.exit_code, "newer sitegen" in result.stderr) == (2, True)
    assert read_files("site") == {MANIFEST: b'{"format": 2}\n'}


def test_a_site_inside_its_catalogue_is_not_taken_for_entries(write, sitegen):
    write({"catalogue/f.formula.yaml": "formula: f\nsteps: [{ id: a }]"})
    sitegen("build", "-o", "catalogue/public")
    assert "Passed: 3 entries" in sitegen("check").stdout
