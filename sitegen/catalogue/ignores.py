"""`# sitegen: ignore[code]` comments."""

import json
import re
from bisect import bisect_left
from itertools import count
from typing import NamedTuple

from sitegen.diagnostics import Diagnostic, Problem
from sitegen.documents import Document, parse

_MARKER = re.compile(r"#[ \t]*sitegen:[ \t]*ignore(?:\[([\w ,-]*)\])?")
_NUMBERED = re.compile(r"sitegen-marker-(\d+)-")


class Ignore(NamedTuple):
    code: str
    file: str
    applies_to: int
    """The comment's line or, for a comment on a line of its own, the next line with content."""
    line: int
    column: int
    excerpt: str

    def diagnose(self, problem: Problem) -> Diagnostic:
        severity, code, message, _, hint = problem
        place = (self.file, self.line, self.column, len(self.excerpt) + 1)
        return Diagnostic(severity, code, message, "", *place, hint, self.excerpt)


def find_ignores(document: Document) -> list[Ignore]:
    has_comments = document.readable and not document.file.lower().endswith(".json")
    if "sitegen:" not in document.text or not has_comments:
        return []
    quoted, numbers, ignores = _markers_in_values(document), count(), []
    lines = list(enumerate(document.text.split("\n"), 1))
    with_content = [number for number, line in lines if line.strip()[:1] not in ("", "#")]
    with_content.append(len(lines))
    for number, line in lines:
        for marker in _MARKER.finditer(line):
            if next(numbers) in quoted:
                continue
            applies_to = with_content[bisect_left(with_content, number)]
            place = (document.file, applies_to, number, marker.start() + 1, line[: marker.end()])
            ignores += [Ignore(code.strip(), *place) for code in (marker[1] or "").split(",")]
    return ignores


def _markers_in_values(document: Document) -> set[int]:
    """Which markers are text and not comments: numbered and parsed again, they show in the data."""
    numbers = count()
    numbered = _MARKER.sub(lambda _: f"# sitegen-marker-{next(numbers)}-", document.text)
    data = parse(numbered, "toml" if document.file.lower().endswith(".toml") else "yaml").data
    return {int(number) for number in _NUMBERED.findall(json.dumps(data))}
