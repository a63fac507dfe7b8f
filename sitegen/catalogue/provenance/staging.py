"""Puts new files together out of sight, and moves them into a catalogue wholly or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sitegen.diagnostics import quote
from sitegen.documents import Boundary, Unreadable
from sitegen.documents.files import open_regular
from sitegen.errors import Refusal


@contextmanager
def staging_folder(catalogue: Boundary) -> Iterator[Path]:
    """Hidden, so that it is no entry; in the catalogue, so that a rename moves things out of it."""
    with tempfile.TemporaryDirectory(prefix=".promoting-", dir=catalogue.root) as folder:
        Path(folder, ".gitignore").write_bytes(b"*\n")  # A killed process leaves the folder behind.
        yield Path(folder)


def copy_file(file: str, catalogue: Boundary, target: Path) -> None:
    """A symlink is copied as what it points to, which then neither dangles nor changes."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with _refusing("copy", file):
        source = catalogue.resolve(file)
        open_regular(source).close()
    shutil.copy(source, target)


def copy_folder(folder: str, catalogue: Boundary, target: Path) -> list[str]:
    """Leaves out, and returns, the hidden names: no entry can use them, and some hold secrets."""
    hidden, pending = [], [(folder, target)]
    while pending:
        source, copy = pending.pop()
        copy.mkdir(parents=True)
        with _refusing("copy", source):
            real = catalogue.resolve(source)
        for name in os.listdir(real):
            path = f"{source}/{name}"
            if name.startswith("."):
                hidden.append(path)
            elif os.path.isdir(os.path.join(catalogue.root, path)):
                pending.append((path, copy / name))
            else:
                copy_file(path, catalogue, copy / name)
    return sorted(hidden)


def move_into_place(paths: list[str], staging: Path, catalogue: Boundary) -> None:
    """Until the last path has been moved, an exception takes back those before it."""
    with ExitStack() as undo:
        for path in paths:
            with _refusing("write", path):
                target = Path(catalogue._replace(private=()).resolve(path))
            if not target.parent.is_dir():
                target.parent.mkdir()
                undo.callback(target.parent.rmdir)
            undo.callback(_move_back, target, staging / path)
            (staging / path).rename(target)
        undo.pop_all()


def _move_back(target: Path, staged: Path) -> None:
    if not staged.exists():
        target.rename(staged)


@contextmanager
def _refusing(verb: str, path: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as cause:
        raise Refusal(f"cannot {verb} {quote(path)}: {cause}", cause.problem.hint) from None
