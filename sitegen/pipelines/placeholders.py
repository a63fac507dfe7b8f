"""`{index}`, `{item}`, `{item.a.b}` and `{scope.a.b}` in an unfold template."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sitegen.diagnostics import KeyPath

INDEX = "{index}"
PLACEHOLDER = re.compile(r"\{(index|item(?:\.[\w-]+)*|scope(?:\.[\w-]+)+)\}", re.ASCII)


class Placeholder(NamedTuple):
    path: KeyPath
    """Where the string that holds it stands."""
    text: str
    root: str
    segments: tuple[str, ...]


def placeholders_in(value: Any, path: KeyPath = ()) -> Iterator[Placeholder]:
    """Every placeholder in the strings of some plain data. Keys are never substituted."""
    if isinstance(value, str):
        for match in PLACEHOLDER.finditer(value) if "{" in value else ():
            root, *segments = match[1].split(".")
            yield Placeholder(path, match[0], root, tuple(segments))
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from placeholders_in(item, (*path, key))
