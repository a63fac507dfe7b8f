"""From a condition's text to its tree. A step's name and field stay one word, in `steps`."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from sitegen.diagnostics import quote
from sitegen.formulas.conditions.tree import (
    Aggregate,
    Comparison,
    EnvTest,
    FileExists,
    InvalidCondition,
    StatusCount,
    StepTest,
    Test,
    Value,
    literal,
    step_field,
)

_MISTAKES = {
    r"&&|\|\||\s(and|or)\s": "a condition makes one comparison: write a gate for each",
    r"(?<![=!<>])=(?!=)|===": "compare with '=='",
    r"\A\s*!": "there is no '!': write '== false'",
    r"= *\w+ +\w": "put quotes around a value of several words",
    r"\w\(": "the only calls are children(x), descendants(x) and file.exists('path')",
}
_EXAMPLE = 'write one such as "review.output.approved == true"'


@v_args(inline=True)
class _ToTree(Transformer[Token, Any]):
    def name(self, token: Token) -> str:
        return token[1:-1] if token.type == "QUOTED" else str(token)

    def value(self, token: Token) -> Value:
        return token[1:-1] if token.type == "QUOTED" else literal(str(token))

    def comparison(self, field: Token, operator: Any = None, value: Value = None) -> Comparison:
        if "" in (path := tuple(field.split("."))):
            raise InvalidCondition(f"the field {quote(field)} has a part missing")
        return Comparison(path, operator and operator.value, value)

    def aggregate(self, relation: Token, of: str, quantifier: Token, test: Comparison) -> Aggregate:
        inner = Comparison(step_field(test.path), test.operator, test.value)
        return Aggregate(_keyword(relation), (of,), (), _keyword(quantifier), inner)

    def count(
        self, relation: Token, of: str, word: Token, test: Comparison, operator: Any, number: Value
    ) -> Aggregate:
        inner = self.aggregate(relation, of, word, test)
        count = _of_a_count(Comparison((), operator.value, number))
        return Aggregate(inner.relation, inner.of, (), "count", inner.comparison, count)

    def file_exists(self, _: Token, path: str) -> FileExists:
        return FileExists(path)


def _keyword(token: Token) -> Any:
    return token.rstrip("(").strip().lstrip(".")


def _of_a_count(comparison: Comparison) -> Comparison:
    value = comparison.value
    if type(value) not in (int, float) and not (isinstance(value, str) and "{" in value):
        raise InvalidCondition("a count must be compared with a number")
    return comparison


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start=["condition", "comparison"], transformer=_ToTree())


def _parse(text: str, start: str) -> Any:
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as failure:
        ended = getattr(getattr(failure, "token", None), "type", None) == "$END"
        rest = text[failure.pos_in_stream or 0 :].strip()
        cause = "ends too early" if ended else f"cannot be read from {quote(rest)}"
        hints = (hint for mistake, hint in _MISTAKES.items() if re.search(mistake, text))
        raise InvalidCondition(f"the condition {cause}", next(hints, _EXAMPLE)) from None


def parse_comparison(text: str) -> Comparison:
    """The inside of a `filter(...)`. Raises `InvalidCondition`."""
    comparison: Comparison = _parse(text, "comparison")
    return comparison


@lru_cache(maxsize=1024)
def parse_test(text: str) -> Test:
    """Raises `InvalidCondition`."""
    parsed: Comparison | Test = _parse(text, "condition")
    if not isinstance(parsed, Comparison):
        return parsed
    comparison = Comparison((), parsed.operator, parsed.value)
    match parsed.path:
        case [word]:
            hint = f"write '<step>.status', '<step>.output.{word}' or 'output.{word}'"
            message = f"{quote(word)} is not a field of a step"
            raise InvalidCondition(message, hint if word[0].isalpha() else _EXAMPLE)
        case ["env", name] if name != "status":
            return EnvTest(name, comparison)
        case ["steps", status] if status != "status":
            return StatusCount(status, _of_a_count(comparison))
        case _:
            return StepTest((".".join(parsed.path),), comparison)
