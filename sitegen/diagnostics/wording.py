"""The phrases that messages share."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice

_LONGEST_QUOTE = 80
_LONGEST_LIST = 12
_COMPARISON_BUDGET = 20_000


def quote(text: object) -> str:
    """An author's word in quotes, cut short where it would swamp the message."""
    word = str(text)
    return f"'{word}'" if len(word) <= _LONGEST_QUOTE else f"'{word[:_LONGEST_QUOTE]}...'"


def listed(words: Collection[object], conjunction: str = "or") -> str:
    """`'a', 'b' or 'c'`, with the tail of a long list counted instead."""
    shown = [quote(word) for word in islice(words, _LONGEST_LIST)]
    if len(words) > _LONGEST_LIST:
        shown.append(f"{len(words) - _LONGEST_LIST} more")
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 error`, `2 errors`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class Vocabulary:
    """The names that are valid in some place, and hints for one that is not.

    Keep one for all the look-ups against the same names: it stops guessing once its budget is
    spent, so that many mistakes among many names do not take quadratic time.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)
        self._budget = _COMPARISON_BUDGET

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def nearest(self, word: str) -> str | None:
        if self._budget <= 0 or len(word) > _LONGEST_QUOTE:
            return None
        self._budget -= len(self._names)
        by_folded = {name.casefold(): name for name in self._names}
        matches = get_close_matches(word.casefold(), by_folded, n=1)
        return by_folded[matches[0]] if matches else None

    def did_you_mean(self, word: str) -> str | None:
        nearest = self.nearest(word)
        return None if nearest is None else f"did you mean {quote(nearest)}?"

    def hint(self, word: str) -> str | None:
        """The nearest name, or else the choices."""
        choices = f"expected {listed(self._names)}" if self._names else None
        return self.did_you_mean(word) or choices
