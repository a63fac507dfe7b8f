"""Which file a formula's name means: the nearest to the file that uses it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sitegen.documents import Boundary
from sitegen.documents.files import BEADS_FORMULAS
from sitegen.formulas.naming import formula_syntax

Folder = tuple[str, ...]

_PRECEDENCE = {".toml": 0, ".json": 1}


class Found(NamedTuple):
    file: str | None
    how: str
    rivals: Sequence[str] = ()
    """The files that are equally near, when the name is ambiguous."""
    obstacle: str | None = None
    """A folder that could not be listed, at which the search stopped."""


NOT_FOUND = Found(None, "not found")


class _Index(NamedTuple):
    within: dict[tuple[str, Folder], list[str]]
    """The files of one name in one folder, those of the winning syntax only."""
    below: dict[tuple[str, Folder], list[str]]
    """The same for a folder and all that it holds."""
    shadowed: dict[str, str]


class Shelf:
    """The formulas under one root: the catalogue, or a folder of the search path."""

    def __init__(
        self, boundary: Boundary, paths: Mapping[str, str], name_of: Callable[[str], str]
    ) -> None:
        self.boundary = boundary
        self.paths = paths
        """For each file, as diagnostics name it, its path from this root."""
        self._name_of = name_of

    def _folder(self, file: str | None) -> Folder:
        return tuple(self.paths.get(file or "", "").split("/")[:-1])

    @cached_property
    def _index(self) -> _Index:
        index = _Index({}, {}, {})
        for file in sorted(self.paths, key=_precedence):
            name, folder = self._name_of(file), self._folder(file)
            rivals = index.within.setdefault((name, folder), [])
            if rivals and _precedence(rivals[0]) < _precedence(file):
                index.shadowed[file] = rivals[0]
                continue
            rivals.append(file)
            for depth in range(len(folder) + 1):
                index.below.setdefault((name, folder[:depth]), []).append(file)
        return index

    @property
    def names(self) -> Iterator[str]:
        return (name for name, _ in self._index.within)

    def shadowing(self, file: str) -> str | None:
        """The file beside this one that has the same name and wins."""
        return self._index.shadowed.get(file)

    def nearest(self, name: str, user: str | None) -> Found:
        """Measured from the root, for a `user` that is not on this shelf."""
        folder = self._folder(user)
        files, how = self._index.within.get((name, folder)), "same folder"
        for depth in range(len(folder), -1, -1):
            if not files:
                files, how = self._index.below.get((name, folder[:depth])), "nearest folder"
        if not files:
            return NOT_FOUND
        return Found(files[0], how) if len(files) == 1 else Found(None, "ambiguous", files)


def _precedence(file: str) -> int:
    return _PRECEDENCE.get(os.path.splitext(file)[1].lower(), len(_PRECEDENCE))


def formulas_under(root: str, refused: Callable[[OSError], None], *, deep: bool) -> Iterator[str]:
    """The formula files in a folder outside the catalogue, as paths from it."""
    for folder, inner, files in os.walk(root, onerror=refused):
        visible = [name for name in inner if name[0] != "."]
        if os.path.isdir(os.path.join(folder, BEADS_FORMULAS)):
            visible.append(BEADS_FORMULAS)
        inner[:] = sorted(visible) if deep else []
        for path in sorted(os.path.join(folder, name) for name in files if name[0] != "."):
            if formula_syntax(path.replace(os.sep, "/")):
                yield os.path.relpath(path, root).replace(os.sep, "/")
