"""The path patterns of the settings."""

import fnmatch
import re
from collections.abc import Callable
from functools import cache


@cache
def path_matcher(*patterns: str) -> Callable[[str], object]:
    """Matches a path from the catalogue's root if a pattern names it or a folder above it.

    `*` crosses `/`, and `**/` may also stand for no folder at all.
    """
    tidy = [pattern.removeprefix("./").strip("/") for pattern in patterns]
    globs = [glob for each in tidy for glob in (each, each.replace("**/", ""))]
    expressions = [fnmatch.translate(glob + below) for glob in globs for below in ("", "/*")]
    return re.compile("|".join(expressions) or "(?!)").match
