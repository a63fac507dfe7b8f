"""The shapes of Volume 09. They validate records, carry them onward, and describe them to editors.

What spans several keys or records is checked beside each kind of record, on the raw data, so that
a shape error hides none of it.
"""

from typing import Annotated, Any, Literal

from pydantic import Field

from sitegen.diagnostics import Problem, error, quote
from sitegen.documents.shapes import Count, Items, Name, Omittable, Shape

NOT_YET = "declared but not yet supported at this stage"
DEFAULT_SCOPE = "activation"
SEMANTIC_WIND_KEYS = ("integrate", "lane", "budget")
OPERATOR_KEYS = ("on_as", "demands", "gates", "service")


def _future(*keys: str) -> dict[str, Problem]:
    return {key: error("future-construct", f"{quote(key)} is {NOT_YET}") for key in keys}


def _misplaced(complaint: str, hint: str, *keys: str) -> dict[str, Problem]:
    return {key: error("misplaced-key", f"{quote(key)} {complaint}", (), hint) for key in keys}


_FUTURE_DESCRIPTOR_KEYS = _future(
    "affinity", "synthesize", "fanout", "generate", "terminal", "head_template", "knot_template"
)

FactType = Annotated[Name, Field(description="The type of the fact that is published.")]
MainBranch = Annotated[
    Omittable[Literal["main"]], Field(description="Only the `main` branch is executable.")
]


class Runtime(Shape):
    """Validated, and constrains nothing further yet."""

    mode: Omittable[Literal["single-thread"]] = None
    isolation: Omittable[Literal["declared-only"]] = None


class Input(Shape):
    """A value that a run is started with. Each becomes one fact."""

    id: Name = Field(description="Unique among the inputs.")
    writes: FactType
    field: Name = Field("value", description="The field of the fact that holds the value.")


class Branch(Shape):
    """A lane of execution. It may be declared, but only `main` runs."""

    id: Name = Field(description="Unique among the branches.")
    role: Omittable[str] = Field(None, description="What the branch is for.")


class Clause(Shape):
    """A strict comparison with a top-level field of the fact. Give `equals` or `not_equals`."""

    field: Name = Field(description="A top-level field of the fact's data.")
    equals: Any = Field(None, description="The value that it must have.")
    not_equals: Any = Field(None, description="A value that it must not have.")

    @property
    def negated(self) -> bool:
        return "not_equals" in self.model_fields_set

    @property
    def value(self) -> Any:
        return self.not_equals if self.negated else self.equals


class Rule(Shape):
    """Collects facts of one type into a slot. Give `match` or `match_type`."""

    slot: Name = Field(alias="as", description="The slot's name.")
    match: Omittable[Name] = Field(None, description="The fact type to collect.")
    match_type: Omittable[Name] = Field(None, description="The same as `match`.")
    reduce: Literal["append", "latest", "overwrite"] = Field(
        "latest", description="Keep every value (`append`), or only the last."
    )
    field: Omittable[Name] = Field(None, description="Keep this field, not all of the fact's data.")
    where: Items[Clause] = Field(default_factory=list, description="Every clause must hold.")

    @property
    def match_key(self) -> str:
        """The key that the author used for the fact type."""
        return "match" if self.match else "match_type"

    @property
    def fact_type(self) -> str:
        return self.match or self.match_type or ""


class _Wind(Shape):
    collect: list[Rule] = Field(min_length=1, description="What the knot gathers.")
    reset: Omittable[Literal["on_ready", "never"]] = Field(
        None, description="Whether readiness clears the slots. By default it does."
    )


class DeterministicWind(_Wind):
    """How a deterministic knot gathers facts."""

    rejected = _misplaced(
        "is only for semantic knots",
        "remove it, or use 'strategy: semantic_evaluator'",
        *SEMANTIC_WIND_KEYS,
    )


class SemanticWind(_Wind):
    """How a semantic knot gathers facts and integrates them."""

    integrate: Omittable[Literal["local", "through_world"]] = Field(
        None, description="`through_world` calls a model. The default is `local`."
    )
    lane: Omittable[Name] = Field(None, description="A label on this knot's inference facts.")
    budget: Omittable[Count] = Field(None, description="The most model calls between two resets.")


class SemanticCondition(Shape):
    """The knot is ready when its grade against the questions reaches the threshold."""

    questions: list[Name] = Field(min_length=1, description="What the knot must understand.")
    threshold_grade: float = Field(description="Grades run from 0 to 1.")

    rejected = _future("evaluate", "polarity") | _misplaced(
        "is added by compilation and may not be written", "remove it", "evaluate_understanding"
    )


class _Knot(Shape):
    id: Name = Field(description="Unique among the knots.")
    listen_on: MainBranch = None


