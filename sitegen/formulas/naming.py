"""Which files are formulas or their rehearsals, going by name alone."""

import re

from sitegen.documents import Syntax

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
