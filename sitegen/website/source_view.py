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
_FEWEST_NUMBERED = 200
_MOST_SPELT_OUT = 10_000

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
        text = _made_visible(str(escape(self.document.text.removesuffix("\n"))))
        lines = text.split("\n", _last_numbered(self.place) - 1)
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
    return f"{f'F{place + 1}' if place else ''}L{min(line, _last_numbered(place))}"


def _last_numbered(place: int) -> int:
    """The second file gets half as many as the first, the third a third, and so on."""
    return max(NUMBERED_LINES // (place + 1), _FEWEST_NUMBERED)


@lru_cache(maxsize=64)
def _line_starts(place: int, count: int) -> list[str]:
    anchors = ((line, line_anchor(place, line)) for line in range(1, count + 1))
    return [f"<div id={to}><a href=#{to} tabindex=-1>{line}</a><span>" for line, to in anchors]


def _made_visible(html: str) -> str:
    html, count = _UNSEEN.subn(_spelt_out, html, _MOST_SPELT_OUT)
    return _UNSEEN.sub("\N{REPLACEMENT CHARACTER}", html) if count == _MOST_SPELT_OUT else html


def _spelt_out(found: re.Match[str]) -> str:
    return f"<mark>U+{ord(found[0]):04X}</mark>"
