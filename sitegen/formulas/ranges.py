"""The `range` of a Beads loop: `1..2^3`."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from sitegen.formulas import limits


class InvalidRange(Exception):
    """Its text completes "the range ..."."""


def _bounded(number: int) -> int:
    if abs(number) > limits.RANGE:
        raise limits.LimitExceeded(f"a number in the range is larger than {limits.RANGE:,}")
    return number


@v_args(inline=True)
class _Arithmetic(Transformer[Token, Any]):
    def number(self, digits: Token) -> int:
        return _bounded(int(digits))

    def negate(self, number: int) -> int:
        return -number

    def add(self, left: int, right: int) -> int:
        return _bounded(left + right)

    def subtract(self, left: int, right: int) -> int:
        return _bounded(left - right)

    def multiply(self, left: int, right: int) -> int:
        return _bounded(left * right)

    def divide(self, left: int, right: int) -> int:
        if right == 0:
            raise InvalidRange("divides by zero")
        return left // right

    def power(self, base: int, exponent: int) -> int:
        if exponent < 0:
            raise InvalidRange("has a negative exponent")
        # Any base but 0, 1 and -1 is past the limit by then, so the true power is not needed.
        enough = limits.RANGE.bit_length()
        return _bounded(base ** (min(exponent, enough) if abs(base) > 1 else exponent))

    def start(self, first: int, last: int) -> range:
        if last < first:
            raise InvalidRange(f"is empty: it runs from {first} down to {last}")
        return range(first, last + 1)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_suffix(".lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", transformer=_Arithmetic())


@lru_cache(maxsize=1024)
def evaluate_range(text: str) -> range:
    """Raises `InvalidRange` or `LimitExceeded`."""
    if len(text) > limits.RANGE_LENGTH:
        raise limits.LimitExceeded(f"the range is longer than {limits.RANGE_LENGTH:,} characters")
    try:
        return _parser().parse(text)  # type: ignore[return-value]  # the transformer's result
    except UnexpectedInput:
        raise InvalidRange("is not 'a..b' in whole numbers, with + - * / ^ and brackets") from None