class DeterministicKnot(_Knot):
    """Ready when its slots are filled, or empty, as its condition says."""

    strategy: Literal["deterministic"]
    wind: DeterministicWind
    condition: str = Field(description="`slot != null` and `slot == null`, joined by `&&`.")


class SemanticKnot(_Knot):
    """Ready when what it has gathered answers its questions well enough."""

    strategy: Literal["semantic_evaluator"]
    wind: SemanticWind
    condition: SemanticCondition


class Demand(Shape):
    """A knot whose understanding the operator waits for."""

    scope: Name = Field(alias="as", description="Its name in the operator's scope.")
    knot: Name = Field(description="The knot's id.")


class Gate(Shape):
    """Rejects the operator's work unless a scope entry's grade is high enough."""

    scope: Name = Field(description="`on_as`, or a demand's `as`.")
    min_grade: float = Field(description="The lowest grade that passes, from 0 to 1.")


class _Service(Shape):
    instruction: Name = Field(description="What the model is asked to do.")
    schema_ref: Omittable[Name] = Field(
        None, alias="schema", description="The result's JSON Schema file, within the package."
    )


class ClosingEmit(Shape):
    """Publishes the result as one fact."""

    writes: FactType

    rejected = _misplaced("is not allowed in a closing service", "use 'writes'", "unfold")


class ClosingService(_Service):
    """The model call that integrates the sown knots."""

    emit: ClosingEmit


class Close(Shape):
    """The operator that is sown once, and waits for every item's knot."""

    id: Name = Field(description="The closing operator's id.")
    demands_from_items: Demand = Field(description="One demand an item. Both carry `{index}`.")
    gates: Items[Gate] = Field(default_factory=list)
    service: ClosingService


class Head(Shape):
    """The fact that is published for each item."""

    writes: FactType
    data: dict[str, Any] = Field(description="Values may hold `{index}`, `{item.x}`, `{scope.x}`.")


class Unfold(Shape):
    """Sows a knot and a head fact for each item of the result, and one closing operator."""

    for_each: Name = Field(description="An array property of the service's schema.")
    knot: SemanticKnot = Field(description="Sown for each item. Its id carries `{index}`.")
    head: Head
    close: Close


class Emit(Shape):
    """What becomes of the result. Give `writes` or `unfold`."""

    writes: Omittable[FactType] = None
    unfold: Omittable[Unfold] = None


class Service(_Service):
    """The operator's model call."""

    emit: Emit


class _Descriptor(Shape):
    id: Name = Field(description="Unique among the descriptors.")
    on_branch: MainBranch = None


class EmitDescriptor(_Descriptor):
    """Publishes a knot's understanding each time that it is ready."""

    action: Literal["emit"]
    on: Name = Field(description="The knot that wakes it.")
    writes: FactType

    rejected = _FUTURE_DESCRIPTOR_KEYS | _misplaced(
        "is only for operators", "remove it, or use 'action: operator'", *OPERATOR_KEYS
    )


class Operator(_Descriptor):
    """Calls a service once, when `on` and all of its demands have been ready."""

    action: Literal["operator"]
    on: Omittable[Name] = Field(None, description="The knot that activates it.")
    on_as: Omittable[Name] = Field(None, description="The scope name of `on`, or `activation`.")
    demands: Items[Demand] = Field(default_factory=list)
    gates: Items[Gate] = Field(default_factory=list)
    service: Service

    rejected = _FUTURE_DESCRIPTOR_KEYS | _misplaced(
        "is not for operators", "move it to 'service.emit.writes'", "writes"
    )

    @property
    def scope(self) -> dict[str, str]:
        """Each scope name and the knot that it is bound to."""
        activation = {self.on_as or DEFAULT_SCOPE: self.on} if self.on else {}
        return activation | {demand.scope: demand.knot for demand in self.demands}


Knot = DeterministicKnot | SemanticKnot
Descriptor = EmitDescriptor | Operator


class TopLevel(Shape):
    """The document, with its records left to be checked one by one."""

    pipeline: Name = Field(description="The pipeline's id.")
    title: Omittable[str] = Field(None, description="A name for people.")
    runtime: Omittable[Runtime] = None
    inputs: Items[Any] = Field(default_factory=list)
    branches: Items[Any] = Field(default_factory=list)
    knots: Items[Any] = Field(default_factory=list)
    descriptors: Items[Any] = Field(default_factory=list)


class PipelineDocument(TopLevel):
    """A Nest pipeline."""

    inputs: Items[Input] = Field(default_factory=list, description="What a run starts with.")
    branches: Items[Branch] = Field(default_factory=list, description="Only `main` runs.")
    knots: Items[Knot] = Field(default_factory=list, description="What gathers facts.")
    descriptors: Items[Descriptor] = Field(
        default_factory=list, description="What publishes facts."
    )
