"""Every code has an explanation, whose Example triggers it and whose Fix removes it."""

import ast
import json
import re
from pathlib import Path

import pytest

from sitegen.catalogue.catalogue import Catalogue
from sitegen.diagnostics.explanations import explain, known_codes
from tests.support import PIPELINE, REPOSITORY

EMITTERS = {"error", "warning", "Unreadable", "Problem", "Diagnostic"}
SLUG = re.compile(r"[a-z]+(-[a-z]+)*")
BLOCK = re.compile(r"^```(\w+) (\S+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FAULT = "internal-error"
"""No catalogue should trigger this one, so a test of its own injects a fault."""


def emitted_codes():
    """The literal codes in calls such as `error(...)`, `self.warning(...)` and `f(code=...)`."""
    found = {}
    for path in (REPOSITORY / "sitegen").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            arguments = [each.value for each in call.keywords if each.arg == "code"]
            if name.lstrip("_") in EMITTERS:
                arguments += call.args[: 2 if name in ("Problem", "Diagnostic") else 1]
            for each in arguments:
                for choice in (each.body, each.orelse) if isinstance(each, ast.IfExp) else [each]:
                    if isinstance(choice, ast.Constant) and SLUG.fullmatch(str(choice.value)):
                        found[choice.value] = str(path.relative_to(REPOSITORY))
    return found


def blocks(code, section):
    text = explain(code).body.partition(f"## {section}\n")[2].partition("\n## ")[0]
    return BLOCK.findall(text)


def patched(text, diff):
    """Context and `-` lines are looked up together, or else each run of changes by itself."""
    hunks = [diff, *re.findall(r"(?:^-.*\n)+(?:^\+.*\n)*", diff, re.MULTILINE)]
    for hunk in hunks[:1] if _side(diff, "+") in text else hunks[1:] or hunks:
        old, new = _side(hunk, "+"), _side(hunk, "-")
        assert f"\n{old}" in f"\n{text}", f"the Example has no such lines:\n{old}"
        text = f"\n{text}".replace(f"\n{old}", f"\n{new}", 1)[1:] if old else text + new
    return text


def _side(diff, without):
    return "".join(f"{line[1:]}\n" for line in diff.splitlines() if not line.startswith(without))


def found_in(folder):
    return [each for entry in Catalogue.open(folder).entries() for each in entry.diagnostics]


def put(file, text):
    path = Path("catalogue", file)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def test_every_code_in_the_source_has_an_explanation():
    emitted = emitted_codes()
    assert {"unknown-knot", "orphan-file", "syntax"} <= emitted.keys()
    assert {code: file for code, file in emitted.items() if code not in known_codes()} == {}


@pytest.mark.parametrize("code", known_codes())
def test_an_explanation_has_the_common_form(code):
    explanation = explain(code)
    assert SLUG.fullmatch(code)
    assert re.fullmatch(r"[^\n#|][^\n|]*[^.\n]", explanation.summary)
    assert re.fullmatch(r"(error|warning)[^\n|]*", explanation.severity)
    assert not explanation.body.startswith("#")
    assert "\n## Fix\n" in explanation.body


@pytest.mark.parametrize("code", [code for code in known_codes() if code != FAULT])
def test_the_example_triggers_its_code_and_the_fix_removes_it(code, write):
    assert blocks(code, "Example"), "the Example names no file"
    for _, file, text in blocks(code, "Example"):
        put(file, text)
    before = found_in("catalogue")
    severities = {each.severity for each in before if each.code == code}
    assert severities, f"it gave {[each.code for each in before]}"
    assert all(severity in explain(code).severity for severity in severities)
    assert {each.code for each in before} <= set(known_codes())

    assert blocks(code, "Fix"), "the Fix names no file"
    for language, file, text in blocks(code, "Fix"):
        is_patch = language == "diff"
        put(file, patched(Path("catalogue", file).read_text("utf-8"), text) if is_patch else text)
    assert [each for each in found_in("catalogue") if each.code == code or each.is_error] == []


def test_a_fault_of_ours_fails_one_entry_and_spares_the_rest(write, sitegen, monkeypatch):
    load = Catalogue.load_untuned
    monkeypatch.setattr(
        Catalogue,
        "load_untuned",
        lambda self, each: load(self, None if "a" in each.ref[0] else each),
    )
    write({"catalogue/a.yaml": PIPELINE, "catalogue/b.yaml": PIPELINE})
    entries = json.loads(sitegen("check", "--format", "json").stdout)["entries"]
    assert [[each["code"] for each in entry["diagnostics"]] for entry in entries] == [[FAULT], []]


def test_explain_prints_the_whole_text_without_its_fences(sitegen):
    result = sitegen("explain", "unknown-knot")
    assert result.exit_code == 0
    assert result.stdout.startswith("unknown-knot: A descriptor names a knot that is not declared")
    assert "\n  triage.yaml:\n    pipeline: triage\n" in result.stdout
    assert "```" not in result.stdout


def test_a_code_may_be_pasted_as_it_was_printed(sitegen):
    pasted = sitegen("explain", "error[unknown-knot]:")
    assert pasted.stdout == sitegen("explain", "unknown-knot").stdout


@pytest.mark.parametrize("code", ["unknown-not", "../codes/unknown-knot"])
def test_an_unknown_code_gets_a_suggestion(sitegen, code):
    result = sitegen("explain", code)
    assert result.exit_code == 2
    assert "did you mean 'unknown-knot'?" in result.stderr


def test_without_a_code_explain_lists_them_all(sitegen):
    assert [line.split()[0] for line in sitegen("explain").stdout.splitlines()] == [*known_codes()]


def test_the_docs_list_the_codes_as_explain_does(sitegen):
    table = sitegen("explain", "--format", "markdown").stdout
    page = (REPOSITORY / "docs/diagnostics.md").read_text("utf-8")
    assert page.endswith(f"\n\n{table}"), "end it with 'sitegen explain --format markdown'"
