import json
import shlex
from pathlib import Path

import pytest

from sitegen.website import urls
from sitegen.website.pages.formula import FormulaPage
from tests.support import read_files
from tests.website.pages import broken_links, page_of

FAMILY = {
    "catalogue/base.formula.yaml": """
        formula: base
        vars: { topic: { required: true }, tone: plain }
        steps:
          - { id: write, title: "Write on {{topic}}" }
          - { id: spell, needs: write }
          - { id: layout, needs: write }
    """,
    "catalogue/twice.formula.yaml": """
        formula: twice
        type: expansion
        template:
          - { id: "{target}.draft" }
          - { id: "{target}.redraft", needs: "{target}.draft" }
    """,
    "catalogue/child.formula.yaml": """
        formula: child
        extends: base
        compose:
          - expand: { target: write, with: twice }
          - gate: { before: layout, condition: "env.READY == yes" }
    """,
    "catalogue/child.cases.yaml": "cases: [{ name: runs through, vars: { topic: tea } }]",
}


@pytest.fixture
def child(write, sitegen):
    write(FAMILY)
    sitegen("build")
    assert broken_links("site") == []
    return page_of("child.formula.yaml")


def test_a_step_links_to_the_lines_and_rules_that_made_it(child):
    assert "twice.formula.yaml:6↳ expand on write with twice at child.formula.yaml:5" in child.text
    assert {"../entries/twice.formula.yaml.html#L6", "#L5"} <= {*child.values("href")}


def test_gates_parallel_steps_and_relations_are_shown(child):
    assert "Held until env.READY == yes" in child.text
    assert "2 stepsspell, layout" in child.text
    assert "Is extended bychild.formula.yaml" in page_of("base.formula.yaml").text


def test_an_expansion_shows_what_it_does_to_a_step(child):
    page = page_of("twice.formula.yaml")
    assert "what it does to a sample step" in page.text
    assert [n["href"][-7:] for n in page.classed("step", "node", "derived")][-1] == "redraft"


def test_a_failed_rehearsal_shows_where_its_timeline_stopped(child):
    assert len(child.classed("done")) == 3
    assert "blocked layout" in child.text


def test_the_flat_export_is_the_commands_own(child, sitegen):
    exported = sitegen("cook", "child", "--format", "beads").stdout
    assert json.loads(
        Path("site", urls.flat_export("child.formula.yaml")).read_text()
    ) == json.loads(exported)
    assert "bd mol pour child --var topic=..." in child.text


def test_a_long_description_is_summed_up_by_its_first_paragraph(write, sitegen):
    steps = [{"id": "a", "description": "Run `make <x>`\nand **wait**.\n\n" + "Then more. " * 50}]
    write({"catalogue/a.formula.json": json.dumps({"formula": "a", "steps": steps})})
    sitegen("build")
    summary = "<summary>Run make &lt;x&gt; and wait.</summary>"
    assert summary in page_of("a.formula.json").html


def test_a_name_stays_one_argument_in_the_pour_line(write, sitegen):
    write({"catalogue/a.formula.yaml": "formula: -a; $(b)"})
    sitegen("build")
    line = page_of("a.formula.yaml").text.split("pour it: ")[1].split(" Source")[0]
    assert shlex.split(line) == ["bd", "mol", "pour", "--", "-a; $(b)"]


def test_a_broken_formula_shows_its_steps_but_offers_no_export(write, sitegen):
    cycle = "formula: a\nsteps: [{ id: x, needs: y }, { id: y, needs: x }]"
    write({"catalogue/a.formula.yaml": cycle})
    assert sitegen("build").exit_code == 1
    assert {"step-x", "step-y"} <= {*page_of("a.formula.yaml").values("id")}
    assert urls.flat_export("a.formula.yaml") not in read_files("site")


def test_a_long_formula_is_batched_and_every_step_keeps_its_anchor(write, sitegen, monkeypatch):
    monkeypatch.setattr(FormulaPage, "detailed_steps", 100)
    write({"catalogue/a.formula.yaml": "formula: a\ncompose: [loop: { count: 300, body: [x] }]"})
    sitegen("build")
    assert len(page_of("a.formula.yaml").classed("batch")) == 5
    assert "step-x.iter300" in page_of("a.formula.yaml").values("id")
    assert broken_links("site") == []


def test_the_place_of_a_search_path_is_not_published(write, sitegen):
    write({"machine-path/base.formula.yaml": FAMILY["catalogue/base.formula.yaml"]})
    write({"catalogue/a.formula.yaml": "formula: a\nextends: base"})
    assert sitegen("build", "--search-path", "machine-path").exit_code == 0
    assert not [name for name, text in read_files("site").items() if b"machine-path" in text]
    assert broken_links("site") == []
