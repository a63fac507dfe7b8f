"""Fills in `workflow.yml`."""

import json
import re
from pathlib import Path

from sitegen.catalogue.git import Repository
from sitegen.diagnostics import quote
from sitegen.errors import SitegenError

WORKFLOW_FILE = ".github/workflows/sitegen.yml"
SOURCE_KEY = "SITEGEN_SOURCE"

_USUAL_BRANCHES = ("main", "master")


def workflow_text(catalogue: str, branch: str, source: str | None) -> str:
    """`catalogue` is its path from the root of the repository."""
    for what, text in (("catalogue's path", catalogue), ("branch", branch)):
        if not text or "${{" in text or not text.isprintable():
            raise SitegenError(f"the {what} {quote(text)} cannot be written into a workflow")
    # GitHub reads a branch filter as a pattern.
    pattern = re.sub(r"[*?+\[\]\\]|\A!", r"\\\g<0>", branch)
    values = {"catalogue": catalogue, "branch": pattern, "source": source or ""}
    template = Path(__file__).with_suffix(".yml").read_text("utf-8")
    return re.sub(r"<(\w+)>", lambda key: json.dumps(values[key[1]], ensure_ascii=False), template)


def default_branch(repository: Repository | None) -> str:
    """What the remote says, or else a usual name that exists, or else the current branch."""
    if repository is None:
        return _USUAL_BRANCHES[0]
    if remote := repository.ask("symbolic-ref", "refs/remotes/origin/HEAD"):
        return remote.removeprefix("refs/remotes/origin/")
    usual = (name for name in _USUAL_BRANCHES if repository.ask("show-ref", name))
    return next(usual, repository.ask("branch", "--show-current") or _USUAL_BRANCHES[0])
