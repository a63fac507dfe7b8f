"""Which steps a selector matches, as they stand now."""

from collections.abc import Iterable, Sequence
from typing import Any

from sitegen.diagnostics import listed
from sitegen.formulas.conditions import Comparison
from sitegen.formulas.cooking.bench import Bench, Node
from sitegen.formulas.cooking.journal import MatchedByFormula
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.patterns import matcher
from sitegen.formulas.proto import Origin
from sitegen.formulas.source import Selector


def select(kitchen: Kitchen, selectors: Iterable[Selector]) -> set[str]:
    return {id_ for selector in selectors for id_ in _matches(kitchen, selector)}


def report_no_match(kitchen: Kitchen, selectors: Sequence[Selector], origin: Origin) -> None:
    words = [each.argument.strip("*.-") for each in selectors]
    if not kitchen.is_whole or any(kitchen.is_excused(f"{word}.") for word in words):
        return
    if not selectors:
        message, hint = "this advice has no target or pointcut", "give the rule a 'pointcut'"
        kitchen.findings.warning("matches-nothing", message, origin, hint)
        return
    message = f"no step matches {listed(dict.fromkeys(map(str, selectors)))}"
    near = None if words[0] in kitchen.bench.nodes else kitchen.hint(words[0])
    kitchen.findings.warning("matches-nothing", message, origin, near)


def _matches(kitchen: Kitchen, selector: Selector) -> Iterable[str]:
    bench, argument = kitchen.bench, selector.argument
    if selector.comparison:
        return [node.id for node in bench.nodes.values() if _passes(node, selector.comparison)]
    if selector.kind == "glob":
        return _glob(kitchen, selector)
    if selector.kind == "step":
        return [argument] if argument in bench.nodes else []
    return bench.members(argument, deep=selector.kind == "descendants")


def _glob(kitchen: Kitchen, selector: Selector) -> set[str]:
    bench, pattern = kitchen.bench, selector.argument
    direct = _matching(bench, pattern, "")
    if len(direct) == len(bench.nodes):
        return direct
    qualified = {id_ for name in kitchen.lineage for id_ in _matching(bench, pattern, f"{name}.")}
    if not qualified <= direct:
        kitchen.journal.append(MatchedByFormula(selector.origin, pattern))
    return direct | qualified


def _matching(bench: Bench, pattern: str, prefix: str) -> set[str]:
    """The ids that match once `prefix` is put before them."""
    if pattern == "*":
        return set(bench.nodes)
    head, tail = pattern.partition("*")[0], pattern.rpartition("*")[2]
    if not head.startswith(prefix) and not prefix.startswith(head):
        return set()
    head = head[len(prefix) :]
    if "*" not in pattern:
        return {head} & bench.nodes.keys()
    # The pattern's tail may also begin within the prefix, as in `*.implement`.
    overlaps = [tail[at:] for at in range(1, len(prefix) + 1) if prefix.endswith(tail[:at])]
    matches, likely = matcher(pattern), (*bench.index.near(head, tail), *overlaps)
    return {id_ for id_ in likely if id_ in bench.nodes and matches(prefix + id_)}


def _passes(node: Node, comparison: Comparison) -> bool:
    step = node.step
    fields: dict[str, Any] = {
        **step.extras,
        "id": step.id,
        "title": step.title,
        "description": step.description,
        "status": "open",
        "parent": step.parent,
        "needs": list(node.needs),
        "output": step.output,
        "condition": step.conditions[-1].text if step.conditions else None,
    }
    found = comparison.read(fields)
    if isinstance(found, list) and comparison.operator in ("==", "!="):
        has_it = any(map(Comparison((), "==", comparison.value).holds, found))
        return has_it == (comparison.operator == "==")
    return comparison.holds(fields)
