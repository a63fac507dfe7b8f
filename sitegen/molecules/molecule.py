"""A poured formula, and how far it has come."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sitegen.formulas.proto import Gate, Proto

Status = Literal["open", "complete", "failed"]
"""A step has `failed` when its loop reached `max` with `until` still false."""


class Completion(NamedTuple):
    step: str
    output: Any = None


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """The steps that one item of a `for-each` bonded to the step `of`."""

    of: str
    formula: str
    steps: tuple[str, ...]
    gates: tuple[Gate, ...] = ()
    """They guard the completion of the arm."""


@dataclass(frozen=True, slots=True)
class Molecule:
    proto: Proto
    """Filled in, without the steps that were left out, and with those that were bonded."""
    variables: Mapping[str, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    bondable: Mapping[str, Proto] = field(default_factory=dict)
    """By file, each formula that an `on-complete` may bond, as it was when this was poured."""
    arms: tuple[Arm, ...] = ()
    after: tuple[str, ...] = ()
    """The molecules that must finish before any more of this one is ready."""
    references: tuple[str, ...] = ()
    """Molecules that belong with this one, and hold nothing back."""

    statuses: Mapping[str, Status] = field(default_factory=dict)
    """Of the steps that are not open."""
    opened: frozenset[str] = frozenset()
    """The steps whose Beads gate someone has opened."""
    rounds: Mapping[str, int] = field(default_factory=dict)
    """The round that each loop is in after its first, by the first step of its body."""
    history: tuple[Completion, ...] = ()


class Digest(NamedTuple):
    """What is left of a molecule that was squashed."""

    formula: str
    finished: bool
    variables: Mapping[str, str]
    steps: tuple[tuple[str, str, Status], ...]
    """The id, title and last status of each."""
    history: tuple[Completion, ...]
