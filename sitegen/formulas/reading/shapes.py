"""The keys of each mapping in a formula file. They validate it, and describe it to editors.

A field made by `holds` is not checked here: the reader takes it item by item, so that one
mistake hides no other.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from sitegen.documents.shapes import Count, Name, Omittable, Shape
from sitegen.documents.values import plain_number

CONVENTIONS = (
    "notes", "sequential", "bond_points", "hooks", "squash", "presets", "target_required",
    "internal", "single_lane", "mode",
)  # fmt: skip
"""Keys that are kept wherever they stand."""


class Keys(Shape):
    synonyms: ClassVar[Mapping[str, str]] = {}
    """Further spellings. Besides these, any `_` may be written `-`."""
    hints: ClassVar[Mapping[str, str]] = {}
    """For unknown keys that are often written, what to do instead."""


def holds(
    description: str, *shapes: str, many: bool = False, required: bool = False, **field: Any
) -> Any:
    """A field that has `text` or one of the named shapes; with `many`, also a list of them."""
    nesting: Any = {"holds": list(shapes), "many": many}
    default: Any = ... if required else None
    return Field(default, description=description, json_schema_extra=nesting, **field)


def about(description: str, **field: Any) -> Any:
    return Field(None, description=description, **field)


def selects(description: str, *, required: bool = False) -> Any:
    return holds(description, "text", "Selection", many=True, required=required)


class Script(Keys):
    mode: Any = about("How the check runs.")
    path: Any = about("The script.")
    timeout: Any = about("How long it may take.")


class Check(Keys):
    check: Any = holds("The script that judges an attempt.", "Script")
    max_attempts: Any = about("How many attempts there may be.")


class Retry(Keys):
    max_attempts: Any = about("How many attempts there may be.")
    on_exhausted: Any = about("What happens after the last.")


class DrainItem(Keys):
    single_lane: Any = about("Run one item at a time.")


class Drain(Keys):
    context: Any = about("Whether the items share a context.")
    formula: Any = about("The formula to run on each item.")
    item: Any = holds("How each item runs.", "DrainItem")
    member_access: Any = about("What an item may do to its member.")
    on_item_failure: Any = about("What happens when an item fails.")


class StepExtras(Keys):
    """What is kept for other tools."""

    type: Any = about("The kind of issue: task, bug, feature, epic or chore.")
    priority: Any = about("From 0, the highest, to 4.")
    assignee: Any = about("Who does it.")
    labels: Any = holds("Labels for the issue.", "text", many=True)
    metadata: Any = about("Further data for the issue.")
    acceptance: Any = about("How to tell that it is done.")
    args: Any = about("Arguments of an advice step.")
    check: Any = holds("Gas City: repeat until a script passes.", "Check")
    ralph: Any = holds("Gas City: the earlier name of `check`.", "Check")
    retry: Any = holds("Gas City: try again after a failure.", "Retry")
    drain: Any = holds("Gas City: run a formula on each member of a convoy.", "Drain")


class Step(StepExtras):
    """A unit of work."""

    synonyms: ClassVar = {"step": "id"}
    hints: ClassVar = {"parent": "list this step under its parent's 'children'"}

    id: Name = Field(description="Its name, unique in the formula.")
    title: Omittable[str] = about("One line. It defaults to the id.")
    description: str = Field("", description="What to do, in Markdown.")
    description_file: Omittable[Name] = about("A file that holds the description.")
    needs: Any = holds("The steps that must complete first.", "text", "Need", many=True)
    depends_on: Any = holds("The same as `needs`.", "text", "Need", many=True)
    blocks: Any = holds("The steps that need this one.", "text", many=True)
    children: Any = holds("Steps within this one.", "Step", many=True)
    condition: Omittable[str] = about("Pour it only if: {{v}}, !{{v}}, {{v}} == x or {{v}} != x.")
    gate: Any = holds("Something outside the formula that it waits for.", "StepGate")
    expand: Omittable[Name] = about("The expansion whose template replaces it.")
    expand_vars: Omittable[dict[str, Any]] = about("Values for that template's {name}s.")
    loop: Any = holds("Rounds of a body that replace it.", "StepLoop")
    on_complete: Any = holds("Bond a molecule for each item of its output.", "OnComplete")
    waits_for: Omittable[str] = about("all-children, any-children or children-of(step).")
    output: Any = about("What its output looks like.")


class Leg(Step):
    """One of a convoy's parallel steps."""

    focus: Any = about("What this leg looks at.")


class Need(Keys):
    step: Name = Field(description="The step that is needed.")
    when: Omittable[str] = about("It is needed only while this condition is true.")


class StepGate(Keys):
    hints: ClassVar = {"condition": "nothing tests it here: a condition goes in a 'gate' rule"}

    type: Name = Field("human", description="Such as human, timer or gh:run.")
    id: Any = about("What it waits for.")
    await_id: Any = about("What it waits for.")
    timeout: Any = about("How long it waits, such as 30m.")


