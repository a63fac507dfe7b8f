"""A comparison for scripts."""

from sitegen.changes.model import Comparison
from sitegen.reports.report import from_working_directory
from sitegen.reports.terminal import json_text


def render(comparison: Comparison) -> str:
    show_file = from_working_directory(comparison.root)
    entries = [
        {
            "ref": entry.ref,
            "kind": entry.kind.value,
            "id": entry.id,
            "file": show_file(entry.file),
            "status": entry.status,
            "breaking": entry.breaking,
            "changes": [change.as_json() for change in entry.changes],
        }
        for entry in comparison.entries
    ]
    return json_text(
        {
            "base": comparison.base,
            "catalogue": [change.as_json() for change in comparison.catalogue],
            "entries": entries,
            "summary": comparison.summary,
        }
    )
