import html
import json
import shutil
from pathlib import Path

import pytest

from sitegen.diagnostics.explanations import known_codes
from sitegen.website import urls
from tests.support import BROKEN_PIPELINE, PIPELINE, SAMPLE, read_files
from tests.website.pages import PNG, Page, broken_links, page_of

SURVEY = "research/literature-survey"


def test_every_link_and_anchor_of_the_sample_site_leads_somewhere(sample_site):
    assert broken_links(sample_site) == []


def test_the_link_check_notices_a_missing_page_and_a_missing_anchor(write):
    site = write({"index.html": '<a href="gone.html"></a><a href="#gone"></a>'})
    assert [link for _, link in broken_links(site)] == ["gone.html", "#gone"]


def test_two_builds_in_different_places_are_the_same_byte_for_byte(sample_site, write, sitegen):
    shutil.copytree(SAMPLE, "elsewhere/catalogue")
    assert sitegen("build", "elsewhere/catalogue", "--strict").exit_code == 0
    assert read_files("site") == read_files(sample_site)


def test_a_typical_package_costs_under_80_kb(sample_site):
    files = Path(sample_site, "entries/research").glob("literature-survey.*")
    assert 10_000 < sum(file.stat().st_size for file in files) < 80_000


def test_a_pipeline_page_opens_up_its_unfold_and_its_schemas(sample_site):
    page = page_of(SURVEY, sample_site)
    for shown in (
        "For each item of themes, it sows a knot",
        "One operator then closes them all",
        "The grade of field is at least 0.7",
        "array 2 to 4 items",
        "At most 18",
        "Ends insurvey.gaps.listed",
    ):
        assert shown in page.text
    assert len(page.classed("node", "derived")) == 3  # The knot, the close, and their legend.


def test_a_template_page_shows_its_chain_and_its_draft_links_back(sample_site):
    text = page_of("templates/new-starter", sample_site).text
    assert "Differs from this template" in text
    assert '"laptop.ordered""equipment.ordered"' in text
    assert "not who wrote them" in text
    draft = page_of("drafts/new-starter", sample_site)
    assert "../../entries/templates/new-starter.html" in draft.values("href")


def test_the_site_has_its_files_for_programs(sample_site, sitegen):
    listed = json.loads(Path(sample_site, "catalogue.json").read_text())
    entry = next(each for each in listed["entries"] if each["ref"] == SURVEY)
    compiled = json.loads(Path(sample_site, entry["compiled"]).read_text())
    assert compiled == json.loads(sitegen("compile", SAMPLE / SURVEY).stdout)
    assert listed["summary"] == {"entries": len(listed["entries"]), "errors": 0, "warnings": 0}
    files = read_files(sample_site)
    assert b"passing" in files["badge.svg"]
    assert {".nojekyll", "404.html", "schemas/pipeline.schema.json"} <= files.keys()
    assert {*map(urls.code_page, known_codes())} <= files.keys()
    assert "sitemap.xml" not in files


def test_a_broken_entry_has_a_page_with_each_diagnostic_under_its_line(write, sitegen):
    text = BROKEN_PIPELINE.replace("knots:\n", "knots:\n  - { id: odd, strategy: guess }\n")
    write({"catalogue/bad.yaml": text, "catalogue/good.yaml": PIPELINE, "catalogue/nil.yaml": ""})
    assert sitegen("build").exit_code == 1
    page = page_of("bad.yaml")
    assert "did you mean 'ticket.seen'?" in html.unescape(page.html.split("id=L14")[1])
    assert '"strategy": "guess"' in page.text
    assert "Ready when ticket != null" in page.text
    assert "the file is empty" in page_of("nil.yaml").text
    assert "4 errors" in Path("site/badge.svg").read_text()
    assert Page("site/index.html").text.index("bad.yaml") < Page("site/index.html").text.index(
        "good"
    )
    assert broken_links("site") == []


def test_what_is_never_reached_is_greyed(write, sitegen):
    write({"catalogue/a.yaml": PIPELINE.replace("match: ticket.opened", "match: ticket.closed")})
    sitegen("build")
    dead = {node.get("href") for node in page_of("a.yaml").classed("node", "dead")}
    assert {"#knot-ticket.seen", "#emit-ack"} <= dead
    assert "#input-body" not in dead


def test_awkward_names_get_distinct_working_urls(write, sitegen):
    names = [
        "a",
        "A",
        "a b",
        "a#b",
        "a%20b",
        "é",
        "e\u0301",
        "a.html",
        "index",
        "con",
        "日本",
        "中国",
    ]
    names += ["a.html/b", "a.compiled.json/b", "/".join(["deep" * 20] * 8)]
    write({f"catalogue/{name}/pipeline.yaml": f"{PIPELINE}# {n}\n" for n, name in enumerate(names)})
    assert sitegen("build").exit_code == 0
    assert len({urls.entry_page(name).casefold() for name in names}) == len(names)
    assert all(f"# {n}" in page_of(name).text for n, name in enumerate(names))
    assert broken_links("site") == []


