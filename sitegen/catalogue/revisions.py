"""A catalogue as a git revision holds it, read from the objects and never from the work tree."""

import os
import posixpath
import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from sitegen.catalogue.git import Repository, fetch_hint
from sitegen.catalogue.settings import SETTINGS_FILE, InvalidSettings, Settings, read_settings
from sitegen.diagnostics import quote
from sitegen.documents import Boundary
from sitegen.errors import SitegenError

_FOLDER, _SYMLINK, _SUBMODULE = "040000", "120000", "160000"
_CHUNK = 2**20
_MOST_SYMLINKS = 40
_HIDDEN = re.compile(r"\A/|(?:\A|[/\\])\.(?!beads/formulas(?:/|\Z))")
"""Nothing hidden is part of a catalogue, and that leaves out `..` and `.git` as well."""


class _Item(NamedTuple):
    mode: str
    name: str
    """Of its object."""
    path: str


class Revision(NamedTuple):
    repository: Repository
    commit: str
    name: str
    """As the user gave it."""

    @classmethod
    def find(cls, name: str, near: str) -> "Revision | None":
        """The revision `name` of the repository that holds the path `near`."""
        repository = Repository.around(near)
        commit = repository and repository.commit(name)
        return cls(repository, commit, name) if repository and commit else None

    @classmethod
    def named(cls, name: str, near: str) -> "Revision":
        """As `find`, but says why there is none."""
        if revision := cls.find(name, near):
            return revision
        if not (repository := Repository.around(near)):
            raise SitegenError(f"cannot look up {quote(name)}: '{near}' is in no git repository")
        is_shallow = repository.run("rev-parse", "--is-shallow-repository").strip() == b"true"
        clone = "this shallow clone" if is_shallow else "the repository"
        raise SitegenError(f"{clone} has no revision {quote(name)}", fetch_hint(name, is_shallow))

    def copy(self, folders: Sequence[str | None], scratch: str) -> list[str | None]:
        """Write out the folders as they were, and say where each is. None for one it lacks."""
        root, places = self._root_in(scratch), [each and self._place(each) for each in folders]
        found = (each for place in places if place is not None for each in self._all_in(place))
        self._write(list(dict.fromkeys(found)), root)
        return [None if place is None else _made(root / place) for place in places]

    def settings(self, catalogue: str) -> Settings:
        """The settings that a catalogue had: the defaults, if it had none."""
        if (place := self._place(catalogue)) is None:
            return Settings.model_construct()
        items = [
            i for i in self._list(place) if posixpath.basename(i.path).lower() == SETTINGS_FILE
        ]
        if any(item.mode == _SYMLINK for item in items):
            items = self._list(place, "-r")
        with tempfile.TemporaryDirectory(prefix="sitegen-") as scratch:
            root = self._root_in(scratch)
            self._write(items, root)
            return settings_of_base(_made(root / place), self.name)

    def _place(self, folder: str) -> str | None:
        """Where the folder was. As typed first, so that a new symlink cannot point elsewhere."""
        places = map(self._followed, (os.path.abspath(folder), os.path.realpath(folder)))
        return next((place for place in places if place is not None), None)

    def _followed(self, folder: str) -> str | None:
        """The folder as git names it, after the symlinks that the revision itself had."""
        for _ in range(_MOST_SYMLINKS):
            if not (path := self.repository.path_of(folder)):
                return path
            item = self._nearest(path)
            if item is None or item.mode != _SYMLINK:
                return path if item and item.mode in (_FOLDER, _SUBMODULE) else None
            target = os.fsdecode(self.repository.run("cat-file", "blob", item.name))
            start = os.path.join(self.repository.root, posixpath.dirname(item.path), target)
            folder = os.path.normpath(start + path.removeprefix(item.path))
        return None

    def _nearest(self, path: str) -> _Item | None:
        """What is at a path, or the first thing on the way to it that is no folder."""
        item = None
        for each in accumulate(path.split("/"), posixpath.join) if path else ():
            item = next(_items(self.repository.run("ls-tree", "-z", self.commit, "--", each)), None)
            if item is None or item.mode != _FOLDER:
                break
        return item

    def _all_in(self, folder: str) -> list[_Item]:
        item = self._nearest(folder)
        return [item] if item and item.mode == _SUBMODULE else self._list(folder, "-r")

    def _root_in(self, scratch: str) -> Path:
        # The folders keep their names, on which symlinks and a folder named `formulas` depend.
        return Path(os.path.realpath(scratch), os.path.basename(self.repository.root))

    def _list(self, folder: str, *flags: str) -> list[_Item]:
        listing = self.repository.run("ls-tree", "-z", *flags, f"{self.commit}:{folder}")
        visible = (item for item in _items(listing) if not _HIDDEN.search(item.path))
        return [item._replace(path=posixpath.join(folder, item.path)) for item in visible]

    def _write(self, items: Sequence[_Item], root: Path) -> None:
        # Symlinks come last, so that nothing is ever written through one.
        for path, target in self._write_files(items, root).items():
            path.symlink_to(target)

    def _write_files(self, items: Sequence[_Item], root: Path) -> dict[Path, str]:
        """Returns the symlinks that are left to make."""
        links = {}
        blobs = [item for item in items if item.mode != _SUBMODULE]
        for folder in {posixpath.dirname(item.path) for item in blobs}:
            (root / folder).mkdir(parents=True, exist_ok=True)
        for item, chunks in self._contents(blobs):
            if item.mode == _SYMLINK:
                links[root / item.path] = os.fsdecode(b"".join(chunks))
                continue
            with open(os.path.join(root, item.path), "xb") as file:
                file.writelines(chunks)
        for item in items:
            if item.mode == _SUBMODULE:
                links |= self._write_submodule(item, root)
        return links

    def _write_submodule(self, item: _Item, root: Path) -> dict[Path, str]:
        inner = Repository(os.path.join(self.repository.root, item.path))
        if os.path.isdir(inner.root) and not os.listdir(inner.root):
            return {}  # It is not checked out, so it is as empty on the other side.
        if Repository.around(inner.root) != inner or not inner.commit(item.name):
            message = f"cannot read the submodule {quote(item.path)} as of {quote(self.name)}"
            hint = f"check it out with its commit {item.name}, or compare with a folder"
            raise SitegenError(message, hint)
        revision = Revision(inner, item.name, self.name)
        return revision._write_files(revision._list("", "-r"), root / item.path)

    def _contents(self, blobs: Sequence[_Item]) -> Iterator[tuple[_Item, Iterator[bytes]]]:
        """Each blob's chunks, which must be read before the next is asked for."""
        with tempfile.TemporaryFile() as names:
            names.write("".join(f"{blob.name}\n" for blob in blobs).encode())
            names.seek(0)
            with self.repository.start("cat-file", "--batch", "--buffer", stdin=names) as git:
                assert git.stdout
                for blob in blobs:
                    header = git.stdout.readline().split()
                    if header[1:2] != [b"blob"]:
                        message = f"git cannot read {quote(blob.path)} as of {quote(self.name)}"
                        raise SitegenError(message, "fetch the revision again")
                    size, read = int(header[2]), git.stdout.read
                    yield blob, (read(min(_CHUNK, size - at)) for at in range(0, size, _CHUNK))
                    read(1)


def settings_of_base(root: str, name: str) -> Settings:
    """`name` says which base it is, since `root` may be a scratch copy."""
    try:
        return read_settings(Boundary(os.path.realpath(root)))
    except InvalidSettings as invalid:
        first = invalid.diagnostics[0]
        message = f"the settings of {quote(name)} are not valid: line {first.line}: {first.message}"
        raise SitegenError(message, first.hint) from None


def _items(listing: bytes) -> Iterator[_Item]:
    for row in listing.split(b"\0")[:-1]:
        about, path = os.fsdecode(row).split("\t", 1)
        mode, _, name = about.split()
        yield _Item(mode, name, path)


def _made(folder: Path) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    return str(folder)
