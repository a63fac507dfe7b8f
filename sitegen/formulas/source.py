"""A formula as it is written, in either dialect: steps, and rules in the order that they apply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sitegen.diagnostics import KeyPath, Problem
from sitegen.documents import Document
from sitegen.formulas.conditions import Comparison, Condition
from sitegen.formulas.proto import (
    Dialect,
    FormulaType,
    Gate,
    Loop,
    Origin,
    Relation,
    Step,
    Variable,
)


class Named(NamedTuple):
    """A step's name, and where it is written."""

    name: str
    origin: Origin


@dataclass(frozen=True, slots=True)
class Unresolved(Condition):
    """A condition whose names wait for the last rule."""

    origin: Origin
    subject: tuple[str, ...] = ()
    """What `step` and `output.` mean."""
    scope: Mapping[str, str] = field(default_factory=dict)
    """The short names of the steps made with it, by the same advice or round of a loop."""


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    """Another formula's name, and the values for its `{name}` placeholders."""

    name: str
    relation: Relation
    origin: Origin
    values: Mapping[str, str] = field(default_factory=dict)


class Selector(NamedTuple):
    kind: Literal["glob", "step", "filter", "children", "descendants"]
    argument: str
    origin: Origin
    comparison: Comparison | None = None

    def __str__(self) -> str:
        return self.argument if self.kind == "glob" else f"{self.kind}({self.argument})"


class WrittenNeed(NamedTuple):
    name: str
    origin: Origin
    when: Unresolved | None = None


@dataclass(frozen=True, slots=True)
class StepLoop:
    """A Beads step's `loop`. It has one of `count`, `range` and `until`."""

    origin: Origin
    body: Sequence["WrittenStep"]
    count: int | None = None
    range: Named | None = None
    var: str | None = None
    until: Loop | None = None


@dataclass(frozen=True, slots=True)
class WrittenStep:
    """`step` has all but its needs. Children follow their parent in the same list."""

    step: Step
    keys: Mapping[str, str] = field(default_factory=dict)
    """How each of its keys is spelt. Empty for a step that is written as a name alone."""
    needs: Sequence[WrittenNeed] = ()
    blocks: Sequence[Named] = ()
    expand: Use | None = None
    loop: StepLoop | None = None
    holder: Origin | None = None
    """Where its parent is written, which tells that parent from a step that overrides it."""

    def at(self, key: str) -> Origin:
        return self.step.origin.within(self.keys[key]) if key in self.keys else self.step.origin


Link = Sequence[WrittenStep] | Gate
"""One item of an advice list: a step with its children, or a gate."""


class Advice(NamedTuple):
    origin: Origin
    targets: Sequence[Selector]
    before: Sequence[Link]
    after: Sequence[Link]


class InSequence(NamedTuple):
    origin: Origin
    steps: Sequence[Named]


class StepLoops(NamedTuple):
    """The point at which this file's steps with a `loop` are unrolled."""

    origin: Origin


class InlineExpansions(NamedTuple):
    """The point at which this file's steps with an `expand` are expanded."""

    origin: Origin


class Unroll(NamedTuple):
    origin: Origin
    target: str
    loop: StepLoop
    values: Mapping[str, str] = {}
    scope: Mapping[str, str] = {}


class Expand(NamedTuple):
    origin: Origin
    target: Named
    use: Use
    values: Mapping[str, str]
    inline: bool = False


class Map(NamedTuple):
    origin: Origin
    selectors: Sequence[Selector]
    use: Use


class Advise(NamedTuple):
    origin: Origin
    advices: Sequence[Advice]
    pointcuts: Sequence[Selector] = ()


class Aspect(NamedTuple):
    origin: Origin
    use: Use
    pointcuts: Sequence[Selector] = ()


class Insert(NamedTuple):
    origin: Origin
    target: Named
    side: Literal["before", "after"]
    steps: Sequence[WrittenStep]


class Branch(NamedTuple):
    origin: Origin
    start: Named
    steps: Sequence[Sequence[WrittenStep]]
    join: Named
    reroutes: bool
    """It creates missing steps, and drops a direct need of `join` on `start`."""


class Guard(NamedTuple):
    origin: Origin
    target: Named | None
    gate: Gate


class Repeat(NamedTuple):
    origin: Origin
    body: Sequence[Sequence[WrittenStep]]
    rounds: int | Loop


class Skipped(NamedTuple):
    """A rule that could not be read. Its words may be steps that it would have made."""

    origin: Origin
    words: Sequence[str]
    is_aspect: bool
    """Then there is no telling which steps it would have made."""


Rule = (
    InSequence | StepLoops | InlineExpansions | Unroll | Expand | Map | Advise | Aspect | Insert
    | Branch | Guard | Repeat | Skipped
)  # fmt: skip


@dataclass(eq=False)
class Source:
    """All that one file says. Its reader fills it in, and nothing changes it afterwards."""

    document: Document
    name: str
    dialect: Dialect
    type: FormulaType | None = None
    """None if the file cannot be read far enough to tell."""
    description: str = ""
    version: int = 1
    max_expansion_depth: int | None = None
    extras: dict[str, Any] = field(default_factory=dict)
    vars: dict[str, Variable] = field(default_factory=dict)
    steps: list[WrittenStep] = field(default_factory=list)
    """Of an expansion, its template."""
    advices: list[Advice] = field(default_factory=list)
    pointcuts: list[Selector] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    is_whole: bool = True
    """False if the file, its variables or a parent's name could not be read."""
    lost_ids: list[str] = field(default_factory=list)
    """Steps that could not be read, expanded or unrolled. Naming them is no further mistake."""
    problems: list[Problem] = field(default_factory=list)
    meow_spellings: list[tuple[KeyPath, str]] = field(default_factory=list)
    """What it writes in a way that only the MEOW dialect has."""

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def is_flat(self) -> bool:
        has_rules = any(not isinstance(x, StepLoops | InlineExpansions) for x in self.rules)
        return not (has_rules or self.advices or any(x.expand or x.loop for x in self.steps))

    @property
    def parents(self) -> list[Use]:
        return [use for use in self.uses if use.relation == "extends"]
