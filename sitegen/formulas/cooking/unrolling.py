"""The `loop` of a Beads step: rounds of a body take its place."""

from dataclasses import replace
from functools import partial
from re import Match

from sitegen.diagnostics import quote
from sitegen.formulas import limits
from sitegen.formulas.cooking.expanding import is_childless, take_places
from sitegen.formulas.cooking.journal import Chained
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Batch, Heritage, Maker
from sitegen.formulas.limits import LimitExceeded
from sitegen.formulas.proto import Application, Step
from sitegen.formulas.recipes import size_of
from sitegen.formulas.source import Named, Unroll
from sitegen.formulas.texts import PLACEHOLDER


def unroll(kitchen: Kitchen, rule: Unroll) -> None:
    loop, origin = rule.loop, rule.origin
    target, numbers = kitchen.find(Named(rule.target, origin)), _numbers(kitchen, rule)
    if not (target and numbers and is_childless(kitchen, target, origin)):
        kitchen.lose_within(rule.target)
        return
    kitchen.bench.expect(
        steps=len(numbers) * size_of(loop.body, kitchen.links).steps - 1,
        needs=len(numbers) * sum(len(each.needs) + len(each.blocks) for each in loop.body),
    )
    take_places(kitchen, "loop", origin, [target], partial(_rounds, kitchen, rule, numbers))


def _rounds(kitchen: Kitchen, rule: Unroll, numbers: range, target: Step) -> Batch:
    loop, origin = rule.loop, rule.origin
    applied = Application("loop", origin.file, origin.line, target.id)
    heritage, rounds = Heritage.replacing(target, applied), Batch()
    for round_, number in enumerate(numbers, 1):
        values = {**rule.values, loop.var: str(number)} if loop.var else rule.values
        maker = Maker(kitchen, heritage, values, rule.scope)
        maker.name(loop.body, prefix=f"{target.id}.iter{round_}.")
        batch = maker.make(loop.body)
        if round_ == 2:
            _note_chaining(kitchen, rule, batch, len(numbers))
        rounds.then(batch, origin)
    if loop.until:
        until = maker.bind(loop.until.until, *(node.id for node in rounds.exits))
        carried = replace(loop.until, until=until)
        for node in rounds.outermost:
            node.loop = carried
    return rounds


def _note_chaining(kitchen: Kitchen, rule: Unroll, batch: Batch, rounds: int) -> None:
    kitchen.bench.expect(needs=(rounds - 1) * len(batch.entries) * len(batch.exits))
    if (batch.entries, batch.exits) != (batch.outermost[:1], batch.outermost[-1:]):
        kitchen.journal.append(Chained(rule.origin, rule.target))


def _numbers(kitchen: Kitchen, rule: Unroll) -> range | None:
    if rule.loop.range is None:
        return range(1, (rule.loop.count or 1) + 1)
    from sitegen.formulas.ranges import InvalidRange, evaluate_range

    text, origin = rule.loop.range
    missing = []

    def value_of(use: Match[str]) -> str:
        variable = kitchen.vars.get(use[1])
        value = rule.values.get(use[1], variable.default if variable else None)
        if value is None:
            missing.append(use)
        return f"({(value or '')[: limits.RANGE_LENGTH]})"

    filled = PLACEHOLDER.sub(value_of, text) if len(text) <= limits.RANGE_LENGTH else text
    if missing and missing[0][1] is None:
        message = f"{quote(missing[0][0])} is filled at pour, too late for a range"
        kitchen.findings.error("invalid-value", message, origin, "write '{name}' for its default")
    elif missing and kitchen.is_whole:
        message = f"the range uses {quote(missing[0][0])}, which has no default"
        kitchen.findings.error("invalid-value", message, origin, "give it one under 'vars'")
    elif not missing:
        try:
            return evaluate_range(filled)
        except InvalidRange as cause:
            kitchen.findings.error("invalid-value", f"the range {quote(text)} {cause}", origin)
        except LimitExceeded as cause:
            kitchen.findings.error("limit-exceeded", str(cause), origin)
    return None
