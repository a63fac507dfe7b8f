"""The two dialects, which differ in the order that their rules apply."""

from collections.abc import Iterator
from typing import Any

from sitegen.diagnostics import KeyPath, quote
from sitegen.formulas.reading.records import Reader, Record, keys_of
from sitegen.formulas.reading.rule_shapes import Compose
from sitegen.formulas.reading.rules import read_rules
from sitegen.formulas.source import Advise, InlineExpansions, Rule, StepLoops

_BEADS_RULES = ("branch", "gate", "expand", "map", "aspects")
_IN_BEADS = {
    "aspect": "a Beads file names its aspects in 'aspects'",
    "advice": "a Beads file has 'advice' at its top level",
    "loop": "a Beads file has 'loop' on a step",
}


def meow_rules(reader: Reader, formula: Record[Any]) -> Iterator[Rule]:
    """`compose` in the order written, after all that stands outside it."""
    yield from _sequence(reader, formula)
    yield StepLoops(reader.origin(()))
    yield InlineExpansions(reader.origin(()))
    yield from _advice(reader, formula)
    for compose in _compose(reader, formula):
        for key in compose.data:
            yield from read_rules(reader, compose, key)


def beads_rules(reader: Reader, formula: Record[Any]) -> Iterator[Rule]:
    """In the order of `bd`, whatever the order written."""
    rules: dict[str, list[Rule]] = {key: [] for key in _BEADS_RULES}
    for compose in _compose(reader, formula):
        for key in compose.data:
            if key in rules:
                rules[key] += read_rules(reader, compose, key)
            else:
                hint = _IN_BEADS.get(key, "only the MEOW dialect, in YAML, has this rule")
                reader.unread(compose.path_of(key), hint)
    yield from _sequence(reader, formula)
    yield StepLoops(reader.origin(()))
    yield from rules["branch"] + rules["gate"]
    yield from _advice(reader, formula)
    yield InlineExpansions(reader.origin(()))
    yield from rules["expand"] + rules["map"] + rules["aspects"]


def _sequence(reader: Reader, formula: Record[Any]) -> Iterator[Rule]:
    if "sequence" in formula:
        reader.meow_only(formula.path_of("sequence"), "'sequence'")
        yield from read_rules(reader, formula, "sequence")


def _advice(reader: Reader, formula: Record[Any]) -> Iterator[Rule]:
    if advices := reader.source.advices:
        yield Advise(reader.origin(formula.path_of("advice")), advices, reader.source.pointcuts)


def _compose(reader: Reader, formula: Record[Any]) -> Iterator[Record[Compose]]:
    for data, path in reader.items(formula, "compose", bd_lists=False):
        if record := reader.record(Compose, data, path):
            if isinstance(path[-1], int):
                _refuse_empty_rules(reader, data, path)
            if record.kept:
                reader.source.extras.setdefault("compose", {}).update(record.kept)
            yield record


def _refuse_empty_rules(reader: Reader, item: dict[str, Any], path: KeyPath) -> None:
    """In YAML, a rule whose keys are indented too little has no value, and would do nothing."""
    for key, value in item.items():
        if value is None and key in keys_of(Compose):
            message = f"the rule {quote(key)} is empty"
            reader.invalid(message, (*path, key), "indent its keys further than its name")
