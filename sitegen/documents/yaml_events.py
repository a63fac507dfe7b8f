"""YAML 1.2 events from two parsers: one fast, and one that accepts more."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from _ruamel_yaml import CParser
from ruamel.yaml import YAML
from ruamel.yaml.events import ScalarEvent

from sitegen.documents import limits
from sitegen.documents.document import Unreadable
from sitegen.documents.syntax_errors import syntax_error

Events = Iterator[Any]

# Both parsers end a line at these, as YAML 1.1 did.
_NO_LINE_BREAKS = "\x85\u2028\u2029"
_NO_LINE_BREAK = re.compile(f"[{_NO_LINE_BREAKS}]")
# The C parser also refuses these within brackets, as in `[Is it clear?]` and `{at: 10:30}`.
_NO_INDICATOR = re.compile(rf"[{_NO_LINE_BREAKS}]|\?(?<=[\w)]\?)|:(?<=\w:)(?=[\w/])")
# And it ends an anchor's name at these, taking the rest for the value.
_CUT_ANCHOR = re.compile(r"&(?<![^\s\[{,]&)[\w-]++[?:%@`]")
_MASKS = dict(zip(f"{_NO_LINE_BREAKS}?:", "\uf8f0\uf8f1\uf8f2\uf8f3\uf8f4", strict=True))
_UNMASK = str.maketrans({mask: character for character, mask in _MASKS.items()})
_MASK_IN_USE = re.compile(r"[\uf8f0-\uf8f4]|\\(?:u|U0000)[fF]8[fF][0-4]")


def attempts(text: str) -> Iterator[Events]:
    """The events of each way to parse the text, to be tried in turn. The last has the last word."""
    breaks = None if text.isascii() else _NO_LINE_BREAK
    is_short = len(text) <= limits.SLOW_YAML_CHARACTERS
    if not (is_short and _CUT_ANCHOR.search(text)):
        yield _masking(breaks, text, _c_events)
        if _NO_INDICATOR.search(text):
            yield _masking(_NO_INDICATOR, text, _c_events)
    if is_short:
        yield _masking(breaks, text, _pure_events)


def _masking(misread: re.Pattern[str] | None, text: str, parse: Callable[[str], Events]) -> Events:
    """Parse with private-use characters standing in, one for one, for those that are misread."""
    if not misread or not misread.search(text) or _MASK_IN_USE.search(text):
        return parse(text)
    return map(_unmasked, parse(misread.sub(lambda found: _MASKS[found[0]], text)))


def _unmasked(event: Any) -> Any:
    if type(event) is ScalarEvent and not event.value.isascii():
        event.value = event.value.translate(_UNMASK)
    return event


def _c_events(text: str) -> Events:
    # Python text may hold a lone surrogate, which the parser then refuses with its place.
    return iter(CParser(text.encode("utf-8", "surrogatepass")).get_event, None)


def _pure_events(text: str) -> Events:
    """Twenty times as slow."""
    offset = 0
    try:
        for event in YAML(typ="safe", pure=True).parse(text):
            offset = event.start_mark.index
            if type(event) is ScalarEvent:
                # JSON writers escape one character as two surrogates; one alone is an error.
                event.value = event.value.encode("utf-16", "surrogatepass").decode("utf-16")
            yield event
    except (ValueError, OverflowError):
        raise syntax_error("YAML", "escape", offset) from None
    except AssertionError:
        raise Unreadable("syntax", "invalid YAML: the %YAML version is unknown") from None
