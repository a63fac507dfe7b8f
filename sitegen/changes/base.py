"""Opens the catalogue that a change is compared with."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.git import Repository
from sitegen.catalogue.revisions import Revision, settings_of_base
from sitegen.diagnostics import quote
from sitegen.errors import SitegenError


@contextmanager
def open_base(name: str, path: str, head: Catalogue) -> Iterator[Catalogue]:
    """`name` is a revision of the repository that holds `head` at `path`, or else a folder."""
    if not (revision := _revision(name, path)):
        yield _opened(name, name, head.runs, head.search_paths)
        return
    with tempfile.TemporaryDirectory(prefix="sitegen-") as scratch:
        # Runs and formulas that the repository tracks are part of the change too.
        root, runs, *searched = revision.copy([path, head.runs, *head.search_paths], scratch)
        search_paths = (old or new for old, new in zip(searched, head.search_paths, strict=True))
        root = root or tempfile.mkdtemp(dir=scratch)
        yield _opened(name, root, runs or head.runs, tuple(search_paths))


def _revision(name: str, path: str) -> Revision | None:
    """A revision goes before a folder, or a change could bring a folder to be compared with."""
    if os.path.isdir(name):
        is_path = os.path.isabs(name) or name.startswith(".")
        return None if is_path else Revision.find(name, path)
    if name.startswith((".", os.sep)) or not Repository.around(path):
        hint = f"a revision would need the catalogue '{path}' to be in a git repository"
        raise SitegenError(
            f"there is no folder {quote(name)}", None if Repository.around(path) else hint
        )
    return Revision.named(name, path)


def _opened(name: str, root: str, runs: str | None, search_paths: tuple[str, ...]) -> Catalogue:
    settings = settings_of_base(root, name)
    return Catalogue.open(root, runs=runs, search_paths=search_paths, settings=settings)
