"""An entry's files as numbered lines, each diagnostic under its own."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

from markupsafe import Markup, escape

from sitegen.diagnostics import Diagnostic
from sitegen.documents import Document

NUMBERED_LINES = 50_000
"""Later lines are shown without numbers, which would be most of such a page."""

# What a reviewer could not otherwise see: controls, and the marks that hide or reorder text.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069]")


class Stretch(NamedTuple):
    """Some lines, and the diagnostics of the last of them."""

    lines: Markup
    diagnostics: Sequence[Diagnostic]


class Source(NamedTuple):
    document: Document
    place: int
    """Among the entry's files. The main one is 0."""
    diagnostics: Sequence[Diagnostic]

    @property
    def anchor(self) -> str:
        return file_anchor(self.place)

    @property
    def syntax(self) -> str:
        suffix = self.document.file.rpartition(".")[2].lower()
        return suffix if suffix in ("json", "toml") else "yaml"

    def stretches(self) -> Iterator[Stretch]:
        text = _UNSEEN.sub(_spelt_out, str(escape(self.document.text.removesuffix("\n"))))
        lines = text.split("\n", NUMBERED_LINES - 1)
        by_line: dict[int, list[Diagnostic]] = {}
        for diagnostic in self.diagnostics:
            by_line.setdefault(min(diagnostic.line, len(lines)), []).append(diagnostic)
        starts, done = _line_starts(self.place, 1 << len(lines).bit_length()), 0
        for end in sorted({*by_line, len(lines)}):
            joined = "</span></div>".join(map(add, starts[done:end], lines[done:end]))
            yield Stretch(Markup(f"{joined}</span></div>"), by_line.get(end, ()))
            done = end


def file_anchor(place: int) -> str:
    return f"file-{place + 1}"


def line_anchor(place: int, line: int) -> str:
    return f"{f'F{place + 1}' if place else ''}L{min(line, NUMBERED_LINES)}"


@lru_cache(maxsize=64)
def _line_starts(place: int, count: int) -> list[str]:
    anchors = ((line, line_anchor(place, line)) for line in range(1, count + 1))
    return [f"<div id={to}><a href=#{to} tabindex=-1>{line}</a><span>" for line, to in anchors]


def _spelt_out(found: re.Match[str]) -> str:
    return f"<mark>U+{ord(found[0]):04X}</mark>"
