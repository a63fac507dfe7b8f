import os

import pytest

from sitegen.website.markdown import LONGEST_MARKDOWN, render_markdown
from tests.support import PIPELINE, read_files
from tests.website.pages import PNG, Page, broken_links, page_of


@pytest.fixture
def readme_page(write, sitegen):
    def build(text, more=None):
        write(
            {
                "catalogue/team/a/pipeline.yaml": PIPELINE,
                "catalogue/team/a/README.md": text,
                "catalogue/team/b c/pipeline.yaml": PIPELINE,
                "catalogue/team/b c/README.md": "# B\n## Über uns",
                **(more or {}),
            }
        )
        assert sitegen("build").exit_code == 0
        assert broken_links("site") == []
        return page_of("team/a")

    return build


@pytest.mark.parametrize(
    ("written", "ending"),
    [
        ("../b%20c", ".html"),
        ("<../b c/pipeline.yaml>", ".html"),
        ("../b%20c/README.md#über-uns", ".html#readme-über-uns"),
        ("pipeline.yaml", "#file-1"),
        ("#Notes", "#readme-notes"),
        ("../../README.md", "../../index.html"),
        ("..", "index.html?folder=team#entries"),
        ("https://example.org/x", "https://example.org/x"),
    ],
)
def test_a_link_leads_to_where_the_site_shows_its_target(readme_page, written, ending):
    html = readme_page(f"# Notes\n[there]({written})").html
    assert f'{ending}">there</a>' in html


def test_a_link_to_an_unpublished_file_goes_to_the_repository(readme_page):
    settings = {"catalogue/sitegen.toml": 'repository = "https://example.org/o/r/tree/main/c"'}
    page = readme_page("[plan](docs/plan.md)", settings)
    assert "https://example.org/o/r/blob/main/c/team/a/docs/plan.md" in page.values("href")


@pytest.mark.parametrize(
    "written", ["plan.md", "/etc/passwd", "ftp://example.org", "//example.org"]
)
def test_a_link_that_could_not_work_becomes_text(readme_page, written):
    assert "<span>there</span>" in readme_page(f"[there]({written})").html


def test_local_images_are_published(readme_page):
    more = {
        "catalogue/team/a/img/a b.png": PNG,
        "catalogue/README.md": "![x](team/a/img/a%20b.png)",
    }
    for page in (readme_page("![a flow](<img/a b.png>)", more), Page("site/index.html")):
        [image] = [src for src in page.values("src") if "images/" in src]
        assert (page.path.parent / image).read_bytes() == PNG


@pytest.mark.parametrize(
    "target",
    ["../../../outside.png", "link.png", ".hidden.png", "../../runs/r.png", "x.svg", "fake.png"],
)
def test_no_other_file_is_published_as_an_image(readme_page, write, target):
    secret = PNG + b"SECRET"
    package = "catalogue/team/a"
    write({"outside.png": secret, f"{package}/.hidden.png": secret, "catalogue/runs/r.png": secret})
    write({f"{package}/x.svg": "<svg>SECRET</svg>", f"{package}/fake.png": "<html>SECRET"})
    os.symlink(".hidden.png", f"{package}/link.png")
    settings = {"catalogue/sitegen.toml": 'exclude = ["team/a/link.png"]'}
    assert "a flow" in readme_page(f"![a flow]({target}) [b]({target})", settings).text
    assert not any(b"SECRET" in content for content in read_files("site").values())


def test_a_remote_image_becomes_a_link():
    html = render_markdown("![chart](https://example.org/c.png)", 2)
    assert html == '<p><a href="https://example.org/c.png">chart</a></p>\n'


def test_headings_stand_under_the_pages_own_and_skip_no_level():
    assert render_markdown("# a\n#### b\n## c", 2) == "<h2>a</h2>\n<h3>b</h3>\n<h3>c</h3>\n"


def test_a_table_is_not_filled_up_far_beyond_its_text():
    head = "|a" * 100 + "|\n" + "|-" * 100 + "|\n"
    assert render_markdown(head + ("|b" * 100 + "|\n") * 100, 2).count("<td>") == 10_000
    assert render_markdown(f"{head}b\n\n" + "c\n" * 100, 2).count("<td>") == 100
    assert "<td>" not in render_markdown(head + "b\n" * 100, 2)


def test_a_long_address_is_not_repeated_without_bound():
    definition = f"[a]: https://example.org/{'x' * 3_000}\n\n"
    assert render_markdown(definition + "[a] " * 3, 2).count("<a href") == 3
    assert render_markdown(definition + "[a] " * 300, 2).count("example.org") == 1


def test_a_huge_text_is_shown_as_written():
    assert render_markdown("<" * (LONGEST_MARKDOWN + 1), 2).startswith("<pre>&lt;&lt;")
