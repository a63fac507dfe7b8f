"""How a rehearsal went. Plain data, whose `repr` is complete and the same on every run."""

from dataclasses import dataclass

from sitegen.molecules.events import Event


@dataclass(frozen=True, slots=True)
class Rehearsal:
    name: str
    file: str
    """The cases file, named from the catalogue's root."""
    line: int
    description: str
    variables: tuple[tuple[str, str], ...]
    """Those that the case sets, in the order written."""
    passed: bool
    expected: str
    """In words, such as `blocks at 'submit'`."""
    outcome: str
    """In words, such as `finished after 12 steps`."""
    timeline: tuple[Event, ...]
    """In the order of happening. It ends with each step that stayed blocked by a gate or loop."""
