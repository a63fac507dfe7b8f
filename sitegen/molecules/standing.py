"""Where a molecule stands: what is ready, and what holds the rest."""

from typing import Literal, NamedTuple

from sitegen.molecules.holds import Hold
from sitegen.molecules.run import Run


class Standing(NamedTuple):
    ready: list[str]
    stuck: dict[str, list[Hold]]
    """Blocked by something that completing the steps before them will not lift."""
    queued: dict[str, list[Hold]]
    """Waiting their turn."""
    closing: list[Hold]
    """The gates that keep it from finishing, once every step is complete."""

    @classmethod
    def of(cls, run: Run) -> "Standing":
        standing = cls([], {}, {}, run.closing_holds())
        for step, holds in run.survey().items():
            if not holds:
                standing.ready.append(step)
            elif any(hold.kind == "step" for hold in holds):
                standing.queued[step] = holds
            else:
                standing.stuck[step] = holds
        return standing

    @property
    def status(self) -> Literal["running", "blocked", "finished"]:
        if self.ready:
            return "running"
        return "blocked" if self.stuck or self.queued or self.closing else "finished"
