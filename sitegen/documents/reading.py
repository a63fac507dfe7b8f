"""From a path or a text to a `Document`, whatever is wrong with it."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from sitegen.documents.document import Document, Unreadable
from sitegen.documents.files import Boundary, read_text
from sitegen.documents.json_reader import parse_json
from sitegen.documents.syntax_errors import blame_paste
from sitegen.documents.toml_reader import parse_toml
from sitegen.documents.yaml_reader import parse_yaml

Syntax = Literal["yaml", "json", "toml"]

_PARSERS = {"yaml": parse_yaml, "json": parse_json, "toml": parse_toml}


def parse(text: str, syntax: Syntax, file: str = "<text>") -> Document:
    """Never raises: a text that cannot be parsed gives a document that is not `readable`."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        if syntax != "toml" and (not text or text.isspace()):
            raise Unreadable("syntax", "the file is empty")
        return _PARSERS[syntax](text, file)
    except Unreadable as cause:
        return Document.failed(file, text, blame_paste(cause, text))


def read_document(path: str, syntax: Syntax, file: str, within: Boundary | None = None) -> Document:
    """Read and parse `path`, to be known as `file`. Never raises.

    With `within`, `path` is relative to that boundary's root and confined to it.
    """
    try:
        text = read_text(within.resolve(path) if within else path)
    except Unreadable as cause:
        return Document.failed(file, "", cause.naming(file))
    return parse(text, syntax, file)


def as_document(source: Any, syntax: Syntax, file: str) -> Document:
    """A document from what a Python caller has: a document, its text, or its parsed data."""
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return parse(source, syntax, file)
    try:
        return parse(json.dumps(source, indent=2, default=_as_dict), "json", file)
    except (TypeError, ValueError, RecursionError):
        cause = Unreadable("invalid-value", "the data holds a value that JSON cannot")
        return Document.failed(file, "", cause)


def _as_dict(value: Any) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(type(value))
    return dict(value)
