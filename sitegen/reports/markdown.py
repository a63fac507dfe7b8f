"""Markdown in which an author's text is only ever text: no link, mention, image or HTML."""

import re
from collections.abc import Iterable, Sequence

from sitegen.reports.terminal import inert_in_a_log

_LONGEST_LINE = 2000
# GitHub finds mentions, references, addresses and emoji after escapes are undone, but not in code.
_FOR_CODE = re.compile(r"(?<!\S)('[^']+'(?!\w)|\S*?(?:[@#]|:\S|www\.|GH-)\S*)", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~$!@#]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def prose(text: str) -> str:
    """A sentence for the middle of a line, with its quoted names as code."""
    parts = _FOR_CODE.split(_one_line(text))
    return "".join(
        code(_unquoted(part)) if index % 2 else _PUNCTUATION.sub(r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )


def code(text: str) -> str:
    text = _one_line(text)
    ticks = _ticks_around(text, 1)
    space = " " if len(ticks) > 1 or not text else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def diff_block(lines: Sequence[str], indent: str = "") -> str:
    """Each of `lines` starts with `-` or `+`."""
    lines = [_one_line(line) for line in lines]
    fence = _ticks_around("\n".join(lines), 3)
    return "\n".join(indent + line for line in (f"{fence}diff", *lines, fence))


def within(size: int, blocks: Iterable[str]) -> str:
    """As many whole blocks as fit into `size` bytes."""
    notice = "\n\n*The rest is left out for its size, and is in the log.*"
    kept, room = list[str](), size - len(notice)
    for block in blocks:
        room -= len(block.encode()) + 1
        if room < 0:
            return "\n".join(kept) + notice if kept else ""
        kept.append(block)
    return "\n".join(kept)


def _one_line(text: str) -> str:
    return inert_in_a_log(text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}...")


def _unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] == "'" else word


def _ticks_around(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
