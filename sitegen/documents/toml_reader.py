"""TOML as JSON-like data: dates and times become their ISO text. Positions are found on demand."""

import datetime
import math
import re
from typing import Any

from sitegen.diagnostics import KeyPath, Problem, quote
from sitegen.documents import limits
from sitegen.documents.document import Document
from sitegen.documents.syntax_errors import not_json, syntax_error
from sitegen.documents.toml_positions import find_spots

_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{limits.NESTING}}}")


def parse_toml(text: str, file: str) -> Document:
    import tomli  # Late: most runs over pipelines alone read no TOML.

    _refuse_flood(text)
    try:
        data = tomli.loads(text, parse_float=_float)
    except tomli.TOMLDecodeError as failure:
        raise syntax_error("TOML", failure.msg, failure.pos) from None
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError:
        digits = re.search(f"[0-9_.]{{{limits.NUMBER_CHARACTERS}}}", text)
        raise limits.number_too_long(digits.start() if digits else 0) from None
    problems: list[Problem] = []
    return Document(file, text, _plain(data, (), problems), problems, find_spots)


def _refuse_flood(text: str) -> None:
    """Before parsing, since a dotted key costs tomli memory by the square of its length."""
    if text.count(".") < limits.NESTING and len(text) < limits.TOML_VALUES:
        return
    structure = _TEXT_OR_COMMENT.sub("_", text)
    if structure.count(".") > limits.TOML_DOTS:
        raise limits.exceeded(f"keys and numbers hold more than {limits.TOML_DOTS:,} dots")
    if sum(map(structure.count, "=,[")) > limits.TOML_VALUES:
        raise limits.too_many_values(limits.TOML_VALUES)
    if _DEEP_KEY.search(structure):
        raise limits.too_deep()


def _float(token: str) -> float:
    if len(token) > limits.NUMBER_CHARACTERS:
        raise ValueError(token)  # As `int` does with a very long one.
    return float(token)


def _plain(value: Any, path: KeyPath, problems: list[Problem]) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list):
        if len(path) >= limits.NESTING:
            raise limits.too_deep()
        if isinstance(value, list):
            return [_plain(item, (*path, index), problems) for index, item in enumerate(value)]
        return {key: _plain(item, (*path, key), problems) for key, item in value.items()}
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, int) and abs(value) >= 10**limits.NUMBER_CHARACTERS:
        raise limits.number_too_long()
    if not math.isfinite(value):
        problems.append(not_json(quote(value), path, "use a finite number"))
    return value
