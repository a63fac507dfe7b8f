"""What `check` and `build` have to tell, whatever the format."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from sitegen.catalogue.entry import Summary, Verdict
from sitegen.diagnostics import Diagnostic

ShowFile = Callable[[str], str]


def relative_to(folder: str, root: str) -> ShowFile:
    """Restates a path from `root` as one from `folder`."""

    @cache
    def show(file: str) -> str:
        return os.path.relpath(os.path.join(root, file), folder).replace(os.sep, "/")

    return show


def from_working_directory(root: str) -> ShowFile:
    return relative_to(os.getcwd(), root)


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
