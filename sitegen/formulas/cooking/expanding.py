"""`expand` and `map`: a template takes the place of a step."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from sitegen.diagnostics import quote
from sitegen.formulas.cooking.bench import Need, Node
from sitegen.formulas.cooking.journal import MappedInChain, MappedParent, Replaced
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Batch, Heritage, Maker
from sitegen.formulas.cooking.selecting import report_no_match, select
from sitegen.formulas.cooking.wiring import Arrival, has_room, replace_step
from sitegen.formulas.naming import formula_syntax
from sitegen.formulas.proto import Application, Origin, Step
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
    matched = bench.in_order(select(kitchen, rule.selectors))
    targets = [node for node in matched if not bench.children.get(node.id)]
    chosen = {node.id for node in targets}
    if parent := next((node for node in matched if node.id not in chosen), None):
        kitchen.journal.append(MappedParent(rule.origin, parent.id))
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

    def make(step: Step) -> Batch:
        applied = Application(kind, rule.origin.file, rule.origin.line, step.id, rule.use.name)
        own = {"target": step.id, "target.id": step.id, "target.title": step.title}
        own["target.description"] = step.description
        return Maker(kitchen, Heritage.replacing(step, applied), values | own).make(steps)

    is_inline = isinstance(rule, Expand) and rule.inline
    take_places(kitchen, "inline" if is_inline else "rule", rule.origin, targets, make)


def take_places(
    kitchen: Kitchen,
    how: Literal["rule", "inline", "loop"],
    origin: Origin,
    targets: Sequence[Node],
    make: Callable[[Step], Batch],
) -> None:
    """Replace each target by what `make` gives for it or, if any new id is taken, none of them."""
    freed = sum(target.text for target in targets)
    kitchen.bench.spend_text(-freed)
    batches = {target: make(target.step) for target in targets}
    arrivals = [Arrival(batch.nodes, (target.id,)) for target, batch in batches.items()]
    if not has_room(kitchen, arrivals, origin):
        kitchen.bench.spend_text(freed)
        return
    for target, batch in batches.items():
        wiring = _wiring(kitchen, target, how)
        exits, last = [node.id for node in batch.exits], batch.outermost[-1].id
        is_needed = any(edge.needed == target.step.id for edge in batch.edges)
        kitchen.journal.append(Replaced(how, origin, target.step, *wiring, exits, last, is_needed))
        replace_step(kitchen, target, batch)


def _wiring(kitchen: Kitchen, target: Node, how: str) -> tuple[bool, bool]:
    """Whether it has needs, and dependents. A loop within a loop is part of that one's rounds."""
    if how != "loop":
        return bool(target.needs), bool(target.dependents)
    written = target.step.origin

    def counts(need: Need) -> bool:
        file, path = need.origin.file, need.origin.path
        return file != written.file or path != written.path[: len(path)]

    dependents = (kitchen.bench.nodes[id_].needs[target.id] for id_ in target.dependents)
    return any(map(counts, target.needs.values())), any(map(counts, dependents))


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
