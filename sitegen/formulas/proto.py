"""A cooked formula: a flat graph of steps, with no rule left in it.

All but `Proto` itself is plain data, which `pydantic.TypeAdapter` writes as JSON and reads back.
Files are named from the catalogue's root.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sitegen.diagnostics import Diagnostic, KeyPath
from sitegen.documents import Document
from sitegen.formulas.conditions import Condition, Switch

FormulaType = Literal["workflow", "expansion", "aspect", "convoy"]
Dialect = Literal["meow", "beads", "gas-city"]
Relation = Literal["extends", "expansion", "aspect", "bond"]


@dataclass(frozen=True, slots=True)
class Application:
    """A rule that made a step, and where the rule is written."""

    rule: Literal["expand", "map", "advice", "aspect", "insert", "branch", "loop"]
    file: str
    line: int
    target: str | None = None
    """The step that it replaced or wrapped."""
    formula: str | None = None
    """The expansion or aspect that it applied."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a step, gate or loop is written, and each rule that it came through, in order."""

    file: str
    line: int
    path: KeyPath = ()
    rules: tuple[Application, ...] = ()
    group: str | None = None
    """The written step that it was expanded or unrolled from."""

    def within(self, key: str) -> "Origin":
        """A key of what is written here."""
        return Origin(self.file, self.line, (*self.path, key))

    @property
    def depth(self) -> int:
        return len([each for each in self.rules if each.rule in ("expand", "map")])


@dataclass(frozen=True, slots=True)
class Gate:
    """A condition that must hold or, with none, a Beads gate that someone opens."""

    origin: Origin
    condition: Condition | None = None
    message: str | None = None
    type: str | None = None
    """Of a Beads gate: `human`, `timer` and so on."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """A Beads gate's other keys: `id`, `await_id`, `timeout`."""

    def __str__(self) -> str:
        if self.condition:
            return self.condition.text
        return " ".join([self.type or "", *(f"{k}={v}" for k, v in self.details.items())])


@dataclass(frozen=True, slots=True)
class Loop:
    """An `until` loop. Each step of `body` carries the same one."""

    origin: Origin
    until: Condition
    max: int
    on_max: str | None = None
    body: tuple[str, ...] = ()
    """In step order. Advice that was later put between two of them is not listed."""


@dataclass(frozen=True, slots=True)
class ConditionalNeed:
    """The need on `step`, which is also in `needs`, counts only while `when` is true."""

    step: str
    when: Condition


@dataclass(frozen=True, slots=True)
class OnComplete:
    """Bond one molecule for each item of a list in the step's output."""

    for_each: str
    """Such as `output.workers`."""
    bond: str
    file: str | None = None
    """The formula that `bond` names, if there is one."""
    vars: Mapping[str, str] = field(default_factory=dict)
    """Their text may hold `{item}`, `{item.field}` and `{index}`."""
    parallel: bool = True


@dataclass(frozen=True, slots=True)
class WaitsFor:
    """Wait for all, or any one, of the children and bonded molecules of `steps`."""

    text: str
    """`all-children`, `any-children` or `children-of(x)`."""
    steps: tuple[str, ...] = ()
    """`x`, or else the needs that the step was written with."""

    @property
    def names_its_step(self) -> bool:
        return self.text.startswith("children-of")

    @property
    def any_one(self) -> bool:
        return self.text == "any-children"


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    title: str
    description: str
    origin: Origin
    needs: tuple[str, ...] = ()
    conditional_needs: tuple[ConditionalNeed, ...] = ()
    gates: tuple[Gate, ...] = ()
    loop: Loop | None = None
    parent: str | None = None
    conditions: tuple[Switch, ...] = ()
    """It is poured only if all hold: the `condition` of what it came from, then its own."""
    on_complete: OnComplete | None = None
    waits_for: WaitsFor | None = None
    output: Any = None
    """What the author says that its output looks like."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """Keys that other tools read, such as `labels` and `assignee`."""


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    origin: Origin
    description: str = ""
    default: str | None = None
    required: bool = False
    enum: tuple[str, ...] = ()
    pattern: str | None = None
    type: str | None = None
    required_unless: tuple[str, ...] = ()
    """Of a convoy's input: it is required unless one of these is given."""


@dataclass(frozen=True, slots=True)
class Reference:
    """One formula's use of another."""

    name: str
    relation: Relation
    file: str | None
    """What the name resolved to, or None if it did not."""
    found: str
    """How: `same folder`, `nearest folder`, `search path`, `ambiguous` or `not found`."""
    origin: Origin
    """Where the name is written."""


@dataclass(frozen=True, slots=True)
class Proto:
    """With errors, it holds as much as could be cooked. An expansion or aspect has no steps."""

    name: str
    document: Document
    type: FormulaType = "workflow"
    dialect: Dialect = "meow"
    description: str = ""
    version: int = 1
    vars: Mapping[str, Variable] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    """In written order, with each parent just before its children."""
    gates: tuple[Gate, ...] = ()
    """They guard the completion of the whole."""
    references: tuple[Reference, ...] = ()
    """Its own, then those of the formulas that it is cooked from."""
    lineage: tuple[str, ...] = ()
    """The names of the formulas that it extends, eldest first, and then its own."""
    undeclared: tuple[str, ...] = ()
    """Variables that its steps use and `vars` lacks, whether or not that is allowed."""
    max_expansion_depth: int = 5
    extras: Mapping[str, Any] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = ()
    """All of them point into `document`."""

    @property
    def file(self) -> str:
        return self.document.file

    @property
    def valid(self) -> bool:
        return not any(each.is_error for each in self.diagnostics)

    @property
    def is_runnable(self) -> bool:
        return self.type in ("workflow", "convoy")


@dataclass(frozen=True, slots=True)
class Demonstration:
    """What an expansion or aspect does to a sample workflow."""

    before: Proto
    after: Proto
    targets: tuple[str, ...]
    """The steps of `before` that it was applied to."""
    pointcuts: tuple[str, ...] = ()
    """The selectors by which an aspect chooses its steps."""
