"""Checks one knot, declared or sown."""

from typing import Any

from sitegen.diagnostics import KeyPath, Problem, Vocabulary, error, quote
from sitegen.documents.shapes import check_shape, not_a_choice
from sitegen.pipelines import raw
from sitegen.pipelines.grammar import SEMANTIC_WIND_KEYS, DeterministicKnot, Knot, SemanticKnot
from sitegen.pipelines.null_guards import InvalidCondition, parse_guards

STRATEGY_DEPENDENT: list[KeyPath] = [("condition",), *(("wind", key) for key in SEMANTIC_WIND_KEYS)]

_CONDITION_HINT = "write 'slot != null' or 'slot == null', joined by '&&'"


def check_knot(data: Any, path: KeyPath, problems: list[Problem]) -> Knot | None:
    """The knot if its shape is right. Every violation is added to `problems`."""
    fields = raw.fields_of(data)
    rules = check_gathering(fields, path, problems)
    match fields.get("strategy"):
        case "deterministic":
            slots = raw.check_unique(rules, "as", "slot name", problems)
            _check_condition(fields, Vocabulary(slots), (*path, "condition"), problems)
            return check_shape(DeterministicKnot, data, path, problems)
        case "semantic_evaluator":
            return check_shape(SemanticKnot, data, path, problems)
        case unknown if "strategy" in fields:
            strategies = ("deterministic", "semantic_evaluator")
            problems.append(not_a_choice(strategies, unknown, (*path, "strategy")))
    as_if_semantic: list[Problem] = []
    check_shape(SemanticKnot, data, path, as_if_semantic)
    problems.extend(raw.outside(as_if_semantic, path, STRATEGY_DEPENDENT))
    return None


def check_gathering(knot: raw.Fields, path: KeyPath, problems: list[Problem]) -> list[raw.Located]:
    """What holds for every strategy, beyond the shape. Returns the knot's rules."""
    raw.check_branch(knot, "listen_on", path, problems)
    rules = raw.mappings_at(raw.fields_of(knot.get("wind")), "collect", (*path, "wind"))
    for rule_path, rule in rules:
        hint = "they mean the same: keep one"
        raw.check_one_of(rule, ("match", "match_type"), rule_path, problems, hint)
        for clause_path, clause in raw.mappings_at(rule, "where", rule_path):
            hint = "write two clauses"
            raw.check_one_of(clause, ("equals", "not_equals"), clause_path, problems, hint)
    return rules


def _check_condition(
    knot: raw.Fields, slots: Vocabulary, path: KeyPath, problems: list[Problem]
) -> None:
    if not isinstance(condition := knot.get("condition"), str):
        return
    try:
        guards = parse_guards(condition)
    except InvalidCondition as failure:
        problems.append(error("invalid-condition", str(failure), path, _CONDITION_HINT))
        return
    unknown = next((guard.slot for guard in guards if guard.slot not in slots), None)
    rules = raw.fields_of(knot.get("wind")).get("collect")
    if unknown and rules and raw.all_named(rules, "as"):
        message = f"this knot has no slot named {quote(unknown)}"
        problems.append(error("unknown-slot", message, path, slots.hint(unknown)))
