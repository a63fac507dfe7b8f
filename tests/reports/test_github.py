import json
from pathlib import Path

import pytest

from tests.gate.repository import commit
from tests.gate.runner import commands_in
from tests.support import BROKEN_PIPELINE, PIPELINE

WARNS = "pipeline: warns # sitegen: ignore[nonsense]\n"
HOSTILE = "x\n::add-mask::a\r  ::error::b ##[error]c \x1b[2J %0A::notice::d"


@pytest.fixture
def summary(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    return tmp_path / "summary.md"


def test_a_finding_becomes_an_annotation_and_errors_go_first(write, sitegen):
    write({"catalogue/a.yaml": WARNS, "catalogue/b.yaml": BROKEN_PIPELINE})
    first, second, last = sitegen("check", "--format", "github").stdout.splitlines()
    assert first == (
        "::error file=catalogue/b.yaml,line=13,col=16,endColumn=18,title=unknown-knot"
        "::no knot is named 'ticket.sen'%0Adid you mean 'ticket.seen'?"
        "%0Aat catalogue/b.yaml:13:16 descriptors[0].on"
    )
    assert second.startswith("::warning file=catalogue/a.yaml,line=1,")
    assert last == "Failed: 2 entries, 1 error, 1 warning"


def test_paths_start_at_the_root_of_the_repository(write, sitegen, monkeypatch):
    write({"deep/catalogue/a,b: 100%.yaml": BROKEN_PIPELINE})
    commit()
    monkeypatch.chdir("deep")
    [(_, properties, _)] = commands_in(sitegen("check", "--format", "github").stdout)
    assert properties["file"] == "deep/catalogue/a,b: 100%.yaml"


@pytest.mark.parametrize("output_format", ["text", "json", "github", "sarif"])
@pytest.mark.parametrize(
    ("pipeline", "options", "status"),
    [(PIPELINE, [], 0), (WARNS, [], 0), (WARNS, ["--strict"], 1), (BROKEN_PIPELINE, [], 1)],
)
def test_the_exit_status_is_the_same_in_every_format(
    write, sitegen, output_format, pipeline, options, status
):
    write({"catalogue/a.yaml": pipeline})
    assert sitegen("check", "--format", output_format, *options).exit_code == status


@pytest.mark.parametrize("output_format", ["text", "json", "github", "sarif"])
def test_no_author_can_write_a_command_or_an_escape(write, sitegen, summary, output_format):
    write({f"catalogue/{HOSTILE}.yaml": f"pipeline: a\n{json.dumps(HOSTILE)}: 1 # ##[error]e"})
    output = sitegen("check", "--format", output_format).output
    titles = [properties.get("title") for _, properties, _ in commands_in(output)]
    assert titles == ["unknown-key"] * (output_format == "github")
    assert "\x1b" not in output


@pytest.mark.parametrize("output_format", ["text", "json", "github", "markdown"])
def test_nor_by_way_of_a_comparison(write, sitegen, summary, output_format):
    changed = PIPELINE.replace("Triage a ticket", json.dumps(HOSTILE))
    write({"old/a.yaml": PIPELINE, f"old/{HOSTILE}.yaml": PIPELINE, "catalogue/a.yaml": changed})
    output = sitegen("diff", "old", "--format", output_format).output
    assert [each[0] for each in commands_in(output)] == ["warning"] * (output_format == "github")
    assert "\x1b" not in output


def test_the_step_summary_is_added_to(write, sitegen, summary):
    write({"catalogue/a.yaml": BROKEN_PIPELINE, "summary.md": "Earlier\n"})
    sitegen("check", "--format", "github")
    assert summary.read_text() == (
        "Earlier\n## sitegen: Failed\n\n1 entry, 1 error, 0 warnings\n\n"
        "- **error** `unknown-knot` at `catalogue/a.yaml:13:16`: "
        "no knot is named `ticket.sen` (did you mean `ticket.seen`?)\n\n"
    )


def test_the_step_summary_stays_within_a_mebibyte(write, sitegen, summary):
    mistakes = "".join(f"key{number}: 1\n" for number in range(100))
    write({"catalogue/a.yaml": PIPELINE + mistakes, "summary.md": "x" * (2**20 - 1000)})
    sitegen("check", "--format", "github")
    assert summary.stat().st_size <= 2**20
    assert "100 errors" in summary.read_text()
    assert "The rest is left out" in summary.read_text()


def test_a_summary_that_cannot_be_written_leaves_the_verdict_alone(write, sitegen, summary):
    write({"catalogue/a.yaml": PIPELINE})
    Path(summary).mkdir()
    result = sitegen("check", "--format", "github")
    assert result.exit_code == 0
    assert "::warning::cannot write the step summary" in result.stdout
