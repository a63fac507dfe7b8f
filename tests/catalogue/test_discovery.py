import gc
import os

import pytest

from sitegen import SitegenError, load_catalogue
from tests.support import BROKEN_PIPELINE, PIPELINE


def kinds():
    return {entry.ref: entry.kind for entry in load_catalogue(".")}


def codes():
    return {entry.ref: [each.code for each in entry.diagnostics] for entry in load_catalogue(".")}


def test_kinds_follow_from_the_folder_at_the_root(write):
    names = ["a/pipeline.yaml", "a/b/pipeline.yml", "x/loose.yaml", "x/drafts/d/pipeline.yaml"]
    names += [
        "drafts/d/pipeline.yaml",
        "drafts/e.yml",
        "templates/t/pipeline.yaml",
        "reference/r.yaml",
    ]
    write(dict.fromkeys(names, PIPELINE) | {"a/f.formula.yaml": "formula: f"})
    assert kinds() == {
        "a": "bundled",
        "a/b": "bundled",
        "a/f.formula.yaml": "formula",
        "drafts/d": "draft",
        "drafts/e.yml": "draft",
        "reference/r.yaml": "reference",
        "templates/t": "template",
        "x/drafts/d": "bundled",
        "x/loose.yaml": "bundled",
    }


def test_hidden_names_runs_and_a_packages_other_files_are_no_entries(write):
    others = [".github/ci.yml", ".a.yaml", "runs/r.yaml", "a/notes.yaml"]
    write(dict.fromkeys(others, "on: push") | {"a/pipeline.yaml": PIPELINE})
    write({".beads/formulas/f.formula.toml": 'formula = "f"', ".beads/config.yaml": "x: 1"})
    assert kinds() == {".beads/formulas/f.formula.toml": "formula", "a": "bundled"}


def test_the_case_of_a_file_name_hides_nothing(write):
    write({"a/Pipeline.YAML": BROKEN_PIPELINE, "B.YML": BROKEN_PIPELINE})
    assert codes() == {"B.YML": ["unknown-knot"], "a": ["unknown-knot"]}


def test_a_pipeline_at_the_root_hides_no_loose_pipeline(write):
    write({"pipeline.yaml": PIPELINE, "other.yaml": BROKEN_PIPELINE})
    assert codes() == {".": [], "other.yaml": ["unknown-knot"]}


def test_files_that_belong_to_nothing_and_rival_pipelines_are_errors(write):
    write({"a/pipeline.yaml": PIPELINE, "a/pipeline.yml": PIPELINE})
    write({"templates/t/template.json": "{}", "x.cases.yaml": "cases: []"})
    assert codes() == {
        "a": ["ambiguous-package"],
        "templates/t/template.json": ["orphan-file"],
        "x.cases.yaml": ["orphan-file"],
    }


def test_what_cannot_be_read_is_a_failed_entry_and_spares_the_rest(write):
    write({"good.yaml": PIPELINE, "latin.yaml": b"title: caf\xe9", "d/pipeline.yaml": PIPELINE})
    os.mkfifo("pipe.yaml")
    os.symlink("nowhere", "dangling.yaml")
    os.symlink("loop.yaml", "loop.yaml")
    os.symlink("..", "d/up")
    os.symlink("..", "out")
    found = codes()
    assert (found.pop("good.yaml"), found.pop("out")) == ([], ["forbidden-path"])
    names = ["latin.yaml", "pipe.yaml", "dangling.yaml", "loop.yaml", "d"]
    assert found == {name: ["unreadable-file"] for name in names}


def test_a_symlink_that_a_schema_reference_meets_is_reported_once(write):
    service = "{instruction: Go., schema: schemas/a.json, emit: {writes: b}}"
    operator = f"  - {{id: op, on: ticket.seen, action: operator, service: {service}}}"
    write({"a/pipeline.yaml": PIPELINE + operator})
    os.symlink("../..", "a/schemas")
    assert codes() == {"a": ["forbidden-path"]}


@pytest.mark.parametrize("text", ["services: {}", "a: 1\n---\nb: 2", ""])
def test_foreign_yaml_gets_a_hint_and_can_be_excluded(write, sitegen, text):
    write({"a.yaml": PIPELINE, "ops/compose.yaml": text})
    assert "add 'ops/compose.yaml' to 'exclude'" in sitegen("check", ".").stdout
    write({"sitegen.toml": 'exclude = ["ops"]'})
    assert (
        "Passed: 1 entry, 0 errors, 0 warnings (1 entry excluded)" in sitegen("check", ".").stdout
    )


def test_a_reference_artefact_fails_nothing(write):
    write({"reference/r.yaml": BROKEN_PIPELINE})
    [entry] = load_catalogue(".")
    assert (entry.valid, [each.severity for each in entry.diagnostics]) == (True, ["note"])


def test_a_missing_catalogue_is_named(write):
    with pytest.raises(SitegenError, match="'nowhere' does not exist"):
        load_catalogue("nowhere")


def test_loading_leaves_the_callers_garbage_collector_on(write):
    write({"a.yaml": PIPELINE})
    load_catalogue(".")
    assert gc.isenabled()
