"""Strict JSON: no `NaN`, no duplicate keys, no lone surrogates. Positions are found on demand."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from sitegen.diagnostics import KeyPath, Problem, quote
from sitegen.documents import limits
from sitegen.documents.document import Document, Spot, Unreadable
from sitegen.documents.syntax_errors import duplicate_key, not_json, syntax_error

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_TOKEN = re.compile(_STRING.pattern + r'|[{}\[\]]|[^\s,:{}\[\]"]+')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _RefusedToken(Exception):
    """A hook saw a token that we do not accept, but was not told where."""


class _RepeatedKey(Exception):
    pass


def _integer(token: str) -> int:
    if len(token) > limits.NUMBER_CHARACTERS:
        raise _RefusedToken(token)
    return int(token)


def _finite(token: str) -> float:
    if len(token) > limits.NUMBER_CHARACTERS or not math.isfinite(number := float(token)):
        raise _RefusedToken(token)
    return number


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise _RepeatedKey
    return mapping


_NUMBERS: dict[str, Any] = {
    "parse_int": _integer,
    "parse_float": _finite,
    "parse_constant": _finite,
}
_STRICT = json.JSONDecoder(object_pairs_hook=_unique, **_NUMBERS)
_LAST_KEY_WINS = json.JSONDecoder(**_NUMBERS)


def parse_json(text: str, file: str) -> Document:
    most = limits.JSON_VALUES
    if len(text) > most and sum(map(_STRING.sub("", text).count, ",:[")) > most:
        raise limits.too_many_values(most)
    try:
        data, has_repeats = _decode(text)
    except json.JSONDecodeError as failure:
        raise syntax_error("JSON", failure.msg, failure.pos) from None
    except RecursionError:
        raise limits.too_deep() from None
    except _RefusedToken as refused:
        raise _bad_number(refused.args[0], text) from None
    may_be_deep = text.count("{") + text.count("[") > limits.NESTING
    if may_be_deep and limits.nesting_of(data) > limits.NESTING:
        raise limits.too_deep()
    if _SURROGATE_ESCAPE.search(text):
        _refuse_lone_surrogates(text)
    problems: list[Problem] = []
    spots = _find_spots(text, problems) if has_repeats else _find_spots
    return Document(file, text, data, problems, spots)


def _decode(text: str) -> tuple[Any, bool]:
    try:
        return _STRICT.decode(text), False
    except _RepeatedKey:
        return _LAST_KEY_WINS.decode(text), True


def _bad_number(token: str, text: str) -> Unreadable:
    offset = next((found.start() for found in _TOKEN.finditer(text) if found[0] == token), 0)
    if len(token) > limits.NUMBER_CHARACTERS:
        return limits.number_too_long(offset)
    return Unreadable("syntax", not_json(quote(token), ()).message, "use a finite number", offset)


def _refuse_lone_surrogates(text: str) -> None:
    for token in _TOKEN.finditer(text):
        if "\\u" in token[0] and _SURROGATE.search(json.loads(token[0])):
            message = "invalid JSON: a '\\u' escape is half of a character"
            raise Unreadable("syntax", message, offset=token.start())


def _find_spots(text: str, repeats: list[Problem] | None = None) -> Spot:
    """Walk text that is known to be valid, adding each repeated key to `repeats`."""
    tokens: Iterator[re.Match[str]] = _TOKEN.finditer(text)

    def within(opening: re.Match[str], path: KeyPath) -> Any:
        if len(path) > limits.NESTING:
            raise limits.too_deep(opening.start())
        if opening[0] == "[":
            items: list[Spot] = []
            while (item := next(tokens))[0] != "]":
                items.append((*item.span(), within(item, (*path, len(items)))))
            return items
        if opening[0] == "{":
            members: dict[str, Spot] = {}
            while (token := next(tokens))[0] != "}":
                key = json.loads(token[0])
                if repeats is not None and key in members:
                    repeats.append(duplicate_key((*path, key)))
                members[key] = (*token.span(), within(next(tokens), (*path, key)))
            return members
        return None

    root = next(tokens)
    return (*root.span(), within(root, ()))
