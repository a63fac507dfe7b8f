"""A rule's type is produced, but no such fact can pass its `where` or supply its `field`."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from sitegen.diagnostics import KeyPath, Problem, Vocabulary, listed, quote, warning
from sitegen.documents.shapes import describe
from sitegen.pipelines.analysis.actors import Intake, KnotActor, Source
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.matching import Test
from sitegen.pipelines.analysis.values import Indexed, Perhaps, Symbol, Value
from sitegen.pipelines.grammar import Clause
from sitegen.pipelines.placeholders import INDEX

_EXAMPLES = 12
"""A hint looks no further, so that many findings about one large fact take linear time."""


def check(flow: Flow) -> Iterator[Problem]:
    for knot in flow.knots:
        for intake in knot.intakes:
            if not intake.fact_types or not intake.fills.is_empty:
                continue
            if intake.accepts.is_empty:
                yield _unpassable(knot, intake, flow)
            else:
                field, accepted = intake.rule.field or "", intake.accepts.sources
                yield _lacking(intake, field, accepted, (*intake.path, "field"))


def _unpassable(knot: KnotActor, intake: Intake, flow: Flow) -> Problem:
    pools = [flow.pool(fact_type) for fact_type in intake.fact_types]
    for place, clause in enumerate(intake.rule.where):
        test, path = Test.of(clause, knot.last_index), (*intake.path, "where", place)
        if not all(pool.feed((test,)).is_empty for pool in pools):
            continue
        having = pools[0].feed((), clause.field)
        if having.is_empty and test.value is not Symbol.INCOMPARABLE:
            return _lacking(intake, clause.field, pools[0].sources, (*path, "field"))
        return _wrong_value(intake, clause, having.sources, path)
    message = f"no {quote(intake.rule.fact_type)} fact can pass all of these clauses at once"
    hint = "every clause must hold: to accept either of two values, write two rules"
    return warning("unmatchable-rule", message, (*intake.path, "where"), hint)


def _lacking(intake: Intake, field: str, sources: Sequence[Source], path: KeyPath) -> Problem:
    names = (name for source in sources[:_EXAMPLES] for name in islice(source.fields, _EXAMPLES))
    fields = [*dict.fromkeys(names)][:_EXAMPLES]
    fact_type = quote(intake.rule.fact_type)
    message = f"the {fact_type} facts that reach this rule have no field {quote(field)}"
    otherwise = f"name a top-level field, such as {listed(fields)}"
    hint = Vocabulary(fields).did_you_mean(field) or otherwise
    return warning("unmatchable-rule", message, path, hint)


def _wrong_value(
    intake: Intake, clause: Clause, having: Sequence[Source], path: KeyPath
) -> Problem:
    fact_type, field = quote(intake.rule.fact_type), quote(clause.field)
    if clause.negated:
        message = f"in every {fact_type} fact, {field} is {describe(clause.value)}"
        hint = "exclude another value, or remove this rule"
        return warning("unmatchable-rule", message, (*path, "not_equals"), hint)
    message = f"no {fact_type} fact has {field} equal to {describe(clause.value)}"
    values = {_shown(source.fields[clause.field]): None for source in having[:_EXAMPLES]}
    hint = f"compare with what is produced, such as {' or '.join(values)}"
    if isinstance(clause.value, dict | list):
        hint = "a list or a mapping equals nothing: write a rule for each value"
    return warning("unmatchable-rule", message, (*path, "equals"), hint)


def _shown(value: Value) -> str:
    match value:
        case Perhaps():
            return _shown(value.value)
        case Indexed(text, last):
            kind = "the number" if text == INDEX else "the text"
            items = "" if last == math.inf else f" (for items 1 to {last})"
            return f"{kind} {quote(text)}{items}"
        case Symbol.INCOMPARABLE:
            return "a field that holds no list or mapping"
        case Symbol():
            return value.name.lower()
        case str() | int() | float() | None:
            return describe(value)
    return "a value from the run"
