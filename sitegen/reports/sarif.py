"""The verdict as SARIF 2.1.0, for code scanning and editors."""

import os
from typing import Any
from urllib.parse import quote

from sitegen.diagnostics import Diagnostic
from sitegen.diagnostics.explanations import explain
from sitegen.reports.report import Report, from_repository
from sitegen.reports.terminal import inert, json_text
from sitegen.version import __version__

RESULTS = 25_000
"""GitHub refuses a run with more."""

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LONGEST_DESCRIPTION = 1024
# Brackets would make links of an author's text, and braces are placeholders.
_IN_A_MESSAGE = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    show_file, findings = from_repository(report.root), report.findings
    shown = findings[:RESULTS]
    rules = {code: index for index, code in enumerate(sorted({each.code for each in shown}))}
    invocation: dict[str, Any] = {"executionSuccessful": True, "exitCode": int(report.failed)}
    if len(findings) > RESULTS:
        text = f"only the first {RESULTS:,} of {len(findings):,} results are listed"
        invocation["toolExecutionNotifications"] = [{"message": {"text": text}}]
    driver = {"name": "sitegen", "version": __version__, "rules": [*map(_rule, rules)]}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, rules[each.code], show_file(each.file)) for each in shown],
    }
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(code: str) -> dict[str, Any]:
    explanation = explain(code)
    first_paragraph = " ".join(explanation.body.partition("\n\n")[0].split())
    return {
        "id": code,
        "shortDescription": {"text": explanation.summary},
        "fullDescription": {"text": first_paragraph[:_LONGEST_DESCRIPTION]},
        "help": {"text": explanation.body, "markdown": explanation.body},
        "defaultConfiguration": {"level": "warning" if explanation.can_warn else "error"},
    }


def _result(diagnostic: Diagnostic, rule: int, file: str) -> dict[str, Any]:
    text = f"{diagnostic.message} ({diagnostic.hint})" if diagnostic.hint else diagnostic.message
    place = {
        "artifactLocation": {"uri": quote(os.fsencode(file))},
        "region": {
            "startLine": diagnostic.line,
            "startColumn": diagnostic.column,
            "endLine": diagnostic.line,
            "endColumn": diagnostic.end_column,
        },
    }
    return {
        "ruleId": diagnostic.code,
        "ruleIndex": rule,
        "level": diagnostic.severity.value,
        "message": {"text": inert(text).translate(_IN_A_MESSAGE)},
        "locations": [{"physicalLocation": place}],
    }
