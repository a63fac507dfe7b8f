import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import BROKEN_PIPELINE, PIPELINE, SAMPLE

SURVEY = "entries/research/literature-survey.html"
ROWS = "#entries tbody tr"


def search(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    return page.get_by_role("option")


@pytest.mark.parametrize(
    ("typed", "destination"),
    [
        ("ticket-triage", "entries/support/ticket-triage.html"),
        ("SURVEY.GAPS.LISTED", f"{SURVEY}#fact-survey.gaps.listed"),
        ("papers bear question", f"{SURVEY}#knot-field.mapped"),
        ("never-ready", "codes/never-ready.html"),
    ],
)
def test_search_leads_from_any_page_to_the_thing_named(page, base, typed, destination):
    page.goto(f"{base}/entries/finance/invoice-matching.html")
    search(page, typed)
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{base}/{destination}")


def test_an_exact_name_comes_first_and_authors_text_stays_text(page, write, sitegen):
    ids = ["a-café-too", "café-au-lait", "<img src=x>café", "café"]
    write({f"catalogue/{n}.yaml": f"pipeline: '{name}'" for n, name in enumerate(ids)})
    sitegen("build")
    page.goto(Path("site/index.html").absolute().as_uri())
    expect(search(page, "cafe").locator("b")).to_have_text([ids[n] for n in (3, 1, 0, 2)])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("café-au-lait")
    search(page, "no such thing")
    expect(page.get_by_role("status")).to_have_text("No results")


def test_filters_live_in_the_url(page, base):
    page.goto(f"{base}/index.html")
    everything = page.locator(ROWS).count()
    page.get_by_label("Kind").select_option("template")
    expect(page).to_have_url(f"{base}/index.html?kind=template")
    expect(page.locator(ROWS)).to_have_count(2)
    page.reload()
    expect(page.locator(ROWS)).to_have_count(2)
    page.get_by_label("Verdict").select_option("not-loadable")
    expect(page.locator(ROWS)).to_have_count(0)
    page.go_back()
    page.go_back()
    expect(page.locator(ROWS)).to_have_count(everything)


def test_a_breadcrumb_lists_its_folder(page, base):
    page.goto(f"{base}/{SURVEY}")
    page.locator(".crumbs a").click()
    expect(page.locator(ROWS)).to_have_count(len([*(SAMPLE / "research").iterdir()]))
    page.get_by_role("link", name="literature-survey").click()
    expect(page).to_have_url(f"{base}/{SURVEY}")


def test_a_filter_covers_every_page_of_a_long_list(page, write, sitegen):
    write({f"catalogue/p{number:03}.yaml": f"pipeline: p{number}" for number in range(230)})
    sitegen("build", "--jobs", "1")
    page.goto(Path("site/index.html").absolute().as_uri() + "?verdict=ok")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(ROWS)).to_have_count(230)


def test_the_diagram_traces_zooms_pans_and_links(page, base):
    page.goto(f"{base}/{SURVEY}")
    node, canvas = page.locator('a.node[href="#input-question"]'), page.locator(".canvas")
    node.hover()
    expect(page.locator('a.node[href="#operator-list.gaps"]')).to_contain_class("traced")
    expect(page.locator('a.node[href="#input-abstracts"]')).not_to_contain_class("traced")

    width = node.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert node.bounding_box()["width"] == pytest.approx(width * 1.25, rel=0.02)

    top, box = canvas.evaluate("it => it.scrollTop"), canvas.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 300)
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + 250, steps=3)
    page.mouse.up()
    assert canvas.evaluate("it => it.scrollTop") == pytest.approx(top + 50, abs=1)

    page.get_by_role("button", name="Fit the diagram").click()
    assert canvas.evaluate("it => it.scrollHeight <= it.clientHeight")
    node.click()
    expect(page.locator(":target")).to_contain_text("survey.requested")


