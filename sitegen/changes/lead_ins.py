"""Advice takes over the needs and gates of the step that it goes before, which has lost nothing."""

from collections.abc import Container, Sequence

from sitegen.formulas.ordering import Moment, Start, waits
from sitegen.formulas.proto import Step
from sitegen.graphs.algorithms import reachable


class LeadIns:
    """The steps whose waits hold for a step too: itself, its parents, and new steps before it."""

    def __init__(self, steps: Sequence[Step], old: Container[str]) -> None:
        self.steps = {step.id: step for step in steps}
        self.waits = waits(steps, certain=True)
        self._short_of_old = {
            moment: [each for each in earlier if each not in old]
            for moment, earlier in self.waits.items()
        }

    def start(self, step: str) -> Moment:
        return Start(step) if Start(step) in self.waits else step

    def of(self, step: str) -> list[Step]:
        moments = reachable(self._short_of_old, [self.start(step)])
        return [self.steps[each.step if isinstance(each, Start) else each] for each in moments]
