"""Walks a catalogue's folders, following only the symlinks that stay inside it."""

import os
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sitegen.catalogue.listing import Flaw
from sitegen.documents import Boundary, Unreadable
from sitegen.documents.files import unreadable

LINKED_FILES = 100_000
"""Symlinked folders can multiply a small tree into a huge one."""


class Folder(NamedTuple):
    prefix: str
    """Its path from the root with a final "/", or nothing for the root."""
    files: list[str]
    flaws: list[Flaw]


class _Visit(NamedTuple):
    prefix: str
    real: str
    linked_from: tuple[str, ...]
    """The real folders that hold the symlinks which led here."""


def walk(catalogue: Boundary, skipped: Collection[str]) -> Iterator[Folder]:
    """Each folder before those within it. `skipped` are real paths."""
    pending, linked_files = [_Visit("", catalogue.root, ())], 0
    while pending:
        visit = pending.pop()
        folder = Folder(visit.prefix, [], [])
        try:
            items = _visible_items(visit)
        except OSError as failure:
            items = []
            folder.flaws.append(
                Flaw.of_unreadable(visit.prefix[:-1] or ".", unreadable(failure, visit.real))
            )
        linked_files += len(items) if visit.linked_from else 0
        for item in items:
            try:
                inner = _entered(item, visit, catalogue, skipped, linked_files)
            except Unreadable as cause:
                folder.flaws.append(Flaw.of_unreadable(visit.prefix + item.name, cause))
                continue
            if inner is None:
                folder.files.append(item.name)
            elif inner.real not in skipped:
                pending.append(inner)
        yield folder


def _visible_items(visit: _Visit) -> list[os.DirEntry[str]]:
    with os.scandir(visit.real) as scan:
        if visit.prefix.endswith(".beads/"):
            return [item for item in scan if item.name == "formulas"]
        items = [item for item in scan if item.name[0] != "." or _is_beads_folder(item)]
    return sorted(items, key=lambda item: item.name)


def _is_beads_folder(item: os.DirEntry[str]) -> bool:
    return item.name == ".beads" and os.path.lexists(os.path.join(item.path, "formulas"))


def _entered(
    item: os.DirEntry[str],
    visit: _Visit,
    catalogue: Boundary,
    skipped: Collection[str],
    linked_files: int,
) -> _Visit | None:
    """The visit that a folder is due, or None for a file."""
    prefix = f"{visit.prefix}{item.name}/"
    if not item.is_symlink() or item.path in skipped:
        is_folder = item.path in skipped or item.is_dir()
        return _Visit(prefix, item.path, visit.linked_from) if is_folder else None
    real = catalogue.resolve(item.name, visit.real)
    try:
        os.stat(item.path)
    except OSError as failure:
        raise unreadable(failure, item.path) from None
    if not item.is_dir():
        return None
    linked_from = (*visit.linked_from, visit.real)
    if any(f"{folder}{os.sep}".startswith(real + os.sep) for folder in linked_from):
        raise Unreadable("unreadable-file", "it is a symlink to a folder that holds it")
    if linked_files > LINKED_FILES:
        raise Unreadable("limit-exceeded", f"symlinks lead to more than {LINKED_FILES:,} files")
    return _Visit(prefix, real, linked_from)
