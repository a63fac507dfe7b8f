"""The verdict for scripts."""

from sitegen.reports.report import Report, from_working_directory
from sitegen.reports.terminal import json_text


def render(report: Report) -> str:
    show_file = from_working_directory(report.root)
    entries, errors, warnings, ignored, excluded = report.summary
    return json_text(
        {
            "entries": [verdict.as_json(show_file) for verdict in report.verdicts],
            "summary": {"entries": entries, "errors": errors, "warnings": warnings},
            "suppressed": {"excluded": excluded, "ignored": ignored},
        }
    )
