"""Asks git about a repository. Only plumbing is run: no hook, filter or attribute has a say."""

import os
import subprocess
from typing import IO, NamedTuple

from sitegen.errors import SitegenError

# A hook is started with these set, and they would overrule the folder that we ask about.
_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")


class GitFailure(SitegenError):
    """Git ran, and refused."""


class Repository(NamedTuple):
    root: str
    """The real path of its work tree."""

    @classmethod
    def around(cls, path: str) -> "Repository | None":
        """The repository whose work tree holds `path`, which need not exist."""
        folder = os.path.realpath(path)
        while not os.path.exists(os.path.join(folder, ".git")):
            if folder == os.path.dirname(folder):
                return None
            folder = os.path.dirname(folder)
        return cls(folder)

    def path_of(self, path: str) -> str | None:
        """An absolute path as git names it: empty for the root, and None for one outside."""
        path, root = os.path.join(path, ""), os.path.join(self.root, "")
        inside = path.removeprefix(root).replace(os.sep, "/").rstrip("/")
        return inside if path.startswith(root) else None

    def start(self, *arguments: str, stdin: IO[bytes] | None = None) -> subprocess.Popen[bytes]:
        options = ("--no-replace-objects", "-c", "core.fsmonitor=false")
        try:
            return subprocess.Popen(
                ["git", "-C", self.root, *options, *arguments],
                stdin=stdin or subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={name: value for name, value in os.environ.items() if name not in _LOCATORS},
            )
        except FileNotFoundError:
            raise SitegenError("this needs git, which is not installed") from None

    def run(self, *arguments: str) -> bytes:
        with self.start(*arguments) as git:
            output, complaint = git.communicate()
        if git.returncode:
            cause = " ".join(complaint.decode(errors="replace").split())
            raise GitFailure(f"'git {arguments[0]}' failed: {cause.removeprefix('fatal: ')}")
        return output

    def ask(self, *arguments: str) -> str | None:
        """A one-line answer, or None if git has none."""
        try:
            return os.fsdecode(self.run(*arguments)).strip() or None
        except GitFailure:
            return None
