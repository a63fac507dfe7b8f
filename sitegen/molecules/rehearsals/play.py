"""Plays one case: always the first ready step, until none is left."""

import posixpath
from collections.abc import Iterable
from typing import Any

from sitegen.errors import Refusal
from sitegen.formulas.patterns import matcher
from sitegen.molecules.agenda import Agenda
from sitegen.molecules.events import Event
from sitegen.molecules.holds import Hold, summary
from sitegen.molecules.molecule import Molecule
from sitegen.molecules.rehearsals.cases import Case
from sitegen.molecules.run import Run
from sitegen.molecules.standing import Standing
from sitegen.molecules.world import World

COMPLETIONS = 200_000
"""A loop's `max` may be any number, and a check has to end."""

_LEFT_OUT = "left out by its condition"


class Keys:
    """The steps that a case names: each by its id, or else by the first pattern that fits."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._exact = set(keys := list(keys))
        self._patterns = [(key, matcher(key)) for key in keys if "*" in key]

    def of(self, step: str) -> str | None:
        if step in self._exact:
            return step
        return next((key for key, matches in self._patterns if matches(step)), None)


class Performance:
    def __init__(self, case: Case, molecule: Molecule) -> None:
        files = {folder for file in case.files for folder in _with_its_folders(file)}

        def why_missing(path: str) -> str | None:
            return None if posixpath.normpath(path) in files else "it is not in the case's 'files'"

        self.run = Run(molecule, World(case.env, why_missing))
        self.timeline = [Event("skipped", step, step, 1, _LEFT_OUT) for step in molecule.left_out]
        self.refusal: str | None = None
        """Why it could not go on, if a step was refused."""
        self._case = case
        self._scripted, self._openable = Keys(case.outputs), Keys(case.open)

        self._play()
        standing = Standing.of(self.run)
        stuck = {} if self.refusal else standing.stuck or standing.queued
        self.blocked = {step: summary(found) for step, found in stuck.items()}
        """The steps that held up the rest, and why. The molecule's own gates are under ''."""
        if standing.closing:
            self.blocked[""] = summary(standing.closing)
        self.timeline += [self.run.event("blocked", *each) for each in self.blocked.items()]

    def _play(self) -> None:
        run, agenda = self.run, Agenda(self.run.state)
        while turn := agenda.next(self._opens):
            step, hold = turn
            try:
                if len(run.state.history) == COMPLETIONS:
                    raise Refusal(f"a rehearsal may complete at most {COMPLETIONS:,} steps")
                self.timeline += run.open(step) if hold else run.complete(step, self._output(step))
            except Refusal as cause:
                self.refusal = cause.message
                self.timeline.append(run.event("blocked", step, cause.message))
                return

    def _opens(self, step: str, hold: Hold) -> bool:
        return self.run.can_open(step, hold) and self._openable.of(step) is not None

    def _output(self, step: str) -> Any:
        """A list has one output for each round, and its last stands for any further round."""
        key = self._scripted.of(step)
        script = None if key is None else self._case.outputs[key]
        if not (isinstance(script, list) and script):
            return script
        return script[min(self.run.state.times_done[step], len(script) - 1)]


def _with_its_folders(file: str) -> list[str]:
    parts = posixpath.normpath(file).split("/")
    return ["/".join(parts[: length + 1]) for length in range(len(parts))]