class OnComplete(Keys):
    synonyms: ClassVar = {"with_vars": "vars"}

    for_each: Name = Field(description="A list in the output, such as output.workers.")
    bond: Name = Field(description="The formula to bond for each item.")
    vars: Omittable[dict[str, Any]] = about("Its variables, which may use {item} and {index}.")
    parallel: Omittable[bool] = about("The molecules run side by side. This is the default.")
    sequential: bool = Field(False, description="Each molecule waits for the one before.")


class Rounds(Keys):
    count: Omittable[Count] = about("A fixed number of rounds.")
    until: Omittable[str] = about("Repeat until this condition is true.")
    max: Omittable[Count] = about("The most rounds that `until` may take.")
    on_max: Omittable[Name] = about("What happens when they run out, such as escalate.")


class StepLoop(Rounds):
    range: Omittable[str] = about("One round for each number of a..b.")
    var: Omittable[Name] = about("The {name} that holds the round's number.")
    body: Any = holds("The steps of one round.", "Step", many=True, required=True)


class Selection(Keys):
    glob: Omittable[Name] = about("Steps whose id, or formula.id, matches. Only * is special.")
    step: Omittable[Name] = about("The step with this id.")
    filter: Omittable[Name] = about("Steps whose own fields pass this comparison.")
    children: Omittable[Name] = about("The steps directly within this one.")
    descendants: Omittable[Name] = about("All the steps within this one.")


class Variable(Keys):
    description: str = Field("", description="What it is for.")
    default: Any = about("Its value when none is given.")
    required: bool = Field(False, description="It must be given.")
    enum: Any = holds("The values that it may have.", "scalar", many=True)
    pattern: Omittable[str] = about("An RE2 expression that its value must match.")
    type: Omittable[str] = about("Such as string, int or bool.")


class Input(Variable):
    required_unless: Any = holds("It must be given unless one of these is.", "text", many=True)


class Cooking(Keys):
    max_expansion_depth: Omittable[Annotated[int, Field(ge=0), BeforeValidator(plain_number)]] = (
        about("How many expansions a step may come through. The default is 5.")
    )


class Synthesis(Step):
    """The step that joins a convoy's legs."""

    id: Name = Field("synthesis", description="Its name.")


class Catalog(Keys):
    name: Any = about("Its name in the catalog.")
    description: Any = about("Its line in the catalog.")


class Requires(Keys):
    formula_compiler: Any = about("The versions of the compiler that can read it.")


class ConvoyOutput(Keys):
    directory: Any = about("Where the legs write.")
    leg_pattern: Any = about("The name of a leg's file.")
    synthesis: Any = about("The name of the synthesis's file.")


class FormulaExtras(Keys):
    """What is kept for other tools."""

    phase: Any = about("liquid to be poured, or vapor to be a wisp.")
    pour: Any = about("Make an issue of each step.")
    review_only: Any = about("Gas Town: its legs change no code.")
    prompts: Any = about("Gas Town: the prompts of a convoy's legs.")
    output: Any = holds("Gas Town: where a convoy writes.", "ConvoyOutput")
    metadata: Any = about("Gas City: further data.")
    contract: Any = about("Gas City: the graph contract.")
    requires: Any = holds("Gas City: what it takes to run.", "Requires")
    catalog: Any = holds("Gas City: how it is listed.", "Catalog")


class Formula(FormulaExtras):
    """A workflow, an expansion, an aspect or a convoy."""

    synonyms: ClassVar = {"molecule": "formula", "aspect": "formula"}

    formula: Omittable[Name] = about("Its name. Written as `aspect`, it also sets the type.")
    type: Omittable[str] = about("workflow, expansion, aspect or convoy.")
    description: str = Field("", description="What it is for, in Markdown.")
    version: Count = Field(1, description="A whole number.")
    extends: Any = holds("The formulas whose steps and rules come first.", "text", many=True)
    vars: Omittable[dict[str, Any]] = about("Each {{name}}: a default, or a mapping.")
    steps: Any = holds("The steps.", "Step", many=True)
    sequence: Any = holds("Steps that each need the one before.", "text", many=True)
    compose: Any = holds("The rules that change the steps.", "Compose", many=True)
    advice: Any = holds("Steps to put around other steps.", "Advice", many=True)
    pointcuts: Any = selects("The steps that an advice without a target applies to.")
    template: Any = holds("An expansion's steps, which use {target}.", "Step", many=True)
    cooking: Any = holds("Limits of cooking.", "Cooking")
    inputs: Omittable[dict[str, Any]] = about("A convoy's variables.")
    legs: Any = holds("A convoy's parallel steps.", "Leg", many=True)
    synthesis: Any = holds("The step that joins a convoy's legs.", "Synthesis")
