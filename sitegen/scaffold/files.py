"""Decides which files `init` writes, and writes those that are not there."""

import os
from pathlib import Path
from typing import NamedTuple

from sitegen.catalogue.discovery import discover
from sitegen.catalogue.git import Repository
from sitegen.catalogue.settings import SETTINGS_FILE
from sitegen.documents import Boundary
from sitegen.errors import SitegenError
from sitegen.scaffold.workflow import WORKFLOW_FILE, default_branch, workflow_text

_HERE = Path(__file__).parent


class Scaffold(NamedTuple):
    files: dict[Path, str]
    workflow: Path
    branch: str

    @classmethod
    def plan(cls, catalogue: str, source: str | None, branch: str | None) -> "Scaffold":
        if os.path.lexists(catalogue) and not os.path.isdir(catalogue):
            raise SitegenError(f"the catalogue '{catalogue}' is not a folder")
        root, repository = Path(os.path.realpath(catalogue)), Repository.around(catalogue)
        top = Path(repository.root) if repository else _future_repository(root)
        branch = default_branch(repository) if branch is None else branch
        has_entries = root.exists() and discover(Boundary(str(root))).listings
        files = {} if has_entries else _starter(root)
        files[root / SETTINGS_FILE] = (_HERE / "settings.toml").read_text("utf-8")
        workflow = top / WORKFLOW_FILE
        files[workflow] = workflow_text(root.relative_to(top).as_posix(), branch, source)
        return cls(files, workflow, branch)

    def write(self) -> list[Path]:
        """The files that were written. The others were there already, and are left alone."""
        # Folders first: if a file stands in the way of one, no half of a starter is left behind.
        for path in self.files:
            path.parent.mkdir(parents=True, exist_ok=True)
        absent = [path for path in self.files if not _is_taken(path)]
        for path in absent:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(self.files[path])
        return absent


def _future_repository(catalogue: Path) -> Path:
    return Path.cwd() if catalogue.is_relative_to(Path.cwd()) else catalogue


def _starter(root: Path) -> dict[Path, str]:
    starter = _HERE / "starter"
    files = (path for path in sorted(starter.rglob("*")) if path.is_file())
    return {root / path.relative_to(starter): path.read_text("utf-8") for path in files}


def _is_taken(path: Path) -> bool:
    """In any case of letters, since that is how discovery and some file systems read names."""
    return path.name.lower() in map(str.lower, os.listdir(path.parent))
