"""Keeps an author's text from acting on a terminal or in a CI log."""

import json
import os
import re
from typing import Any

# Controls, line and paragraph separators, the marks that reorder text, and undecodable bytes.
_UNSEEN = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE_IN_A_LINE = re.compile(f"[\x00-\x1f{_UNSEEN}]")
_UNSAFE_IN_JSON = re.compile(f"[{_UNSEEN}]|#(?=#\\[)")


def inert(text: str) -> str:
    """One line that shows every control character as its escape."""
    return _UNSAFE_IN_A_LINE.sub(lambda found: ascii(found[0])[1:-1], text)


def inert_in_a_log(text: str) -> str:
    """As `inert`, and without the `##[` that GitHub's runner obeys anywhere in a line."""
    return inert(text).replace("##[", "##\\x5b")


def without_commands(text: str) -> str:
    """Between the markers that stop GitHub's runner from obeying `::` and `##[`."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{text}\n::{token}::"


def inert_lines(text: str) -> list[str]:
    """Text that is meant to have several lines."""
    return [inert(line.expandtabs(4)) for line in text.rstrip().split("\n")]


def json_text(value: Any) -> str:
    """JSON in which no line can be a workflow command, so that it needs no markers around it."""
    text = json.dumps(value, indent=2, ensure_ascii=False)
    return _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
