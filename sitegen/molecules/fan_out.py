"""`on-complete`: one arm for each item of a list in a step's output."""

import re
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from sitegen.diagnostics import quote
from sitegen.errors import Refusal
from sitegen.formulas.conditions import Comparison
from sitegen.formulas.conditions.tree import as_text
from sitegen.formulas.proto import OnComplete, Proto, Step
from sitegen.molecules.budget import Budget
from sitegen.molecules.evaluation import brief
from sitegen.molecules.grafting import exits, following, renamed
from sitegen.molecules.molecule import Arm
from sitegen.molecules.pouring import pour
from sitegen.molecules.state import State

DEEPEST = 64
"""However high a formula sets `max_expansion_depth`."""

_PLACEHOLDER = re.compile(r"\{(index|item(?:\.[^\s.{}]+)*)\}")


class Bonded(NamedTuple):
    steps: list[Step]
    arms: list[tuple[Arm, str]]
    """Each with a line that describes it."""
    left_out: list[str]
    budget: Budget


def fan_out(step: Step, output: Any, state: State) -> Bonded:
    """All that completing `step` would add. It changes nothing."""
    assert step.on_complete
    rule, bonded = step.on_complete, Bonded([], [], [], replace(state.budget))
    items = _items(step.id, rule, output)
    if not items:
        return bonded
    proto = _formula(step.id, rule, state)
    certain = sum(not (each.conditions or each.parent) for each in proto.steps)
    bonded.budget.require(steps=len(items) * max(1, certain))

    numbers = count(len(state.arms_at[step.id]) + 1)
    previous = None
    for index, item in enumerate(items):
        try:
            given = {name: _filled(text, item, index) for name, text in rule.vars.items()}
            poured = pour(proto, given)
        except Refusal as cause:
            subject = f"item {index} of {quote(rule.for_each)}"
            raise Refusal(f"cannot bond {subject}: {cause}", cause.hint) from None
        prefixes = (f"{step.id}.{number}." for number in numbers)
        prefix = next(p for p in prefixes if all(p + s.id not in state.steps for s in proto.steps))
        arm = renamed(poured.proto, prefix.__add__)
        steps = arm.steps
        if previous and not rule.parallel:
            steps = following(steps, exits(previous.steps), previous.gates, bonded.budget)
        previous = arm if steps else previous

        bonded.budget.spend(steps)
        bonded.steps.extend(steps)
        bonded.left_out.extend(prefix + each for each in poured.left_out)
        settings = "".join(f", {name}={brief(value)}" for name, value in given.items())
        record = Arm(step.id, proto.name, tuple(each.id for each in steps), arm.gates)
        bonded.arms.append((record, f"{proto.name} as {prefix}*{settings}"))
    return bonded


def _items(step: str, rule: OnComplete, output: Any) -> list[Any]:
    items = Comparison(tuple(rule.for_each.split("."))).read({"output": output})
    if not isinstance(items, list):
        found = "the output has none" if items is None else f"it is {brief(items)}"
        message = f"{quote(step)} needs a list at {quote(rule.for_each)}, and {found}"
        raise Refusal(message, "give an empty list to bond nothing")
    return items


def _formula(step: str, rule: OnComplete, state: State) -> Proto:
    if rule.file is None:
        raise Refusal(f"{quote(step)} bonds {quote(rule.bond)}, and no formula has that name")
    limit = min(state.poured.proto.max_expansion_depth, DEEPEST)
    if len([*state.arms_around(step)]) >= limit:
        message = f"bonding {quote(rule.bond)} to {quote(step)} would nest more than {limit} deep"
        hint = "raise 'cooking.max_expansion_depth'" if limit < DEEPEST else None
        raise Refusal(message, hint)
    return state.poured.bondable[rule.file]


def _filled(text: str, item: Any, index: int) -> str:
    budget = Budget()

    def value_of(placeholder: re.Match[str]) -> str:
        path = tuple(placeholder[1].split("."))
        value = Comparison(path).read({"item": item, "index": index})
        if value is None:
            raise Refusal(f"{brief(item)} has no value for {quote(placeholder[0])}")
        budget.text += len(as_text(value))
        budget.require()
        return as_text(value)

    return _PLACEHOLDER.sub(value_of, text)
