"""The keys of each rule."""

from typing import Any, ClassVar

from pydantic import Field

from sitegen.documents.shapes import Name, Omittable
from sitegen.formulas.reading.shapes import Keys, Rounds, about, holds, selects


def _links(description: str) -> Any:
    return holds(description, "text", "Step", "AdviceGate", many=True)


class Compose(Keys):
    """MEOW applies rules in the order written, and Beads in the order of bd."""

    branch: Any = holds("Parallel steps between two others.", "Branch", many=True)
    gate: Any = holds("A condition that a step waits for.", "Gate", many=True)
    expand: Any = holds("Replace a step by a template.", "Expand", many=True)
    map: Any = holds("Replace each matching step by a template.", "Map", many=True)
    aspects: Any = holds("The aspects to apply, by name.", "text", many=True)
    aspect: Any = holds("MEOW: apply an aspect.", "text", "Aspect", many=True)
    advice: Any = holds("MEOW: put steps around matching steps.", "Advice", many=True)
    insert: Any = holds("MEOW: put one step beside another.", "Insert", many=True)
    loop: Any = holds("MEOW: repeat steps.", "Loop", many=True)
    sequence: Any = holds("MEOW: steps that each need the one before.", "text", many=True)


class Template(Keys):
    template: Name = Field(alias="with", description="The expansion's name.")
    vars: Omittable[dict[str, Any]] = about("Values for its {name}s.")


class Expand(Template):
    target: Name = Field(description="The step to replace.")


class Map(Template):
    select: Any = selects("The steps to replace.", required=True)


class Aspect(Keys):
    aspect: Name = Field(alias="with", description="The aspect's name.")
    pointcut: Any = selects("The steps to advise, in place of the aspect's own pointcuts.")


class Around(Keys):
    before: Any = _links("Steps and gates before the target, in a chain.")
    after: Any = _links("Steps and gates after the target, in a chain.")


class Advice(Around):
    target: Any = selects("The steps to advise.")
    around: Any = holds("Further steps on both sides.", "Around")


class Insert(Keys):
    before: Omittable[Name] = about("The step that it comes before.")
    after: Omittable[Name] = about("The step that it comes after.")
    step: Any = holds("The new step.", "text", "Step", required=True)


class Branch(Keys):
    start: Name = Field(alias="from", description="The step that each branch needs.")
    steps: Any = holds("The branches.", "text", "Step", many=True, required=True)
    join: Name = Field(description="The step that needs each branch.")


class GateCondition(Keys):
    condition: str = Field(description="Such as review.output.approved == true.")
    message: Omittable[str] = about("What to say while it does not hold.")


class Gate(GateCondition):
    before: Omittable[Name] = about("The step that waits. Without it, the formula's completion.")


class AdviceGate(Keys):
    gate: Any = holds("A condition that guards what comes next.", "GateCondition", required=True)


class Loop(Rounds):
    synonyms: ClassVar = {"step": "body"}

    body: Any = holds("The steps to repeat.", "text", "Step", many=True, required=True)
