"""A molecule is held to the limits of a cooked formula, however it grows."""

from collections.abc import Sequence
from dataclasses import dataclass

from sitegen.errors import Refusal
from sitegen.formulas import limits
from sitegen.formulas.proto import Step


@dataclass(slots=True)
class Budget:
    steps: int = 0
    needs: int = 0
    text: int = 0

    def require(self, *, steps: int = 0, needs: int = 0, text: int = 0) -> None:
        """Refuse before this much more is built."""
        for amount, limit, unit in (
            (self.steps + steps, limits.STEPS, "steps"),
            (self.needs + needs, limits.NEEDS, "needs"),
            (self.text + text, limits.TEXT, "characters of text"),
        ):
            if amount > limit:
                raise Refusal(f"the molecule would have more than {limit:,} {unit}")

    def spend(self, steps: Sequence[Step]) -> "Budget":
        self.steps += len(steps)
        self.needs += sum(len(step.needs) for step in steps)
        self.text += sum(len(step.id) + len(step.title) + len(step.description) for step in steps)
        self.require()
        return self
