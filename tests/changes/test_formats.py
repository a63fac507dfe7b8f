import pytest

from sitegen.changes.model import Change
from sitegen.reports.diff.wording import contrast
from tests.support import PIPELINE


@pytest.fixture(autouse=True)
def _catalogues(write):
    changed = PIPELINE.replace("a ticket", "it")
    write({"old/a.yaml": PIPELINE, "old/b.yaml": "pipeline: b", "catalogue/a.yaml": changed})


def test_text_ends_with_what_breaks(sitegen):
    assert sitegen("diff", "old").stdout.splitlines() == [
        "a.yaml  (bundled, changed)",
        "  * 'title' of the pipeline changed",
        "      - Triage a ticket",
        "      + Triage it",
        "",
        "b.yaml  (bundled, removed)",
        "  ! breaking: the entry is gone",
        "",
        "1 breaking change since 'old' (entries: 1 changed, 1 removed)",
    ]


def test_markdown_starts_with_what_breaks(sitegen):
    assert sitegen("diff", "old", "--format", "markdown").stdout.split("\n\n") == [
        "## 1 breaking change since `old` (entries: 1 changed, 1 removed)",
        "### `b.yaml` (bundled, removed)",
        "- **Breaking:** the entry is gone",
        "### `a.yaml` (bundled, changed)",
        "- `title` of the pipeline changed\n  ```diff\n  - Triage a ticket\n  + Triage it\n  ```\n",
    ]


@pytest.mark.parametrize("output_format", ["text", "markdown", "json", "github"])
def test_it_fails_only_when_asked_to(sitegen, output_format):
    command = ("diff", "old", "--format", output_format)
    assert sitegen(*command).exit_code == 0
    assert sitegen(*command, "--fail-on", "breaking").exit_code == 1


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [
        ("a\nb\nc", "a\nx\nc", ["- b", "+ x"]),
        ("1", 1, ['- "1"', "+ 1"]),
        ("a", "a\n", ['- "a"', '+ "a\\n"']),
        ("." * 500 + "a", "." * 500 + "b", [f"- {'.' * 83}a", f"+ {'.' * 83}b"]),
        (["a" * 50, "b" * 50, "c"], ["a" * 50, "b" * 50], ['- * "c"']),
    ],
)
def test_a_changed_value_shows_where_it_differs(before, after, lines):
    assert contrast(Change("", "").between(before, after)) == lines
