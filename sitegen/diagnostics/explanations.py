"""Reads `codes/`, the one text behind `sitegen explain`, the site, SARIF rules and the docs.

A file there is a `# summary`, a `Severity:` line, prose, and then `## Example` and `## Fix`,
whose fenced blocks name the file that they stand for. The tests run both.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sitegen.diagnostics.model import Severity

_FOLDER = Path(__file__).parent / "codes"


@dataclass(frozen=True)
class Explanation:
    code: str
    summary: str
    severity: str
    """As written, such as `error in a pipeline, warning in a formula`."""
    body: str
    """Markdown."""

    @property
    def can_warn(self) -> bool:
        return Severity.WARNING in self.severity


@cache
def known_codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.md")))


@cache
def explain(code: str) -> Explanation:
    """The explanation of one of `known_codes()`."""
    heading, severity, body = (_FOLDER / f"{code}.md").read_text("utf-8").split("\n\n", 2)
    return Explanation(code, heading.removeprefix("# "), severity.removeprefix("Severity: "), body)
