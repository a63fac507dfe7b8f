"""Compares a performance with what its case expects, and puts both into words."""

from collections.abc import Collection, Iterator
from itertools import islice

from sitegen.diagnostics import KeyPath, Vocabulary, counted, listed, quote
from sitegen.formulas.patterns import matcher
from sitegen.molecules.rehearsals.cases import Case, Expectation
from sitegen.molecules.rehearsals.play import Performance

Failure = tuple[str, KeyPath, str | None]
"""What went wrong, its place within the case, and a hint."""

_BLOCKED_SHOWN = 3


def expected(expect: Expectation) -> str:
    ending = "finishes" if expect.is_to_finish else "does not finish"
    parts = [f"blocks at {listed(expect.blocked, 'and')}" if expect.blocked else ending]
    if expect.order:
        parts.append(f"{listed(expect.order, 'and')} come in that order")
    parts += [f"{quote(step)} takes {counted(n, 'round')}" for step, n in expect.rounds.items()]
    if expect.skipped:
        parts.append(f"leaves out {listed(expect.skipped, 'and')}")
    return "; ".join(parts)


def outcome(played: Performance) -> str:
    steps = counted(len(played.run.state.history), "step")
    if played.refusal:
        return f"was refused after {steps}: {played.refusal}"
    if not played.blocked:
        return f"finished after {steps}"
    shown = [
        f"{quote(step) if step else 'its completion'}: {why}"
        for step, why in islice(played.blocked.items(), _BLOCKED_SHOWN)
    ]
    unseen = len(played.blocked) - len(shown)
    more = f"; and at {unseen:,} more" if unseen else ""
    return f"stayed blocked after {steps}, at {'; and at '.join(shown)}{more}"


def failures(case: Case, played: Performance) -> list[Failure]:
    """Only the first kind that there is, since the later ones follow from it."""
    if played.refusal:
        return [(f"it {outcome(played)}", (), None)]
    misnamed = list(_misnamed(case, played))
    ending = list(_ending(case.expect, played))
    return misnamed + ending if misnamed or ending else list(_course(case.expect, played))


def _misnamed(case: Case, played: Performance) -> Iterator[Failure]:
    """A name that fits no step would script, open or expect nothing."""
    state, expect = played.run.state, case.expect
    steps = dict.fromkeys([*state.steps, *state.left_out])
    vocabulary = Vocabulary(steps)
    named: list[tuple[KeyPath, str]] = [
        *((("outputs", name), name) for name in case.outputs),
        *((("open", place), name) for place, name in enumerate(case.open)),
        *((("expect", "rounds", name), name) for name in expect.rounds),
    ]
    for key in ("blocked", "order", "skipped"):
        named += [(("expect", key, at), name) for at, name in enumerate(getattr(expect, key))]
    for path, name in named:
        if not _fitting(name, steps):
            yield f"no step matches {quote(name)}", path, vocabulary.did_you_mean(name)


def _ending(expect: Expectation, played: Performance) -> Iterator[Failure]:
    missed = [name for name in expect.blocked if not _fitting(name, played.blocked)]
    if missed:
        message = f"it should block at {listed(missed, 'and')}, but {outcome(played)}"
        yield message, ("expect", "blocked"), None
    elif expect.is_to_finish == bool(played.blocked):
        should = "finish" if expect.is_to_finish else "not finish"
        yield f"it should {should}, but {outcome(played)}", ("expect",), None


def _course(expect: Expectation, played: Performance) -> Iterator[Failure]:
    state = played.run.state
    yield from _order(expect.order, [step for step, _ in state.history])
    for name, rounds in expect.rounds.items():
        for step in _fitting(name, state.steps) or [name]:
            if (taken := state.times_done[step]) != rounds:
                message = f"{quote(step)} should take {counted(rounds, 'round')}, but took {taken}"
                yield message, ("expect", "rounds", name), None
                break
    for place, name in enumerate(expect.skipped):
        if poured := _fitting(name, state.steps):
            message = f"{quote(poured[0])} should be left out, but was poured"
            yield message, ("expect", "skipped", place), None


def _order(names: list[str], history: list[str]) -> Iterator[Failure]:
    """They must be found in the history one after another, whatever comes between."""
    rest = iter(history)
    for place, name in enumerate(names):
        if not any(map(matcher(name) if "*" in name else name.__eq__, rest)):
            has_run = place and _fitting(name, history)
            why = f"did not come after {quote(names[place - 1])}" if has_run else "never ran"
            yield f"{quote(name)} {why}", ("expect", "order", place), None
            return


def _fitting(name: str, steps: Collection[str]) -> list[str]:
    if "*" in name:
        return list(filter(matcher(name), steps))
    return [name] if name in steps else []
