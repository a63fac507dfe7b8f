"""Which steps a selector matches, as they stand now."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import Any

from sitegen.diagnostics import listed
from sitegen.formulas.conditions import Comparison
from sitegen.formulas.cooking.bench import Node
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


def _glob(kitchen: Kitchen, selector: Selector) -> list[str]:
    ids, pattern = kitchen.bench.nodes, selector.argument
    head = pattern.partition("*")[0]
    prefixes = [f"{name}." for name in kitchen.lineage]
    prefixes = [each for each in prefixes if head.startswith(each) or each.startswith(head)]
    if head == pattern:
        direct = [pattern] if pattern in ids else []
        rests = (pattern.removeprefix(each) for each in prefixes if pattern.startswith(each))
        qualified = [rest for rest in rests if rest in ids]
    else:
        matches, tail = matcher(pattern), pattern.rpartition("*")[2]
        # Whatever the prefix, an id and the pattern must end alike, which is quicker to test.
        likely = [id_ for id_ in ids if id_.endswith(tail) or tail.endswith(id_)]
        direct = list(filter(matches, likely))
        others = list(filterfalse(matches, likely)) if prefixes else []
        qualified = [id_ for prefix in prefixes for id_ in others if matches(prefix + id_)]
    if qualified:
        kitchen.journal.append(MatchedByFormula(selector.origin, pattern))
    return direct + qualified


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
