"""Finds ids by how they start or end, so that a pattern need not look at every step."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Sequence

_WORTH_SORTING = 50


class IdIndex:
    """Every id that has been added, whether or not its step is still there."""

    def __init__(self) -> None:
        self._forwards: list[str] = []
        self._backwards: list[str] = []
        self._unsorted: list[str] = []

    def add(self, id_: str) -> None:
        self._unsorted.append(id_)

    def near(self, head: str, tail: str) -> Iterable[str]:
        """All ids that start with `head` and end with `tail`, and some that do only one."""
        _merge(self._forwards, self._unsorted)
        _merge(self._backwards, [id_[::-1] for id_ in self._unsorted])
        self._unsorted = []
        heads, tails = _starting(self._forwards, head), _starting(self._backwards, tail[::-1])
        if len(heads) <= len(tails):
            return self._forwards[heads.start : heads.stop]
        return (self._backwards[place][::-1] for place in tails)


def _merge(texts: list[str], further: Sequence[str]) -> None:
    if len(further) < _WORTH_SORTING:
        for text in further:
            insort(texts, text)
    else:
        texts += further
        texts.sort()


def _starting(texts: Sequence[str], head: str) -> range:
    end = bisect_right(texts, head, key=lambda text: text[: len(head)])
    return range(bisect_left(texts, head), end)
