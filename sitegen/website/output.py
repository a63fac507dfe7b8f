"""The output folder. Nothing in it is replaced or deleted unless a build of ours wrote it."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sitegen.diagnostics import listed
from sitegen.errors import SitegenError
from sitegen.website.manifest import Written, claim, read_manifest, write_manifest

NO_JEKYLL = ".nojekyll"
_CUSTOM_DOMAIN = "CNAME"


class File(NamedTuple):
    """A file of the site, which is made only if the folder does not hold it already."""

    path: str
    fingerprint: str
    make: Callable[[], str | bytes]


class Output:
    def __init__(self, folder: str, catalogue_root: str) -> None:
        """Raises `SitegenError`, with nothing changed, for a folder that is not ours to fill."""
        self.folder = os.path.realpath(folder)
        if os.path.commonpath([self.folder, catalogue_root]) == self.folder:
            raise _refusal(folder, "contains the catalogue")
        if os.path.exists(self.folder) and not os.path.isdir(self.folder):
            raise _refusal(folder, "is a file")
        listed_files = read_manifest(self.folder)
        found = dict(_scan(self.folder)) if os.path.isdir(self.folder) else {}
        self._ours = {path: listed_files[path] for path in listed_files if found.get(path)}
        self._theirs = found.keys() - self._ours.keys()
        if foreign := sorted(self._theirs - {NO_JEKYLL}):
            raise _refusal(
                folder, f"holds files that sitegen did not write: {listed(foreign, 'and')}"
            )
        os.makedirs(self.folder, exist_ok=True)
        if not listed_files:
            write_manifest(self.folder, [])

    def put(self, files: Iterable[File]) -> list[Written]:
        """All are made before any is written, so a fault in one leaves none behind unlisted."""
        made = [(f, self._intact(f) or f.make()) for f in files if f.path not in self._theirs]
        return [each if isinstance(each, Written) else self._write(f, each) for f, each in made]

    def finish(self, files: Iterable[Written]) -> None:
        """Delete our files that are not among these, and list these in the manifest."""
        current = {file.path: file for file in files}
        for stale in self._ours.keys() - current.keys():
            self._delete(stale)
        write_manifest(self.folder, current.values())
        self._ours = current

    def _intact(self, file: File) -> Written | None:
        before = self._ours.get(file.path)
        if before and before.fingerprint == file.fingerprint:
            with suppress(OSError), open(f"{self.folder}/{file.path}", "rb", buffering=0) as held:
                return before if zlib.crc32(held.readall()) == before.checksum else None
        return None

    def _write(self, file: File, made: str | bytes) -> Written:
        content = made.encode(errors="backslashreplace") if isinstance(made, str) else made
        target = f"{self.folder}/{file.path}"
        if file.path in self._ours:
            # Writing over it would also change any backup that is a hard link to it.
            with suppress(FileNotFoundError):
                os.unlink(target)
        else:
            claim(self.folder, file.path)
            self._ours[file.path] = Written(file.path)
        if not os.path.isdir(parent := target.rpartition("/")[0]):
            os.makedirs(parent, exist_ok=True)
        try:
            with open(target, "wb") as opened:
                opened.write(content)
        except OSError as failure:
            raise SitegenError(
                f"cannot write '{os.path.relpath(target)}': {failure.strerror}"
            ) from None
        return Written(file.path, file.fingerprint, zlib.crc32(content))

    def _delete(self, path: str) -> None:
        with suppress(FileNotFoundError):
            os.unlink(f"{self.folder}/{path}")
        with suppress(OSError):  # The first folder that holds anything else ends it.
            while path := path.rpartition("/")[0]:
                os.rmdir(f"{self.folder}/{path}")


def _scan(folder: str) -> Iterator[tuple[str, bool]]:
    """Each path that a build might touch, and whether it is a plain file. Follows no symlink."""
    pending = [""]
    while pending:
        prefix = pending.pop()
        with os.scandir(f"{folder}/{prefix}") as items:
            for item in items:
                path = prefix + item.name
                if path == _CUSTOM_DOMAIN or (item.name[0] == "." and path != NO_JEKYLL):
                    continue
                if item.is_dir(follow_symlinks=False):
                    pending.append(f"{path}/")
                else:
                    yield path, item.is_file(follow_symlinks=False)


def _refusal(folder: str, cause: str) -> SitegenError:
    return SitegenError(f"the output folder '{folder}' {cause}", "choose another folder with '-o'")
