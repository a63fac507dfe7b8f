"""The addresses of "view source" links."""

import posixpath
import re
from pathlib import Path

from sitegen.website.urls import escaped

_NAMES_A_FOLDER = re.compile(r"(https?://[^/]+/[^/]+/.+?)/(?:tree|blob)/(.+)")


def source_base(repository: str | None, catalogue_root: str) -> str | None:
    """The address of the catalogue's folder, from that or from the whole repository's."""
    if repository is None:
        return None
    if folder := _NAMES_A_FOLDER.fullmatch(repository):
        return f"{folder[1]}/blob/{folder[2]}"
    root = Path(catalogue_root)
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root.parent)
    base = f"{repository.removesuffix('.git')}/blob/HEAD"
    return source_url(base, root.relative_to(top).as_posix())


def source_url(base: str, path: str) -> str:
    path = posixpath.normpath(path)
    return base if path == "." else f"{base}/{escaped(path)}"