def test_raw_json_is_a_click_away_and_coloured(page, base):
    page.goto(f"{base}/{SURVEY}")
    page.get_by_role("link", name="Raw JSON").first.click()
    expect(page.locator("#file-2 .t-key").first).to_be_visible()
    schema = SAMPLE / "research/literature-survey/schemas/themes.schema.json"
    assert (
        page.locator("#file-2 [id] > span").all_text_contents() == schema.read_text().splitlines()
    )


def test_the_colour_scheme_can_be_switched_and_is_remembered(page, base):
    page.goto(f"{base}/index.html")
    page.get_by_role("button", name=re.compile("light and dark")).click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_site_can_be_read_without_javascript(new_page, base):
    page = new_page(java_script_enabled=False)
    page.goto(f"{base}/index.html")
    expect(page.get_by_role("search")).to_have_count(0)
    page.get_by_role("link", name="literature-survey").click()
    page.locator('a.node[href="#knot-field.mapped"]').click()
    expect(page.locator("[id='knot-field.mapped']")).to_be_in_viewport()


VIEWS = {
    "light": {"color_scheme": "light"},
    "dark phone": {"color_scheme": "dark", "viewport": {"width": 360, "height": 740}},
}


def assert_usable(page, violations):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "url",
    [
        "index.html",
        SURVEY,
        "entries/templates/new-starter.html",
        "entries/reference/moderated-forum.yaml.html",
        "entries/formulas/launch-feature.formula.yaml.html",
        "entries/formulas/secrets-scan.formula.yaml.html",
        "diagnostics/index.html",
        "provenance/index.html",
        "fact-types/index.html",
        "fact-types/in/survey.html",
        "codes/index.html",
        "codes/unknown-knot.html",
        "404.html",
    ],
)
def test_each_kind_of_page_is_accessible_and_fits(new_page, sample_site, violations, url, view):
    page = new_page(**VIEWS[view])
    page.goto((sample_site / url).as_uri())
    assert_usable(page, violations)


@pytest.mark.parametrize("width", [360, 1200])
def test_long_names_and_wide_tables_are_never_cut_off(new_page, write, sitegen, violations, width):
    name = "long" * 40
    write(
        {
            "catalogue/README.md": f"{f'|{name}' * 9}\n{'|-' * 9}\n",
            "catalogue/a.yaml": PIPELINE.replace("ticket", name),
            "catalogue/b.formula.yaml": f"formula: {name}\nvars: {{ {name}: {name} }}",
        }
    )
    sitegen("build")
    page = new_page(viewport={"width": width, "height": 800})
    for url in ("index", "entries/a.yaml", "entries/b.formula.yaml", "fact-types/index"):
        page.goto(Path(f"site/{url}.html").absolute().as_uri())
        assert_usable(page, violations)
        cards = page.locator(".card")
        assert cards.evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)"), url


def test_a_tall_diagram_shrinks_to_be_seen_whole(new_page, sample_site):
    page = new_page(viewport={"width": 1280, "height": 850})
    page.goto((sample_site / SURVEY).as_uri())
    assert page.locator(".canvas").evaluate("it => it.scrollHeight <= it.clientHeight")


@pytest.mark.parametrize("view", VIEWS)
def test_broken_entries_open_search_and_a_pale_accent_are_accessible(
    new_page, write, sitegen, violations, view
):
    dead = PIPELINE.replace("match: ticket.opened", "match: ticket.closed")
    write({"catalogue/a.yaml": BROKEN_PIPELINE, "catalogue/b.yaml": dead})
    write({"catalogue/sitegen.toml": 'accent = "#ffee00"'})
    sitegen("build")
    page = new_page(**VIEWS[view])
    for name in ("a", "b"):
        page.goto(Path(f"site/entries/{name}.yaml.html").absolute().as_uri())
        assert_usable(page, violations)
    expect(search(page, "ticket").first).to_be_visible()
    assert_usable(page, violations)
