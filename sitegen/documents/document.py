"""A parsed file, and the one place where paths become lines and columns."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sitegen.diagnostics import Diagnostic, KeyPath, Problem, error, format_path, quote

Spot = tuple[int, int, Any]
"""The offsets of a key or list item, and the spots within its value (a dict, a list or None)."""

_EXCERPT_REACH = 120


class Unreadable(Exception):
    """A file that yields no data at all. `offset` is where in its text reading stopped."""

    def __init__(self, code: str, message: str, hint: str | None = None, offset: int = 0) -> None:
        super().__init__(code, message, hint, offset)
        self.problem = error(code, message, (), hint)
        self.offset = offset

    def __str__(self) -> str:
        return self.problem.message

    def naming(self, file: str) -> "Unreadable":
        """The same cause as a whole sentence about `file`."""
        message = f"cannot read {quote(file.rpartition('/')[2])}: {self}"
        return Unreadable(self.problem.code, message, self.problem.hint)


class Span(NamedTuple):
    line: int
    column: int
    end_column: int


class Document:
    """A file's text and data. An unreadable file is a document too, with one problem and no data.

    `file` is the name that diagnostics give: in a catalogue, the path from its root.
    `problems` are those that reading found, such as duplicate keys.
    """

    def __init__(
        self,
        file: str,
        text: str,
        data: Any = None,
        problems: Sequence[Problem] = (),
        spots: Spot | Callable[[str], Spot] = (0, 0, None),
        *,
        readable: bool = True,
    ) -> None:
        self.file = file
        self.text = text
        self.data = data
        self.problems = problems
        self.readable = readable
        self._spots = spots

    @classmethod
    def failed(cls, file: str, text: str, cause: Unreadable) -> "Document":
        offset = min(cause.offset, len(text.rstrip()))
        return cls(file, text, None, [cause.problem], (offset, offset, None), readable=False)

    def locate(self, path: KeyPath) -> Span:
        """Where a key or list item stands; for an absent one, where its nearest parent does."""
        if callable(self._spots):
            self._spots = self._spots(self.text)
        start, end, within = self._spots
        for key in path:
            try:
                start, end, within = within[key]
            except (LookupError, TypeError):
                break
        start = min(start, len(self.text) - self.text.endswith("\n"))
        line = bisect_right(self._line_starts, start)
        first, last = self._line_starts[line - 1], self._line_end(line)
        return Span(line, start - first + 1, max(min(end, last), start + 1) - first + 1)

    def text_from(self, path: KeyPath) -> str:
        """What is written from a key or list item on, as far as an excerpt reaches on its line."""
        line, column, _ = self.locate(path)
        start = self._line_starts[line - 1] + column - 1
        return self.text[start : min(self._line_end(line), start + _EXCERPT_REACH)]

    def diagnose(self, problem: Problem, under: KeyPath = ()) -> Diagnostic:
        """Locate a problem. `under` is the path, in another document, that refers to this one."""
        line, column, end_column = self.locate(problem.path)
        skipped = max(0, column - 1 - _EXCERPT_REACH)
        start = self._line_starts[line - 1] + skipped
        excerpt = self.text[start : min(self._line_end(line), start + 2 * _EXCERPT_REACH)]
        path = format_path((*under, *problem.path))
        return Diagnostic(
            problem.severity, problem.code, problem.message, path,
            self.file, line, column, end_column, problem.hint, excerpt, skipped + 1,
        )  # fmt: skip

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def _line_end(self, line: int) -> int:
        return self._line_starts[line] - 1 if line < len(self._line_starts) else len(self.text)
