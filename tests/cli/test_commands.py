import json

import pytest

from sitegen import __version__
from sitegen.cli.main import COMMANDS
from tests.support import BROKEN_PIPELINE, PIPELINE, SAMPLE


def test_the_version_is_printed(sitegen):
    assert sitegen("--version").stdout == f"sitegen {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(sitegen, command):
    assert f"\n  {command} " in sitegen("--help").stdout
    assert f"{command} [OPTIONS]" in sitegen(command, "--help").stdout


def test_a_diagnostic_shows_its_place_its_line_and_a_hint(write, sitegen):
    write({"catalogue/a.yaml": BROKEN_PIPELINE})
    result = sitegen("check")
    assert result.exit_code == 1
    assert result.stdout == (
        "error[unknown-knot]: no knot is named 'ticket.sen'\n"
        "  --> catalogue/a.yaml:13:16  descriptors[0].on\n"
        "   |\n"
        "13 |   - { id: ack, on: ticket.sen, action: emit, writes: ticket.acknowledged }\n"
        "   |                ^^\n"
        "   = did you mean 'ticket.seen'?\n"
        "\n"
        "Failed: 1 entry, 1 error, 0 warnings\n"
    )


@pytest.mark.parametrize("command", ["check", "build"])
def test_json_stands_alone_on_stdout_and_strict_fails_on_warnings(write, sitegen, command):
    write({"catalogue/a.yaml": "pipeline: a\ninputs: [{ id: x, writes: x.given }]"})
    result = sitegen(command, "--format", "json")
    assert json.loads(result.stdout)["summary"] == {"entries": 1, "errors": 0, "warnings": 1}
    assert (result.exit_code, sitegen(command, "--strict").exit_code) == (0, 1)


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"catalogue/sitegen.toml": f"url = 'http://{'a' * 999}'"}, ["check"], "at most 1,000"),
        ({}, ["check"], "there is no folder 'catalogue' here"),
        ({"catalogue/notes.txt": ""}, ["build"], "has no entries"),
        (
            {"c/a.yaml": PIPELINE, "c/sitegen.toml": "titel = ''"},
            ["list", "c"],
            "did you mean 'title'",
        ),
        ({"catalogue/triage.yaml": PIPELINE}, ["show", "triag.yaml"], "did you mean 'triage.yaml'"),
        ({"catalogue/a.yaml": PIPELINE, "file": ""}, ["build", "-o", "file/x"], "Not a directory"),
        ({"catalogue/a.yaml": PIPELINE}, ["compile", "catalogue"], "has no pipeline.yaml"),
    ],
)
def test_a_job_that_cannot_be_done_exits_2_with_its_cause(write, sitegen, files, arguments, cause):
    write(files)
    result = sitegen(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_list_gives_each_entry_with_its_kind_and_verdict(write, sitegen):
    write({"catalogue/a.yaml": PIPELINE, "catalogue/drafts/b/pipeline.yaml": BROKEN_PIPELINE})
    result = sitegen("list")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "ENTRY     KIND     VERDICT  NAME",
        "a.yaml    bundled  ok       Triage a ticket",
        "drafts/b  draft    errors   Triage a ticket",
    ]
    drafts = json.loads(sitegen("list", "--kind", "draft", "--format", "json").stdout)
    assert [entry["ref"] for entry in drafts["entries"]] == ["drafts/b"]


@pytest.mark.parametrize("name", ["a.yaml", "catalogue/a.yaml", "triage"])
def test_show_finds_an_entry_by_ref_path_or_id(write, sitegen, name):
    write({"catalogue/a.yaml": PIPELINE})
    assert "ack  emits ticket.acknowledged on ticket.seen" in sitegen("show", name).stdout
    shown = json.loads(sitegen("show", name, "--format", "json").stdout)
    assert shown["compiled"] == json.loads(sitegen("compile", "catalogue/a.yaml").stdout)


def test_every_sample_entry_can_be_shown(sitegen):
    for entry in json.loads(sitegen("list", SAMPLE, "--format", "json").stdout)["entries"]:
        result = sitegen("show", entry["ref"], "--catalogue", SAMPLE)
        assert (result.exit_code, entry["id"] in result.stdout) == (0, True)


@pytest.mark.parametrize("arguments", [["list"], ["show", "a.yaml"], ["check"]])
def test_an_authors_text_cannot_act_on_the_terminal(write, sitegen, arguments):
    write({"catalogue/a.yaml": 'pipeline: a\ntitle: "\\e]0;x\\a"\n"\\e]0;x\\a": 1'})
    assert "\\x1b]0;x\\x07" in sitegen(*arguments).stdout
