import doctest
import re

import pytest

from sitegen.catalogue.settings import Settings
from sitegen.cli.main import COMMANDS
from sitegen.website.markdown import heading_anchor
from tests.support import PIPELINE, REPOSITORY

DOCS = REPOSITORY / "docs"
PAGES = [REPOSITORY / "README.md", *sorted(DOCS.glob("*.md"))]


def test_the_python_examples_run_as_shown(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)


def test_the_example_settings_are_valid_and_every_key_is_described(write, sitegen):
    text = (DOCS / "catalogue.md").read_text("utf-8")
    example = text.split("```toml")[1].split("```")[0]
    write({"catalogue/sitegen.toml": example, "catalogue/a.yaml": PIPELINE})
    assert sitegen("check").exit_code == 0
    assert [key for key in Settings.model_fields if f"| `{key}` |" not in text] == []


def test_every_command_and_every_page_is_listed():
    commands, readme = (DOCS / "commands.md").read_text("utf-8"), PAGES[0].read_text("utf-8")
    assert [name for name in COMMANDS if f"| `{name} " not in commands] == []
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert heading_anchor(anchor) in map(heading_anchor, headings), anchor
