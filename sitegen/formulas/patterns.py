"""Patterns for steps' ids. Only `*` is special, and it crosses dots."""

import fnmatch
import re
from collections.abc import Callable
from functools import lru_cache


@lru_cache(maxsize=256)
def matcher(pattern: str) -> Callable[[str], object]:
    # `fnmatch` writes an expression that cannot backtrack, however many stars there are.
    return re.compile(fnmatch.translate(re.sub(r"[?[]", r"[\g<0>]", pattern))).match
