"""Decides conditions, and says which values decided them."""

import json
import math
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from sitegen.diagnostics import counted
from sitegen.formulas.conditions import (
    Aggregate,
    Comparison,
    Condition,
    EnvTest,
    FileExists,
    StatusCount,
    StepTest,
)
from sitegen.formulas.conditions.tree import literal
from sitegen.molecules.molecule import Arm
from sitegen.molecules.state import State
from sitegen.molecules.tallies import Signal, Tally

_STEPS_SHOWN = 3
_LONGEST_VALUE = 200


class Finding(NamedTuple):
    holds: bool
    values: str
    signals: tuple[Signal, ...] = ()
    """One of them is sent before `holds` can change."""


def evaluate(condition: Condition, state: State) -> Finding:
    match test := condition.test:
        case StepTest():
            return _of_steps(test, state)
        case Aggregate():
            return _of_members(test, state)
        case StatusCount(status, comparison):
            tally = state.with_status(status)
            return _of_count(tally, comparison, f"steps.{status} is {len(tally.passing):,}")
        case FileExists(path):
            cause = state.world.why_missing(path)
            return Finding(cause is None, cause or "the file exists")
        case EnvTest(name, comparison):
            value = state.world.env.get(name)
            shown = "set" if state.world.env_is_secret else brief(value)
            values = f"env.{name} is {'not set' if value is None else shown}"
            return Finding(comparison.holds(value or ""), values)


def brief(value: Any) -> str:
    """A value on one line."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _of_steps(test: StepTest, state: State) -> Finding:
    tally = state.ledger.tally(
        id(test),
        lambda step: test.comparison.holds(state.fields(step)),
        lambda tally: tally.admit(test.steps),
    )
    values = _values(tally.failing or tally.passing, test.comparison, state)
    return Finding(not tally.failing, values or "its steps were left out", (tally.turns,))


def _of_members(test: Aggregate, state: State) -> Finding:
    tally = state.ledger.tally(
        id(test),
        lambda step: test.comparison.holds(state.fields(step)),
        lambda tally: _admit_members(tally, test, state),
    )
    # "All of none" would open a gate before the fan-out that it is there to wait for.
    for step in filter(state.has_yet_to_bond, test.of):
        return Finding(False, f"{step} has yet to bond its children", (step,))
    values = f"{len(tally.passing):,} of {counted(len(tally), 'step')} passed"
    if tally.failing:
        values += f"; {_values(tally.failing, test.comparison, state)}"
    if test.quantifier == "all":
        found = Finding(not tally.failing, values, (tally.turns,))
    else:
        found = _of_count(tally, test.count or Comparison(), values)
    return found._replace(signals=(*found.signals, *test.of))


def _admit_members(tally: Tally, test: Aggregate, state: State) -> None:
    def admit(steps: Iterable[str]) -> None:
        for step in steps:
            tally.admit([step])
            if test.relation == "descendants":
                state.follow(step, admit_arm)

    def admit_arm(arm: Arm) -> None:
        nested = test.relation == "descendants"
        admit(step for step in arm.steps if nested or state.steps[step].parent is None)

    admit(test.steps)
    for step in test.of:
        state.follow(step, admit_arm)


def _of_count(tally: Tally, comparison: Comparison, values: str) -> Finding:
    bound = literal(comparison.value) if isinstance(comparison.value, str) else comparison.value
    # A count moves by one at a time, so the answer can change only beside the bound.
    near = math.floor(bound) if isinstance(bound, int | float) else 0
    signals = tuple(map(tally.reaches, (near - 1, near, near + 1)))
    return Finding(comparison.holds(len(tally.passing)), values, signals)


def _values(steps: dict[str, None], comparison: Comparison, state: State) -> str:
    def value_of(step: str) -> str:
        if comparison.path[:1] == ("output",) and not state.times_done[step]:
            return f"{step} has not run"
        value = comparison.read(state.fields(step))
        shown = "not set" if value is None else brief(value)
        return f"{'.'.join((step, *comparison.path))} is {shown}"

    shown = [value_of(step) for step in islice(steps, _STEPS_SHOWN)]
    unseen = len(steps) - len(shown)
    return ", ".join(shown) + (f", and {unseen:,} more" if unseen else "")
