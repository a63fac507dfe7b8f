"""Finding what may bear a value, without comparing everything with everything."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from sitegen.pipelines.analysis.values import VARYING, Value, can_equal

T = TypeVar("T")

_FREE_COMPARISONS = 20_000
_COMPARISONS_A_STEP = 8


class Allowance:
    """Keeps the comparisons linear in the pipeline's size. What it refuses stays in doubt."""

    def __init__(self) -> None:
        self.exceeded = False
        self._left = _FREE_COMPARISONS

    def earn(self, steps: int) -> None:
        self._left += steps * _COMPARISONS_A_STEP

    def spend(self, comparisons: int) -> bool:
        self._left += _COMPARISONS_A_STEP
        if comparisons > self._left:
            self.exceeded = True
            return False
        self._left -= comparisons
        return True


class Directory(Generic[T]):
    """Items filed under ids, fact types or the values of a field."""

    def __init__(self, entries: Iterable[tuple[Value, T]], allowance: Allowance) -> None:
        self._entries = list(entries)
        self._allowance = allowance
        self._varying = [entry for entry in self._entries if isinstance(entry[0], VARYING)]
        self._by_value: dict[Value, list[T]] = {}
        for value, item in self._entries:
            self._by_value.setdefault(value, []).append(item)
        allowance.earn(len(self._entries))

    def find(self, value: Value) -> tuple[list[T], bool]:
        """The items whose value can equal this one, and whether that is all of them."""
        same = self._by_value.get(value, [])
        found, rest = ([], self._entries) if isinstance(value, VARYING) else (same, self._varying)
        if not self._allowance.spend(len(found) + len(rest)):
            return same[:_COMPARISONS_A_STEP], False
        if rest:
            found = found + [item for filed, item in rest if can_equal(filed, value)]
        return found, True
