"""`extends`: a formula's steps and variables, merged with those of its ancestors."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sitegen.diagnostics import Problem, error, quote
from sitegen.formulas.limits import LimitExceeded
from sitegen.formulas.proto import Step, Variable
from sitegen.formulas.source import Named, Source, StepLoop, Use, WrittenStep


class Size(NamedTuple):
    """What steps come to once their own loops and expansions are done."""

    steps: int = 0
    depth: int = 0


@dataclass(eq=False)
class Recipe:
    source: Source
    lineage: dict[str, "Recipe"] = field(default_factory=dict, repr=False)
    """Its ancestors by file, eldest first and each once, and then itself."""
    steps: dict[str, WrittenStep] = field(default_factory=dict)
    vars: dict[str, Variable] = field(default_factory=dict)
    is_whole: bool = True
    """False if it or an ancestor is missing or unreadable, so that any name may be in that."""
    is_flat: bool = True
    """Neither it nor an ancestor has a rule, so its steps are cooked as they are written."""
    problems: list[Problem] = field(default_factory=list)
    shared_ancestors: list[Named] = field(default_factory=list)
    """Each formula that it reaches a second time, and the parent that does so."""
    size: Size = field(default_factory=Size)
    """Of an expansion's template."""

    @property
    def sources(self) -> list[Source]:
        return [each.source for each in self.lineage.values()]

    @property
    def defaults(self) -> dict[str, str]:
        return {name: each.default for name, each in self.vars.items() if each.default is not None}


Links = Mapping[Use, Recipe]
"""What each name stands for. One that cannot be used is absent, and has been reported."""


class _Clash(NamedTuple):
    """Two ancestors have a step of one id, and neither extends the other."""

    step: str
    one: Source
    other: Source
    use: Use


def merge(source: Source, links: Links) -> Recipe:
    recipe = Recipe(source, is_whole=source.is_whole, is_flat=source.is_flat)
    clashes = []
    for use in source.parents:
        if parent := links.get(use):
            clashes += _inherit(recipe, parent, use)
        recipe.is_whole &= parent is not None and parent.is_whole
    recipe.lineage[source.file] = recipe
    recipe.vars |= source.vars
    _override(recipe, source.steps)
    recipe.problems += [_duplicate(each) for each in clashes if not _is_settled(each, recipe)]
    if source.type == "expansion":
        recipe.size = size_of(recipe.steps.values(), links)
    return recipe


def _inherit(recipe: Recipe, parent: Recipe, use: Use) -> list[_Clash]:
    recipe.is_flat &= parent.is_flat
    recipe.vars = recipe.vars | parent.vars | recipe.vars
    again = [each for file, each in recipe.lineage.items() if file in parent.lineage]
    recipe.shared_ancestors += [Named(each.source.name, use.origin) for each in again[-1:]]
    recipe.shared_ancestors += parent.shared_ancestors[:1]
    recipe.lineage |= parent.lineage
    shared = parent.steps if recipe.steps else ()
    earlier = {id_: recipe.steps[id_] for id_ in shared if id_ in recipe.steps}
    recipe.steps |= parent.steps
    clashes = []
    for id_, first in earlier.items():
        one = recipe.lineage[first.step.origin.file]
        other = recipe.lineage[parent.steps[id_].step.origin.file]
        if one.source.file in other.lineage:
            continue
        recipe.steps[id_] = first
        if other.source.file not in one.lineage:
            clashes.append(_Clash(id_, one.source, other.source, use))
    if earlier:
        recipe.steps = _without_orphans(recipe.steps)
    return clashes


def _is_settled(clash: _Clash, recipe: Recipe) -> bool:
    """Whether the step that is left comes from a formula that extends both."""
    winner = recipe.steps.get(clash.step)
    lineage = recipe.lineage[winner.step.origin.file].lineage if winner else ()
    return clash.one.file in lineage and clash.other.file in lineage


def _duplicate(clash: _Clash) -> Problem:
    names = f"{quote(clash.one.name)} and {quote(clash.other.name)}"
    message = f"{names} each have a step {quote(clash.step)}"
    hint = "rename one, or give this formula a step of that id to replace both"
    return error("duplicate-id", message, clash.use.origin.path, hint)


def _override(recipe: Recipe, own: Sequence[WrittenStep]) -> None:
    """A step replaces its namesake whole, children included, and stays within the same parent."""
    replaced = {
        each.step.id: recipe.steps[each.step.id] for each in own if each.step.id in recipe.steps
    }
    recipe.steps |= {each.step.id: each for each in own}
    if replaced:
        recipe.steps = _without_orphans(recipe.steps)
    for id_, old in replaced.items():
        new = recipe.steps[id_]
        if new.holder is None and _is_held(old, recipe.steps):
            step = replace(new.step, parent=old.step.parent)
            recipe.steps[id_] = replace(new, step=step, holder=old.holder)


def _is_held(written: WrittenStep, steps: Mapping[str, WrittenStep]) -> bool:
    """Whether the steps that it was written within are all still there."""
    while written.step.parent is not None:
        parent = steps.get(written.step.parent)
        if parent is None or parent.step.origin != written.holder:
            return False
        written = parent
    return True


def _without_orphans(steps: Mapping[str, WrittenStep]) -> dict[str, WrittenStep]:
    return {id_: each for id_, each in steps.items() if _is_held(each, steps)}


def own_part(recipe: Recipe, links: Links) -> Recipe | None:
    """A smaller recipe with the same errors, if a formula only adds steps after a sound parent's.

    It spares cooking each of a long line of ancestors in full to learn whether it is broken.
    """
    source, parents = recipe.source, [links.get(use) for use in recipe.source.parents]
    parent = parents[0] if len(parents) == 1 else None
    if not parent or not recipe.is_flat or recipe.problems or source.type == "expansion":
        return None
    needs = [need for each in source.steps for need in each.needs]
    if any(need.when for need in needs) or any(
        each.blocks or each.step.waits_for or each.step.id in parent.steps for each in source.steps
    ):
        return None
    inherited = [Step(x.name, "", "", x.origin) for x in needs if x.name in parent.steps]
    steps = {each.step.id: each for each in (*map(WrittenStep, inherited), *source.steps)}
    return replace(recipe, lineage={source.file: recipe}, steps=steps)


def size_of(steps: Iterable[WrittenStep], links: Links) -> Size:
    """Known beforehand, so that too much can be refused before any of it is built."""
    total = depth = 0
    for written in steps:
        size = Size(1)
        if written.loop:
            body = size_of(written.loop.body, links)
            size = Size(body.steps * _known_rounds(written.loop), body.depth)
        elif written.expand and (template := links.get(written.expand)):
            size = Size(template.size.steps, template.size.depth + 1)
        total, depth = total + size.steps, max(depth, size.depth)
    return Size(total, depth)


def _known_rounds(loop: StepLoop) -> int:
    if loop.range:
        from sitegen.formulas.ranges import InvalidRange, evaluate_range

        with suppress(InvalidRange, LimitExceeded):
            return len(evaluate_range(loop.range.name))
    return loop.count or 1
