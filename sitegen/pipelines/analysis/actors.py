"""The vertices of the flow graph: records, declared or sown, and the links between them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, NamedTuple

from sitegen.diagnostics import KeyPath
from sitegen.graphs import NodeKind
from sitegen.pipelines.analysis.values import Value
from sitegen.pipelines.grammar import (
    Close,
    DeterministicKnot,
    EmitDescriptor,
    Input,
    Knot,
    Operator,
    Rule,
    SemanticWind,
    Unfold,
)
from sitegen.pipelines.null_guards import Guard, parse_guards
from sitegen.pipelines.schemas import Schema


class Stage(IntEnum):
    STIRRED = auto()
    """A knot has accepted a fact, or a descriptor has been woken."""
    DONE = auto()
    """A knot is ready, or an input or a descriptor has published its fact."""


@dataclass(eq=False, slots=True)
class Actor:
    kind: NodeKind
    name: str
    path: KeyPath
    sowing: "Sowing | None"
    """The unfold that sows it, unless it is declared."""

    @property
    def last_index(self) -> float | None:
        return self.sowing.last if self.sowing else None

    @property
    def place(self) -> tuple[bool, str | int]:
        """Orders records of one kind as they are written, the declared before the sown."""
        return self.sowing is not None, self.path[1]


class Event(NamedTuple):
    actor: Actor
    stage: Stage


@dataclass(eq=False, slots=True)
class Source:
    """The facts of one type that one record publishes, and what is known of their fields."""

    fact_type: str
    fields: Mapping[str, Value]
    cause: Event
    written_at: KeyPath | None
    """None for a protocol fact, which the machine publishes."""


@dataclass(eq=False, slots=True)
class Feed:
    """The sources that pass some test. Rules that ask the same share one."""

    sources: Sequence[Source]
    certain: Sequence[Source]
    """Those that pass whatever values a run brings."""
    complete: bool = True

    @property
    def is_empty(self) -> bool:
        return self.complete and not self.sources


@dataclass(eq=False, slots=True)
class Intake:
    """A knot's rule, and what reaches it."""

    rule: Rule
    path: KeyPath
    fact_types: Sequence[str]
    """The produced types that it names: one at most, unless it holds a placeholder."""
    accepts: Feed
    fills: Feed
    """What it accepts that can also give the slot a value."""


@dataclass(eq=False, slots=True)
class InputActor(Actor):
    record: Input


@dataclass(eq=False, slots=True)
class KnotActor(Actor):
    record: Knot
    id: Value
    intakes: Sequence[Intake] = ()
    slots: Container[str] = ()

    @property
    def model_wind(self) -> SemanticWind | None:
        """Its wind, if that calls a model."""
        wind = self.record.wind
        return (
            wind if isinstance(wind, SemanticWind) and wind.integrate == "through_world" else None
        )

    @property
    def guards(self) -> tuple[Guard, ...]:
        return (
            parse_guards(self.record.condition)
            if isinstance(self.record, DeterministicKnot)
            else ()
        )

    def guarded(self, *, filled: bool) -> list[Intake]:
        """The rules whose slots the condition wants filled, or empty."""
        slots = {guard.slot for guard in self.guards if guard.filled == filled}
        return [intake for intake in self.intakes if intake.rule.slot in slots]


@dataclass(eq=False, slots=True)
class Wait:
    """The knots that can bear an id: more than one where a sown knot can replace another."""

    knots: Sequence[KnotActor]
    complete: bool


@dataclass(eq=False, slots=True)
class DescriptorActor(Actor):
    record: EmitDescriptor | Operator | Close
    waits: Sequence[Wait] = ()


@dataclass(eq=False, slots=True)
class Sowing:
    operator: DescriptorActor
    unfold: Unfold
    path: KeyPath
    written: dict[str, Any]
    """The template as plain data."""
    schema_ref: str
    array: Schema
    last: float
    """`maxItems`, or infinity."""
