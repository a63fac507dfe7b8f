"""The disk: which paths an author may name, and reading a file without hanging or flooding."""

import errno
import io
import json
import ntpath
import os
import stat
from typing import NamedTuple

from sitegen.documents import limits
from sitegen.documents.document import Unreadable

BEADS_FORMULAS = os.path.join(".beads", "formulas", "")
"""The one hidden folder that belongs to a catalogue."""

_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_CAUSES = {
    errno.ENOENT: "there is no such file",
    errno.ENOTDIR: "there is no such file",
    errno.EACCES: "permission to read it is denied",
    errno.ELOOP: "it is a symlink that leads back to itself",
    errno.ENAMETOOLONG: "its name is too long",
}


class Boundary(NamedTuple):
    """A folder that authors' paths must stay within. `root` and `private` are real paths."""

    root: str
    name: str = "catalogue"
    private: tuple[str, ...] = ()
    """Folders of run records, which nothing may name."""

    def resolve(self, reference: str, base: str | None = None) -> str:
        """The real path that `reference` names from the folder `base`, by default the root.

        Every path that an author wrote goes through here. Raises `Unreadable` for one that is
        absolute, leaves the root, or reaches a hidden name or a private folder.
        """
        if reference.startswith(("/", "\\")) or ntpath.splitdrive(reference)[0]:
            raise _refused("its path is absolute", f"name it from within the {self.name}")
        if len(reference) > limits.PATH_CHARACTERS:
            raise limits.exceeded(f"its path is longer than {limits.PATH_CHARACTERS:,} characters")
        root = os.path.join(self.root, "")
        written = os.path.join(base or root, reference)
        if os.path.normpath(written.removeprefix(root)).partition(os.sep)[0] == os.pardir:
            raise _refused(f"its path leaves the {self.name}", f"move it into the {self.name}")
        try:
            real = os.path.realpath(written)
        except (ValueError, RecursionError):
            raise _refused("its path is not one that this system can follow") from None
        inside = real + os.sep
        if not inside.startswith(root):
            raise _refused(
                f"a symlink on its path leads out of the {self.name}",
                "replace the symlink with a copy of what it points to",
            )
        visible = (os.sep + inside.removeprefix(root)).replace(os.sep + BEADS_FORMULAS, os.sep)
        if os.sep + "." in visible:
            raise _refused("it is hidden: a name on its path starts with '.'")
        if any(inside.startswith(folder + os.sep) for folder in self.private):
            raise _refused("it lies among the run records, which are private")
        return real


def _refused(cause: str, hint: str | None = None) -> Unreadable:
    return Unreadable("forbidden-path", cause, hint)


def open_regular(path: str) -> io.FileIO:
    """Open a plain file for reading. A FIFO or a device is refused without waiting on it."""
    try:
        descriptor = os.open(path, _OPEN_FLAGS)
    except OSError as failure:
        raise unreadable(failure, path) from None
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise Unreadable("unreadable-file", "it is not a regular file")
    return io.FileIO(descriptor)


def unreadable(failure: OSError, path: str) -> Unreadable:
    if failure.errno == errno.ENOENT and os.path.islink(path):
        return Unreadable("unreadable-file", "it is a symlink to something that does not exist")
    cause = _CAUSES.get(failure.errno or 0, f"the system refused it ({failure.strerror})")
    return Unreadable("unreadable-file", cause)


def read_bytes(path: str) -> bytes:
    """A whole file. Raises `Unreadable`, whose message completes "cannot read X: "."""
    with open_regular(path) as file:
        if os.fstat(file.fileno()).st_size > limits.FILE_BYTES:
            raise limits.exceeded(f"it is larger than {limits.FILE_BYTES // 2**20} MiB")
        try:
            return file.readall()
        except OSError as failure:
            raise unreadable(failure, path) from None


def read_text(path: str) -> str:
    """A whole UTF-8 or UTF-16 file, without its byte order mark. Raises as `read_bytes` does."""
    data = read_bytes(path)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as failure:
        line = data.count(b"\n", 0, failure.start) + 1
        cause = f"line {line} is not UTF-8 or UTF-16 text"
        raise Unreadable("unreadable-file", cause, "save the file as UTF-8") from None
