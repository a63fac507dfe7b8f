"""What `check` and `build` have to tell, whatever the format."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from sitegen.catalogue.entry import Summary, Verdict
from sitegen.diagnostics import Diagnostic, Severity

ShowFile = Callable[[str], str]


def relative_to(folder: str, root: str) -> ShowFile:
    """Restates a path from `root` as one from `folder`."""

    @cache
    def show(file: str) -> str:
        return os.path.relpath(os.path.join(root, file), folder).replace(os.sep, "/")

    return show


def from_working_directory(root: str) -> ShowFile:
    return relative_to(os.getcwd(), root)


def from_repository(root: str) -> ShowFile:
    """GitHub places findings by their paths from the root of the repository."""
    from sitegen.catalogue.git import Repository

    repository = Repository.around(root)
    top = repository.root if repository else os.environ.get("GITHUB_WORKSPACE") or os.getcwd()
    return relative_to(os.path.realpath(top), root)


class Report(NamedTuple):
    root: str
    """The catalogue's real path, from which diagnostics name their files."""
    verdicts: Sequence[Verdict]
    summary: Summary
    strict: bool

    @property
    def failed(self) -> bool:
        return self.summary.fails(strict=self.strict)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [each for verdict in self.verdicts for each in verdict.diagnostics]

    @property
    def findings(self) -> list[Diagnostic]:
        """Errors and then warnings, each once, for the readers that show only the first few."""
        shown = (each for each in self.diagnostics if each.severity is not Severity.NOTE)
        return sorted(dict.fromkeys(shown), key=lambda each: not each.is_error)

    @property
    def outcome(self) -> str:
        if not self.failed:
            return "Passed"
        return "Failed" if self.summary.errors else "Failed under --strict"
