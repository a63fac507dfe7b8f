"""YAML 1.2 (core schema) from parser events.

The library's own loader is not used: it reads dates, `1_000` and `<<` as YAML 1.1 does, drops
positions, and in C overflows the stack on deep nesting.
"""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    StreamEndEvent,
)
from ruamel.yaml.reader import Reader

from sitegen.diagnostics import KeyPath, Problem, quote
from sitegen.documents import limits
from sitegen.documents.document import Document, Unreadable
from sitegen.documents.syntax_errors import duplicate_key, not_json, syntax_error
from sitegen.documents.yaml_events import attempts

_CORE = "tag:yaml.org,2002:"
_MAP, _SEQ = f"{_CORE}map", f"{_CORE}seq"
_SEPARATORS = (",", ":", "[", "{", "- ", "-\n")
_KEYWORDS = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NUMBER = re.compile(
    r"(?P<int>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|(?P<float>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<special>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
)
_NUMBER_READERS: dict[str | None, Callable[[str], float]] = {
    "int": int,
    "based": lambda text: int(text, 0),
    "float": float,
    "special": lambda _: math.nan,
}
_MAY_BE_TYPED = frozenset(["", *"~nNtTfF+-.0123456789"])
_TAGGED_TYPES: dict[str, list[type]] = {
    "null": [type(None)],
    "bool": [bool],
    "int": [int],
    "float": [int, float],
}


def parse_yaml(text: str, file: str) -> Document:
    # Counted without parsing, so that most files with too many values are refused at once.
    most = limits.YAML_VALUES
    if len(text) > most and sum(map(text.count, _SEPARATORS)) > most:
        raise limits.exceeded(f"the file holds over {most:,} commas, colons, brackets and dashes")
    for events in attempts(text):
        try:
            return _Walk(events).document(text, file)
        except (YAMLError, UnicodeError) as failure:
            refusal = _reworded(failure, text)
    raise refusal


def _reworded(failure: Any, text: str) -> Unreadable:
    if not hasattr(failure, "problem_mark"):
        unprintable = Reader.NON_PRINTABLE.search(text)
        if not unprintable:
            return syntax_error("YAML", "escape", 0)
        return syntax_error("YAML", "special characters", unprintable.start())
    complaint = f"{failure.context} {failure.problem}"
    # What was left open is a better place to look than wherever the parser gave up.
    left_open = re.search("simple key|quoted scalar found unexpected|<stream end>", complaint)
    mark = (left_open and failure.context_mark) or failure.problem_mark
    return syntax_error("YAML", complaint, mark.index if mark else 0)


class _Anchored(NamedTuple):
    value: Any
    within: Any
    characters: int


