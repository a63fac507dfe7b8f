"""Files as people save them, things that are no files, and where a path may lead."""

import os
import re

import pytest

from sitegen.documents import Boundary, Unreadable, parse, read_document

TEXTS = {
    "yaml": "a: |\n  caf\u00e9\n  \u65e5\u672c\nb: 1\n",
    "json": '{"a":\n"caf\u00e9\\n\u65e5\u672c\\n"\n,\n"b": 1}\n',
    "toml": 'a = """caf\u00e9\n\u65e5\u672c\n"""\nb = 1\n',
}
SAVED = {
    "plainly": str.encode,
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with CR": lambda text: text.replace("\n", "\r").encode(),
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "as big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "as UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "with no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("syntax", TEXTS)
def test_a_file_gives_the_same_data_and_places_however_it_was_saved(write, syntax, how):
    write({"file": SAVED[how](TEXTS[syntax])})
    document = read_document("file", syntax, "file")
    assert document.data == {"a": "caf\u00e9\n\u65e5\u672c\n", "b": 1}
    assert document.locate(("b",))[:2] == (4, 1)


@pytest.mark.parametrize("syntax", TEXTS)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: f"```\n{text}```\n", "code fence"),
        (lambda text: f"{text}<<<<<<< HEAD\n{text}=======\n>>>>>>> main\n", "merge conflict"),
        (lambda text: re.sub("([:=]) 1", "\\1\xa01", text) + "c: 2\n", "no-break space"),
    ],
    ids=["fence", "conflict", "no-break space"],
)
def test_what_a_paste_or_a_merge_left_behind_is_named(syntax, damage, cause):
    [problem] = parse(damage(TEXTS[syntax]), syntax).problems
    assert cause in problem.message


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (os.mkdir, "not a regular file"),
        (os.mkfifo, "not a regular file"),
        (lambda path: path.symlink_to(path), "leads back to itself"),
        (lambda path: path.symlink_to("gone"), "does not exist"),
        (lambda path: path.write_bytes(b"a: 1\nb: caf\xe9\n"), "line 2 is not UTF-8"),
    ],
    ids=["missing", "folder", "fifo", "loop", "dangling", "latin-1"],
)
def test_what_cannot_be_read_is_a_document_that_names_the_cause(tmp_path, make, cause):
    make(tmp_path / "p.yaml")
    document = read_document(str(tmp_path / "p.yaml"), "yaml", "p.yaml")
    [problem] = document.problems
    assert (document.readable, problem.code) == (False, "unreadable-file")
    assert cause in problem.message


@pytest.fixture
def boundary(write):
    root = write({"root/a/file": "", "root/runs/log": "", "root/.env": "", "root-2/file": ""})
    for name, target in {"in": "a", "out": "../root-2", "env": ".env", "log": "runs/log"}.items():
        os.symlink(target, f"root/{name}")
    root = root.resolve() / "root"
    return Boundary(str(root), private=(str(root / "runs"),))


@pytest.mark.parametrize("reference", ["a/file", "./a//file", "a/../a/file", "in/file"])
def test_a_path_within_the_boundary_resolves(boundary, reference):
    assert boundary.resolve(reference) == os.path.join(boundary.root, "a", "file")


def test_a_path_may_climb_from_its_base_as_far_as_the_root(boundary):
    base = os.path.join(boundary.root, "a")
    assert boundary.resolve("../b", base) == os.path.join(boundary.root, "b")
    with pytest.raises(Unreadable, match="leaves"):
        boundary.resolve("../../root-2/file", base)


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("/a/file", "absolute"),
        ("C:\\file", "absolute"),
        ("../root-2/file", "leaves"),
        ("out/file", "symlink"),
        ("out/../file", "symlink"),
        (".env", "hidden"),
        ("env", "hidden"),
        (".beads/formulas/.secret", "hidden"),
        ("runs/log", "private"),
        ("log", "private"),
        pytest.param("a/" * 500_000, "longer than", id="very long"),
    ],
)
def test_any_other_path_is_refused_with_its_cause(boundary, reference, cause):
    with pytest.raises(Unreadable, match=cause):
        boundary.resolve(reference)
