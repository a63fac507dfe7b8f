"""`expand` and `map`: a template takes the place of a step."""

from collections.abc import Mapping, Sequence
from typing import Literal

from sitegen.diagnostics import quote
from sitegen.formulas.cooking.bench import Node
from sitegen.formulas.cooking.journal import MappedInChain, Replaced
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Batch, Heritage, Maker
from sitegen.formulas.cooking.selecting import report_no_match, select
from sitegen.formulas.cooking.wiring import replace_step
from sitegen.formulas.naming import formula_syntax
from sitegen.formulas.proto import Application, Origin
from sitegen.formulas.recipes import Recipe
from sitegen.formulas.source import Expand, Map


def expand(kitchen: Kitchen, rule: Expand) -> None:
    target = kitchen.find(rule.target)
    if target and is_childless(kitchen, target, rule.target.origin):
        _apply(kitchen, rule, [target], rule.values)
    else:
        kitchen.lose_within(rule.target.name)


def map_over(kitchen: Kitchen, rule: Map) -> None:
    bench = kitchen.bench
    chosen = {id_ for id_ in select(kitchen, rule.selectors) if not bench.children.get(id_)}
    targets = bench.in_order(chosen)
    if not targets and rule.use in kitchen.links:
        report_no_match(kitchen, rule.selectors, rule.selectors[0].origin)
    if chained := next((node for node in targets if not chosen.isdisjoint(node.needs)), None):
        kitchen.journal.append(MappedInChain(rule.origin, chained.id))
    _apply(kitchen, rule, targets, rule.use.values)


def is_childless(kitchen: Kitchen, target: Node, origin: Origin) -> bool:
    if kitchen.bench.children.get(target.id):
        message = f"the step {quote(target.id)} has children, so nothing can replace it"
        kitchen.findings.error("invalid-value", message, origin, "name one of its children")
    return not kitchen.bench.children.get(target.id)


def _apply(
    kitchen: Kitchen, rule: Expand | Map, targets: Sequence[Node], given: Mapping[str, str]
) -> None:
    template = kitchen.links.get(rule.use)
    if template is None:
        kitchen.is_missing_variables = True
    if template is None or not _is_shallow(kitchen, rule, targets, template):
        kitchen.lose_within(*(target.id for target in targets))
        return
    if not (targets and template.steps):
        return
    kitchen.adopt(template)
    steps = template.steps.values()
    kitchen.bench.expect(
        steps=len(targets) * (template.size.steps - 1),
        needs=len(targets) * sum(len(each.needs) + len(each.blocks) for each in steps),
    )
    is_meow = template.source.dialect == "meow" and formula_syntax(rule.origin.file) == "yaml"
    values = {**({} if is_meow else template.defaults), **given}
    kind: Literal["map", "expand"] = "map" if isinstance(rule, Map) else "expand"
    is_inline = isinstance(rule, Expand) and rule.inline
    for target in targets:
        step = target.step
        applied = Application(kind, rule.origin.file, rule.origin.line, step.id, rule.use.name)
        own = {"target": step.id, "target.id": step.id, "target.title": step.title}
        own["target.description"] = step.description
        batch = Maker(kitchen, Heritage.replacing(step, applied), values | own).make(steps)
        take_place(kitchen, "inline" if is_inline else "rule", rule.origin, target, batch)


def take_place(
    kitchen: Kitchen,
    how: Literal["rule", "inline", "loop"],
    origin: Origin,
    target: Node,
    batch: Batch,
) -> None:
    wiring = bool(target.needs), bool(target.dependents)
    if replace_step(kitchen, target, batch, origin):
        exits, last = [node.id for node in batch.exits], batch.outermost[-1].id
        kitchen.journal.append(Replaced(how, origin, target.step, *wiring, exits, last))


def _is_shallow(
    kitchen: Kitchen, rule: Expand | Map, targets: Sequence[Node], template: Recipe
) -> bool:
    for target in targets:
        depth = target.step.origin.depth + 1 + template.size.depth
        if depth > kitchen.max_depth:
            message = (
                f"expanding {quote(target.id)} with {quote(rule.use.name)} would nest"
                f" {depth} deep, and the limit is {kitchen.max_depth}"
            )
            hint = "raise 'max_expansion_depth' under 'cooking', if that is meant"
            kitchen.findings.error("expansion-too-deep", message, rule.origin, hint)
            return False
    return True
