"""Asks git about a repository. Only plumbing is run: no hook, filter or attribute has a say."""

import os
import re
import shlex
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
        options = ("--no-replace-objects", "--literal-pathspecs", "-c", "core.fsmonitor=false")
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

    def commit(self, name: str) -> str | None:
        found = self.ask("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        return found if found and found.isalnum() else None


def fetch_hint(name: str, is_shallow: bool) -> str | None:
    if not name or name.startswith("-") or ".." in name:
        return "name one commit, branch or tag"
    start = re.split(r"[~^]", name)[0]
    branch = start.removeprefix("refs/remotes/").removeprefix("origin/")
    if re.fullmatch(r"HEAD|@|[0-9a-f]{7,39}", start):
        return "fetch it with: git fetch --unshallow" if is_shallow else None
    depth = "" if not is_shallow else " --depth=1" if start == name else " --unshallow"
    if re.fullmatch(r"[0-9a-f]{40,}", start):
        wanted = start
    else:
        wanted = f"{branch}:{start if branch == start else f'refs/remotes/origin/{branch}'}"
    return f"fetch it with: git fetch{depth} origin {shlex.quote(wanted)}"