def test_a_fact_types_page_links_to_its_writers_and_collectors(sample_site):
    links = Page(sample_site / "fact-types/in/survey.html").values("href")
    page = "../../entries/research/literature-survey.html"
    assert {f"{page}#emit-brief", f"{page}#knot-field.mapped"} <= {*links}


def test_an_explanation_names_the_files_of_its_example(sample_site):
    text = Page(sample_site / urls.code_page("provenance-contradicted")).text
    assert "templates/triage/template.json {" in text


def test_a_file_that_cannot_be_read_is_listed_with_no_size(write, sitegen):
    write({"catalogue/a.yaml": "pipeline: [", "catalogue/b.formula.toml": "formula = "})
    sitegen("build")
    text = Page("site/index.html").text
    assert [text.count(each) for each in ("a.yaml", "0 knots", "0 steps")] == [1, 0, 0]


def test_long_lists_are_paged(write, sitegen):
    write({f"catalogue/p{number:03}.yaml": BROKEN_PIPELINE for number in range(205)})
    sitegen("build", "--jobs", "1")
    assert "p204.yaml" not in Page("site/index.html").text
    for second in (
        "page-2.html",
        "diagnostics/page-2.html",
        "fact-types/of-ticket.opened/page-2.html",
    ):
        assert "p204.yaml" in Page(Path("site", second)).text
    assert broken_links("site") == []


def test_the_provenance_page_lists_the_worst_first(write, sitegen):
    shutil.copytree(SAMPLE, "catalogue")
    write({"catalogue/templates/zzz/pipeline.yaml": PIPELINE})
    assert sitegen("build").exit_code == 1
    text = Page("site/provenance/index.html").text
    assert text.index("templates/zzz") < text.index("templates/expense-approval")


def test_the_settings_give_the_site_its_look_and_address(write, sitegen):
    settings = 'title = "Ours"\nurl = "https://example.org/c/"\nlogo = "l.png"\naccent = "#aa0000"'
    write(
        {"catalogue/a.yaml": PIPELINE, "catalogue/sitegen.toml": settings, "catalogue/l.png": PNG}
    )
    assert sitegen("build").exit_code == 0
    files = read_files("site")
    assert b"<loc>https://example.org/c/entries/a.yaml.html</loc>" in files["sitemap.xml"]
    assert b"--brand: #aa0000" in files["assets/site.css"]
    assert files[next(s for s in Page("site/index.html").values("src") if "images" in s)] == PNG
    assert Page("site/404.html").values("href", "src") == ["data:,", "https://example.org/c/"]


@pytest.mark.parametrize(
    ("repository", "expected"),
    [
        ("https://example.org/o/r", "https://example.org/o/r/blob/HEAD/flows/all/a%20b.yaml"),
        ("https://example.org/o/r.git", "https://example.org/o/r/blob/HEAD/flows/all/a%20b.yaml"),
        ("https://example.org/o/r/tree/dev/x", "https://example.org/o/r/blob/dev/x/a%20b.yaml"),
    ],
)
def test_view_source_leads_to_the_file_in_the_repository(write, sitegen, repository, expected):
    settings = f'repository = "{repository}"'
    write({".git/HEAD": "", "flows/all/a b.yaml": PIPELINE, "flows/all/sitegen.toml": settings})
    sitegen("build", "flows/all")
    assert expected in page_of("a b.yaml").values("href")


def test_templates_and_styles_can_be_replaced_or_added(write, sitegen):
    theme = {"theme/404.html": "Lost in {{ site.title }}", "theme/styles/mine.css": "h1 { top: 0 }"}
    write({"catalogue/a.yaml": PIPELINE, **theme})
    assert sitegen("build", "--templates", "theme").exit_code == 0
    assert Path("site/404.html").read_text() == "Lost in Catalogue"
    assert Path("site/assets/site.css").read_text().endswith("h1 { top: 0 }")


@pytest.mark.parametrize("line", ["{{ no_such_thing }}", "{% if %}"])
def test_a_faulty_template_is_named_with_its_line(write, sitegen, line):
    write({"catalogue/a.yaml": PIPELINE, "theme/pipeline.html": f"\n{line}"})
    result = sitegen("build", "--templates", "theme")
    assert (result.exit_code, "cannot render pipeline.html:2" in result.stderr) == (2, True)


def test_a_fault_in_drawing_one_entry_fails_it_and_spares_the_rest(write, sitegen, monkeypatch):
    from sitegen.website.pages import pipeline

    draw = pipeline.draw
    monkeypatch.setattr(pipeline, "draw", lambda graph: draw(graph) if graph.nodes else 1 / 0)
    write({"catalogue/a.yaml": PIPELINE, "catalogue/b.yaml": "pipeline: b"})
    assert sitegen("build").exit_code == 1
    assert "internal-error" in page_of("b.yaml").text
    assert "ticket.seen" in page_of("a.yaml").text


def test_characters_that_hide_or_reorder_source_are_spelt_out(write, sitegen):
    write({"catalogue/a.yaml": f"{PIPELINE}# a\u202eb\n"})
    sitegen("build")
    assert "# aU+202Eb" in page_of("a.yaml").text