class _Walk:
    """Builds data and spots from events, counting depth and what aliases stand for."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._next = islice(events, limits.YAML_VALUES).__next__
        self._anchors: dict[str, _Anchored] = {}
        self._aliased = 0
        self._closed_at = 0
        self._problems: list[Problem] = []

    def document(self, text: str, file: str) -> Document:
        try:
            self._next()
            if type(self._next()) is StreamEndEvent:
                raise Unreadable("syntax", "the file holds only comments")
            root = self._next()
            data, within = self._node(root, ())
            self._next()
            following = self._next()
        except StopIteration:
            raise limits.too_many_values(limits.YAML_VALUES) from None
        if type(following) is not StreamEndEvent:
            message = "the file holds more than one YAML document"
            hint = "remove this '---', or move what follows it to a file of its own"
            raise Unreadable("syntax", message, hint, following.start_mark.index)
        start = root.start_mark.index
        return Document(file, text, data, self._problems, (start, start, within))

    def _node(self, event: Any, path: KeyPath) -> tuple[Any, Any]:
        kind = type(event)
        if kind is AliasEvent:
            return self._alias(event, path)
        anchor, aliased_before = event.anchor, self._aliased
        if anchor:
            self._anchors.pop(anchor, None)
        within: Any = None
        if kind is ScalarEvent:
            value = self._scalar(event, path)
            self._closed_at = event.end_mark.index
        else:
            if len(path) >= limits.NESTING:
                raise limits.too_deep(event.start_mark.index)
            if event.ctag and event.tag not in ("!", _MAP if kind is MappingStartEvent else _SEQ):
                self._refuse_tag(event, path)
            value, within = self._mapping(path) if kind is MappingStartEvent else self._list(path)
        if anchor:
            written = self._closed_at - event.start_mark.index
            characters = written + self._aliased - aliased_before
            self._anchors[anchor] = _Anchored(value, within, characters)
        return value, within

    def _mapping(self, path: KeyPath) -> tuple[Any, Any]:
        mapping, spots, following = {}, {}, self._next
        while type(event := following()) is not MappingEndEvent:
            plain_key = type(event) is ScalarEvent and not event.anchor and not event.ctag
            key = event.value if plain_key else self._unusual_key(event, path)
            if key in mapping:
                self._problems.append(duplicate_key((*path, key)))
            mapping[key], within = self._node(following(), (*path, key))
            spots[key] = (event.start_mark.index, event.end_mark.index, within)
        self._closed_at = event.end_mark.index
        return mapping, spots

    def _list(self, path: KeyPath) -> tuple[Any, Any]:
        items: list[Any] = []
        spots = []
        while type(event := self._next()) is not SequenceEndEvent:
            item, within = self._node(event, (*path, len(items)))
            items.append(item)
            spots.append((event.start_mark.index, event.end_mark.index, within))
        self._closed_at = event.end_mark.index
        return items, spots

    def _unusual_key(self, event: Any, path: KeyPath) -> str:
        key, _ = self._node(event, (*path, "?"))
        if not isinstance(key, str):
            hint = "put quotes around a value that starts with '{' or '['"
            message = "invalid YAML: a key must be text"
            raise Unreadable("syntax", message, hint, event.start_mark.index)
        return key

    def _alias(self, event: Any, path: KeyPath) -> tuple[Any, Any]:
        offset = event.start_mark.index
        anchored = self._anchors.get(event.anchor)
        if anchored is None:
            message = f"invalid YAML: no finished anchor is named {quote(event.anchor)}"
            raise Unreadable(
                "syntax", message, "put quotes around text that starts with '*'", offset
            )
        self._aliased += anchored.characters
        if self._aliased > limits.ALIASED_CHARACTERS:
            message = f"aliases expand to more than {limits.ALIASED_CHARACTERS:,} characters"
            raise limits.exceeded(message, offset)
        if len(path) + limits.nesting_of(anchored.value) > limits.NESTING:
            raise limits.too_deep(offset)
        return anchored.value, anchored.within

    def _scalar(self, event: Any, path: KeyPath) -> Any:
        if event.ctag:
            return self._tagged(event, path)
        if event.style or event.value[:1] not in _MAY_BE_TYPED:
            return event.value
        return self._typed(event, path)

    def _typed(self, event: Any, path: KeyPath) -> Any:
        text = event.value
        if text in _KEYWORDS:
            return _KEYWORDS[text]
        if not (match := _NUMBER.fullmatch(text)):
            return text
        if len(text) > limits.NUMBER_CHARACTERS:
            raise limits.number_too_long(event.start_mark.index)
        number = _NUMBER_READERS[match.lastgroup](text)
        if not math.isfinite(number):
            self._problems.append(not_json(quote(text), path, "use a finite number"))
        return number

    def _tagged(self, event: Any, path: KeyPath) -> Any:
        if event.tag in ("!", f"{_CORE}str"):
            return event.value
        value = self._typed(event, path)
        if type(value) not in _TAGGED_TYPES.get(event.tag.removeprefix(_CORE), []):
            self._refuse_tag(event, path)
        return value

    def _refuse_tag(self, event: Any, path: KeyPath) -> None:
        what = f"what is tagged {quote(event.tag.replace(_CORE, '!!'))}"
        hint = "remove the tag, or put quotes around text that starts with '!'"
        self._problems.append(not_json(what, path, hint))
