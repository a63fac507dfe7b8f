"""What is wrong with a file, as data. Each code is explained once, in `codes/<code>.md`."""

from sitegen.diagnostics.model import (
    Diagnostic,
    KeyPath,
    Problem,
    Severity,
    error,
    format_path,
    warning,
)
from sitegen.diagnostics.wording import Vocabulary, counted, listed, quote

__all__ = [
    "Diagnostic",
    "KeyPath",
    "Problem",
    "Severity",
    "Vocabulary",
    "counted",
    "error",
    "format_path",
    "listed",
    "quote",
    "warning",
]
