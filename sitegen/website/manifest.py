"""The list of the files that a build wrote, and so may replace or delete.

It is JSON Lines: `{"format": 1}`, and then `[path, fingerprint, checksum]` for each file.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeGuard

from sitegen.documents import Unreadable
from sitegen.documents.files import open_regular
from sitegen.errors import SitegenError

MANIFEST = ".sitegen-manifest"
_HEADER = {"format": 1}


class Written(NamedTuple):
    path: str
    fingerprint: str = ""
    """Of all that the file was made from. Empty for a file that is only claimed so far."""
    checksum: int = 0
    """Of its content, which a killed build or a full disk may have left otherwise."""


def read_manifest(folder: str) -> dict[str, Written]:
    path = os.path.join(folder, MANIFEST)
    if not os.path.lexists(path):
        return {}
    try:
        if os.path.islink(path):
            raise Unreadable("forbidden-path", "it is a symlink")
        with open_regular(path) as file:
            header, *lines = file.readall().decode(errors="replace").split("\n")
    except Unreadable as cause:
        raise _unusable(path, str(cause)) from None
    if _parsed(header) != _HEADER:
        raise _unusable(path, "it is damaged, or was written by a newer sitegen")
    return {row[0]: Written(*row) for row in map(_parsed, lines) if _is_row(row)}


def claim(folder: str, path: str) -> None:
    """One short append, so that workers can share the file. It ends any line that was cut off."""
    with open(os.path.join(folder, MANIFEST), "ab", buffering=0) as file:
        file.write(f"\n{json.dumps(Written(path))}\n".encode())


def write_manifest(folder: str, files: Iterable[Written]) -> None:
    path = os.path.join(folder, MANIFEST)
    staged = f"{path}.new"
    with suppress(FileNotFoundError):
        os.unlink(staged)
    with open(staged, "xb") as file:
        file.write("\n".join([*map(json.dumps, [_HEADER, *sorted(files)]), ""]).encode())
    os.replace(staged, path)


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _is_row(row: object) -> TypeGuard[list[Any]]:
    return isinstance(row, list) and [*map(type, row)] == [str, str, int]


def _unusable(path: str, cause: str) -> SitegenError:
    hint = "delete the output folder, or choose another with '-o'"
    return SitegenError(f"cannot use '{os.path.relpath(path)}': {cause}", hint)
