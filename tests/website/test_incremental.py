"""After any series of edits, a rebuilt site and a live preview both equal a clean build."""

import os
import random
import shutil
from functools import partial
from pathlib import Path

import pytest

from sitegen.catalogue.catalogue import Catalogue
from sitegen.website.live.preview import Preview
from tests.support import PIPELINE, SAMPLE, read_files, write_files
from tests.website.pages import PNG

PARENT = "formula: parent\nsteps: [{ id: a }]\n"
CHILD = "formula: child\nextends: parent\nsteps: [{ id: b, needs: a, description_file: b.md }]\n"
START = {
    "f/parent.formula.yaml": PARENT,
    "f/child.formula.yaml": CHILD,
    "f/other.formula.yaml": "formula: other\nsteps: [{ id: a }]\n",
    "p/pipeline.yaml": PIPELINE,
    "p/README.md": "![i](../i.png) [q](../q.yaml) [t](../templates/new-starter)",
}
EDITS = [
    ("i.png", PNG),
    ("i.png", PNG + b"2"),
    ("q.yaml", PIPELINE),
    ("q.yaml", "pipeline: ["),
    ("README.md", "[q](q.yaml)"),
    ("sitegen.toml", 'title = "Another"'),
    ("sitegen.toml", 'exclude = ["p"]'),
    ("f/b.md", "Do it."),
    ("f/b.md", "Do it well."),
    ("f/parent.formula.yaml", PARENT.replace("id: a", "id: a, title: First")),
    ("f/parent.formula.yaml", PARENT.replace("formula: parent", "formula: renamed")),
    ("f/other.formula.yaml", PARENT),
    ("f/child.formula.yaml", CHILD.replace("extends: parent", "extends: other")),
    ("f/child.cases.yaml", "cases: [{ name: it ends }]"),
    ("drafts/new-starter/pipeline.yaml", PIPELINE),
    ("templates/new-starter/template.json", "{}"),
    ("drafts/release-notes/schemas/notes.schema.json", '{"type": "string"}'),
    ("drafts/release-notes/schemas/spare.schema.json", "{}"),
]


def edit(pick, root):
    """Write, delete or rename something, and give the paths that a watcher would report."""
    chance = pick.random()
    if chance < 0.7:
        name, content = pick.choice(EDITS)
        write_files(root, {name: content})
        return [root / name]
    path = pick.choice(sorted(root.rglob("*")))
    if chance < 0.85 and not path.with_name(f"x{path.name}").exists():
        return [path, path.rename(path.with_name(f"x{path.name}"))]
    (shutil.rmtree if path.is_dir() else os.unlink)(path)
    return [path]


@pytest.fixture
def root(write):
    for folder in ("drafts", "templates", "runs"):
        shutil.copytree(SAMPLE / folder, f"catalogue/{folder}")
    return write_files("catalogue", START).resolve()


@pytest.mark.parametrize("seed", range(int(os.environ.get("SITEGEN_TEST_SEEDS", 4))))
def test_an_incremental_build_equals_a_clean_one(root, sitegen, seed):
    pick, preview = random.Random(seed), Preview(partial(Catalogue.open, root), "live")
    preview.refresh()
    for _ in range(10):
        changed = edit(pick, root)
        preview.refresh([*map(str, changed)])
        sitegen("build")
        assert read_files("live") == read_files("site"), changed
    sitegen("build", "-o", "clean")
    assert read_files("site") == read_files("clean")


@pytest.mark.parametrize(
    ("changed", "reloaded"),
    [
        ("p/pipeline.yaml", {"p"}),
        ("f/parent.formula.yaml", {"f/parent.formula.yaml", "f/child.formula.yaml"}),
        ("drafts/new-starter/pipeline.yaml", {"drafts/new-starter", "templates/new-starter"}),
    ],
)
def test_the_preview_reloads_only_what_a_change_touches(root, changed, reloaded):
    preview = Preview(partial(Catalogue.open, root), "live")
    preview.refresh()
    with Path(root, changed).open("a") as file:
        file.write("# a remark\n")
    refresh = preview.refresh([str(root / changed)])
    assert {entry.verdict.ref for entry in refresh.reloaded} == reloaded
