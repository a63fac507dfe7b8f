"""A deterministic knot's condition: `slot != null` and `slot == null`, joined by `&&`."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from sitegen.diagnostics import quote


class Guard(NamedTuple):
    slot: str
    filled: bool


class InvalidCondition(ValueError):
    pass


class _ToGuards(Transformer[Token, tuple[Guard, ...]]):
    def guard(self, tokens: list[Token]) -> Guard:
        return Guard(str(tokens[0]), tokens[1] == "!=")

    def start(self, guards: list[Guard]) -> tuple[Guard, ...]:
        return tuple(guards)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_suffix(".lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", transformer=_ToGuards())


@lru_cache(maxsize=2**15)
def parse_guards(condition: str) -> tuple[Guard, ...]:
    try:
        return _parser().parse(condition)  # type: ignore[return-value]  # the transformer's result
    except UnexpectedInput as failure:
        ended = getattr(getattr(failure, "token", None), "type", None) == "$END"
        rest = condition[failure.pos_in_stream or 0 :].strip()
        cause = "ends too early" if ended else f"cannot be read from {quote(rest)}"
        raise InvalidCondition(f"the condition {cause}") from None
