"""A file on the search path is named from a catalogue's root, and two catalogues have two roots."""

import os
from dataclasses import replace

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.entry import Entry


def as_seen_from(head: Catalogue, base: Catalogue, entry: Entry) -> Entry:
    """An entry of `base`, naming the files on the search path as `head` does."""
    if entry.proto is None or not head.search_paths:
        return entry
    prefixes = [*zip(_prefixes(base), _prefixes(head), strict=True)]

    def restated(text: str) -> str:
        return next((text.replace(old, new) for old, new in prefixes if old in text), text)

    references = (replace(r, file=r.file and restated(r.file)) for r in entry.proto.references)
    return replace(
        entry,
        proto=replace(entry.proto, references=tuple(references)),
        diagnostics=tuple(replace(d, message=restated(d.message)) for d in entry.diagnostics),
    )


def _prefixes(catalogue: Catalogue) -> list[str]:
    paths = (os.path.relpath(each, catalogue.root) for each in catalogue.search_paths)
    return [path.replace(os.sep, "/") + "/" for path in paths]
