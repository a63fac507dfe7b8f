"""What the rules met as they ran, which the finished graph no longer shows."""

from typing import Literal, NamedTuple

from sitegen.formulas.proto import Origin, Step


class Replaced(NamedTuple):
    how: Literal["rule", "inline", "loop"]
    origin: Origin
    target: Step
    had_needs: bool
    had_dependents: bool
    exits: list[str]
    last: str
    """The last of the outermost new steps."""
    needs_target: bool
    """One of the new steps needs another that has the target's id."""


class Chained(NamedTuple):
    """Rounds of a Beads loop, whose body does not run from its first step to its last."""

    origin: Origin
    target: str


class Advised(NamedTuple):
    origin: Origin
    target: Step
    took_needs: bool
    """Steps were put between the target and what it needed."""
    took_dependents: bool


class MatchedByFormula(NamedTuple):
    """A pattern matched `<formula>.<id>`, and not the id alone."""

    origin: Origin
    pattern: str


class MappedInChain(NamedTuple):
    """A `map` matched a step and one of its needs."""

    origin: Origin
    step: str


class MappedParent(NamedTuple):
    """A `map` matched a step with children, and passed over it."""

    origin: Origin
    step: str


Event = Replaced | Chained | Advised | MatchedByFormula | MappedInChain | MappedParent
