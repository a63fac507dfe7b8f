"""From a cases file to its rehearsals and diagnostics. Nothing is read but formulas."""

from typing import NamedTuple

from sitegen.diagnostics import Diagnostic, Problem, error, quote
from sitegen.documents import Document
from sitegen.errors import Refusal
from sitegen.formulas.library import Library
from sitegen.formulas.proto import Proto
from sitegen.molecules.events import Event
from sitegen.molecules.pouring import pour
from sitegen.molecules.rehearsals import judge
from sitegen.molecules.rehearsals.cases import Case, read_cases
from sitegen.molecules.rehearsals.play import Performance
from sitegen.molecules.rehearsals.result import Rehearsal
from sitegen.molecules.supplies import runnable, stocked

STEPS = 1_000_000
"""Poured or completed by the cases of one file. Each case may come near a limit of its own."""


def rehearse(
    proto: Proto, document: Document, library: Library
) -> tuple[list[Rehearsal], list[Diagnostic]]:
    """The cases of a formula with errors are only read: its own diagnostics say what is wrong."""
    problems: list[Problem] = []
    cases = read_cases(document, problems)
    rehearsals, spent = [], 0
    for case, path in cases if proto.valid else ():
        if spent > STEPS:
            message = f"the cases before this one pour and complete more than {STEPS:,} steps"
            problems.append(error("limit-exceeded", message, path))
            break
        outcome, timeline, failures, steps = _try(case, proto, library)
        spent += steps
        problems += [
            error("rehearsal-failed", f"{quote(case.name)}: {message}", (*path, *within), hint)
            for message, within, hint in failures
        ]
        rehearsals.append(
            Rehearsal(
                case.name,
                document.file,
                document.locate(path).line,
                case.description,
                tuple(case.vars.items()),
                not failures,
                judge.expected(case.expect),
                "; ".join([outcome, *(m for m, _, _ in failures if outcome not in m)]),
                tuple(timeline),
            )
        )
    return rehearsals, [document.diagnose(problem) for problem in problems]


class _Trial(NamedTuple):
    outcome: str
    timeline: list[Event]
    failures: list[judge.Failure]
    steps: int


def _try(case: Case, proto: Proto, library: Library) -> _Trial:
    try:
        played = Performance(case, stocked(pour(runnable(proto, library), case.vars), library))
    except Refusal as cause:
        outcome = f"could not be poured: {cause}"
        return _Trial(outcome, [], [(f"it {outcome}", ("vars",), cause.hint)], len(proto.steps))
    state = played.run.state
    steps = len(state.steps) + len(state.left_out) + len(state.history)
    return _Trial(judge.outcome(played), played.timeline, judge.failures(case, played), steps)
