"""What happens to a step, as `mol` prints it and a rehearsal's timeline shows it."""

from typing import Literal, NamedTuple

EventKind = Literal["done", "repeated", "exhausted", "opened", "bonded", "skipped", "blocked"]
"""`repeated`: a loop goes round again. `exhausted`: it reached its `max` instead."""


class Event(NamedTuple):
    kind: EventKind
    step: str
    """Its id in the molecule. Empty for the molecule itself, which its own gates can block."""
    proto_step: str | None
    """Its id in the poured formula's proto. A step that was bonded later has none."""
    round: int = 1
    detail: str = ""
    """One line: the output, or the deciding condition with the values that it read."""
