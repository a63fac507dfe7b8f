"""Which files are formulas or their rehearsals, and what a formula is called."""

import re

from sitegen.diagnostics import KeyPath
from sitegen.documents import Document, Syntax

_FORMULA = re.compile(r"\.formula\.(ya?ml|toml|json)\Z", re.IGNORECASE)
_BARE_TOML = re.compile(r"(?:\A|/)formulas/(?!sitegen\.toml\Z)[^/]+(\.toml)\Z", re.IGNORECASE)
_REHEARSALS = re.compile(r"\.cases\.ya?ml\Z", re.IGNORECASE)
_SYNTAXES: dict[str, Syntax] = {"yaml": "yaml", "yml": "yaml", "toml": "toml", "json": "json"}


def formula_syntax(path: str) -> Syntax | None:
    """How a formula file is written, or None for any other file.

    `path` is written with "/" and includes its folder, whose name decides for a bare `*.toml`.
    """
    if suffix := _FORMULA.search(path):
        return _SYNTAXES[suffix[1].lower()]
    return "toml" if _BARE_TOML.search(path) else None


def formula_stem(path: str) -> str:
    """A formula's path without `.formula.yaml`, `.toml` and the like."""
    suffix = _FORMULA.search(path)
    return path[: suffix.start()] if suffix else path.rpartition(".")[0]


def rehearsals_stem(path: str) -> str | None:
    """The `formula_stem` that a `*.cases.yaml` file belongs to, or None for any other file."""
    suffix = _REHEARSALS.search(path)
    return path[: suffix.start()] if suffix else None


def is_bare_toml(path: str) -> bool:
    """Whether a formula's file lacks `.formula`, as Gas City's do."""
    return not _FORMULA.search(path)


def name_path(document: Document) -> KeyPath:
    """The key of its header that names a formula, if it has one."""
    keys = document.data if isinstance(document.data, dict) else ()
    return next(((key,) for key in keys if key in ("formula", "molecule", "aspect")), ())


def formula_name(document: Document) -> str:
    """The name in its header or, failing that, the name of its file."""
    for key in name_path(document):
        if isinstance(name := document.data[key], str) and name.strip():
            return name
    return formula_stem(document.file.rpartition("/")[2])
