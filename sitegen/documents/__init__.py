"""YAML, JSON and TOML as plain data that knows where each path was written, within limits."""

from sitegen.documents.document import Document, Span, Unreadable
from sitegen.documents.files import Boundary, read_bytes, read_text
from sitegen.documents.reading import Syntax, as_document, parse, read_document

__all__ = [
    "Boundary",
    "Document",
    "Span",
    "Syntax",
    "Unreadable",
    "as_document",
    "parse",
    "read_bytes",
    "read_document",
    "read_text",
]
