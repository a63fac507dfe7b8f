"""Where each key of a TOML text stands."""

import re
from bisect import bisect_left, bisect_right
from typing import Any

from sitegen.documents.document import Spot

_HEADER = re.compile(r"^[ \t]*(\[([^\[\]\n]+)\])", re.MULTILINE)


def find_spots(text: str) -> Spot:
    """Only for text that tomli and the limits have accepted: toml-rs crashes on deep input."""
    import toml_rs

    try:
        nodes = toml_rs.load_with_metadata(text, toml_version="1.1.0").meta["nodes"]
    except ValueError:
        return (0, 0, None)  # It is stricter than tomli, about 64-bit integers for one.
    return (0, 0, _Positions(text).of_table(nodes, ()))


class _Positions:
    """Turns toml-rs's nodes, whose columns count bytes, into spots."""

    def __init__(self, text: str) -> None:
        encoded = text.encode()
        self._line_starts = [0, *(found.end() for found in re.finditer(b"\n", encoded))]
        self._extra_bytes = [found.start() for found in re.finditer(b"[\x80-\xbf]", encoded)]
        self._headers: dict[tuple[str, ...], list[tuple[int, int]]] = {}
        for header in _HEADER.finditer(text):
            keys = tuple(key.strip(" \t\"'") for key in header[2].split("."))
            self._headers.setdefault(keys, []).append(header.span(1))

    def of_table(self, table: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Spot]:
        return {key: self._of_node(node, (*keys, key)) for key, node in table.items()}

    def _of_node(self, node: dict[str, Any], keys: tuple[str, ...]) -> Spot:
        if not isinstance(node.get("value_raw", node.get("key_raw")), str):
            return self._of_unplaced_table(node, keys)
        value = node.get("value")
        within: Any = None
        if isinstance(value, list):
            within = [self._of_node(item, keys) for item in value]
        elif isinstance(value, dict):
            within = self.of_table(value, keys)
        part = "key" if "key_raw" in node else "value"
        byte = self._line_starts[_first(node[f"{part}_line"]) - 1] + _first(node[f"{part}_col"]) - 1
        start = byte - bisect_left(self._extra_bytes, byte)
        return (start, start + len(node[f"{part}_raw"]), within)

    def _of_unplaced_table(self, table: dict[str, Any], keys: tuple[str, ...]) -> Spot:
        """toml-rs gives a `[table]` no position: take its header's, or else its first key's."""
        members, headers = self.of_table(table, keys), self._headers.get(keys, [])
        first_key = next(iter(members.values()), (*(headers[0] if headers else (0, 0)), None))[:2]
        before = bisect_right(headers, first_key)
        return (*(headers[before - 1] if before else first_key), members)


def _first(position: int | tuple[int, int]) -> int:
    return position if isinstance(position, int) else position[0]
