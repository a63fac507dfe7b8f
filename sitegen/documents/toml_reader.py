"""TOML as JSON-like data: dates and times become their ISO text. Positions are found on demand."""

import datetime
import math
import re
from typing import Any

from sitegen.diagnostics import KeyPath, Problem, quote
from sitegen.documents import limits
from sitegen.documents.document import Document, Spot, line_starts
from sitegen.documents.syntax_errors import not_json, syntax_error


def parse_toml(text: str, file: str) -> Document:
    import tomli  # Late: most runs over pipelines alone read no TOML.

    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as failure:
        raise syntax_error("TOML", failure.msg, failure.pos) from None
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError:
        digits = re.search(f"[0-9_]{{{limits.NUMBER_CHARACTERS}}}", text)
        raise limits.number_too_long(digits.start() if digits else 0) from None
    problems: list[Problem] = []
    return Document(file, text, _plain(data, (), problems), problems, _find_spots)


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


def _find_spots(text: str) -> Spot:
    # Only for text that tomli and the depth limit have accepted: toml-rs crashes on deep input.
    import toml_rs

    try:
        nodes = toml_rs.load_with_metadata(text, toml_version="1.1.0").meta["nodes"]
    except ValueError:
        return (0, 0, None)  # It is stricter than tomli, about 64-bit integers for one.
    return (0, 0, _Positions(text).of_table(nodes))


class _Positions:
    """Turns toml-rs's nodes, whose columns count bytes, into spots."""

    def __init__(self, text: str) -> None:
        self._starts = line_starts(text)
        self._wide_lines = {
            number: line.encode()
            for number, line in enumerate(text.split("\n"), 1)
            if not line.isascii()
        }

    def of_table(self, table: dict[str, Any]) -> dict[str, Spot]:
        return {key: self._of_node(node) for key, node in table.items()}

    def _of_node(self, node: dict[str, Any]) -> Spot:
        if not isinstance(node.get("value_raw", node.get("key_raw")), str):
            # A `[table]` has no position of its own, so it takes that of its first key.
            members = self.of_table(node)
            start, end, _ = next(iter(members.values()), (0, 0, None))
            return (start, end, members)
        value = node.get("value")
        within: Any = None
        if isinstance(value, list):
            within = [self._of_node(item) for item in value]
        elif isinstance(value, dict):
            within = self.of_table(value)
        part = "key" if "key_raw" in node else "value"
        start = self._offset(_first(node[f"{part}_line"]), _first(node[f"{part}_col"]))
        return (start, start + len(node[f"{part}_raw"]), within)

    def _offset(self, line: int, byte_column: int) -> int:
        before = byte_column - 1
        if wide := self._wide_lines.get(line):
            before = len(wide[:before].decode(errors="ignore"))
        return self._starts[line - 1] + before


def _first(position: int | tuple[int, int]) -> int:
    return position if isinstance(position, int) else position[0]
