"""A rule names a path in a `Problem`; a document turns that into a located `Diagnostic`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

KeyPath = tuple[str | int, ...]


class Severity(StrEnum):
    """Declared worst first."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Problem(NamedTuple):
    """A finding that knows its path in a document, but not yet its line."""

    severity: Severity
    code: str
    message: str
    path: KeyPath
    hint: str | None


def error(code: str, message: str, path: KeyPath = (), hint: str | None = None) -> Problem:
    return Problem(Severity.ERROR, code, message, path, hint)


def warning(code: str, message: str, path: KeyPath = (), hint: str | None = None) -> Problem:
    return Problem(Severity.WARNING, code, message, path, hint)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A finding and its place. Lines and columns start at 1, and `end_column` is exclusive."""

    severity: Severity
    code: str
    message: str
    path: str
    file: str
    line: int = 1
    column: int = 1
    end_column: int = 2
    hint: str | None = None
    excerpt: str = ""
    """The source line, or the part of a very long one around the finding."""
    excerpt_column: int = 1
    """The column at which `excerpt` starts."""

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    def as_json(self, show_file: Callable[[str], str] = str) -> dict[str, Any]:
        """The documented JSON form; `show_file` restates the file for the reader."""
        shown = {
            "severity": self.severity.value,
            "code": self.code,
            "message": self.message,
            "path": self.path,
            "file": show_file(self.file),
            "line": self.line,
            "column": self.column,
        }
        return shown if self.hint is None else {**shown, "hint": self.hint}


def format_path(path: KeyPath) -> str:
    """`("knots", 0, "id")` as `knots[0].id`."""
    parts = (f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)
    return "".join(parts).removeprefix(".")
