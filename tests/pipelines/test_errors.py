"""Every violation is reported once, at its own path, and invents no other."""
# ruff: noqa: E501  (one row of the table a line)

import copy
import re

import pytest

from sitegen.pipelines import compiler
from sitegen.pipelines.compiler import compile_pipeline
from tests.pipelines.builders import (
    UNFOLD,
    compiled,
    demands,
    emit,
    errors,
    gate,
    knot,
    operator,
    parts,
    pipeline,
    rule,
    semantic,
    unfold,
)
from tests.support import PIPELINE

GONE = object()
VALID = pipeline(
    knot("k", rule("in", where={"value": 1})),
    semantic("s"),
    unfold(data={"a": "{item.name} {scope.activation.x}"}),
    emit("k"),
    operator("s", id="gated", on_as="a", demands=demands(d="k"), gates=[gate("a"), gate("d")]),
    runtime={},
    branches=[{"id": "main"}, {"id": "side"}],
)
RULE = "knots[0].wind.collect[0]"
EMIT, OPERATOR = "descriptors[1]", "descriptors[2]"


def edited(*edits):
    """`VALID` with each `(path, value)` set, or removed."""
    document = copy.deepcopy(VALID)
    for path, value in edits:
        *keys, last = [int(k) if k.isdecimal() else k for k in re.findall(r"[^.\[\]]+", path)]
        parent = document
        for key in keys:
            parent = parent[key]
        if value is GONE:
            del parent[last]
        else:
            parent[last] = value
    return document


def cases(code, values, *paths):
    return [(path, value, code) for path in paths for value in values]


NAMES = [
    "pipeline", "inputs[0].id", "inputs[0].writes", "branches[0].id", f"{RULE}.as",
    f"{RULE}.where[0].field", f"{EMIT}.id", f"{EMIT}.on", f"{EMIT}.writes",
    f"{OPERATOR}.demands[0].as", f"{OPERATOR}.demands[0].knot", f"{OPERATOR}.gates[0].scope",
    f"{OPERATOR}.service.instruction", "descriptors[0].service.schema", f"{UNFOLD}.for_each",
    f"{UNFOLD}.knot.id", f"{UNFOLD}.head.writes", f"{UNFOLD}.close.id",
    f"{UNFOLD}.close.demands_from_items.as", f"{UNFOLD}.close.demands_from_items.knot",
]  # fmt: skip
OPTIONAL_NAMES = ["inputs[0].field", f"{RULE}.field", "knots[1].wind.lane", f"{OPERATOR}.on_as"]
MAPPINGS = [
    "knots[0].wind", "knots[1].condition", f"{OPERATOR}.service", f"{OPERATOR}.service.emit",
    f"{UNFOLD}.knot", f"{UNFOLD}.head", f"{UNFOLD}.close", f"{UNFOLD}.close.demands_from_items",
    f"{UNFOLD}.close.service", f"{UNFOLD}.close.service.emit",
]  # fmt: skip
OTHER_MAPPINGS = [
    "runtime", "inputs[0]", "branches[0]", RULE, f"{RULE}.where[0]", EMIT, UNFOLD,
    f"{OPERATOR}.demands[0]", f"{OPERATOR}.gates[0]",
]  # fmt: skip
FILLED_LISTS = ["knots[0].wind.collect", "knots[1].condition.questions"]
LISTS = ["inputs", "branches", "knots", "descriptors", f"{RULE}.where", f"{OPERATOR}.demands"]
NUMBERS = ["knots[1].condition.threshold_grade", f"{OPERATOR}.gates[0].min_grade"]
CHOICES = ["knots[0].strategy", "knots[1].strategy", f"{EMIT}.action", f"{OPERATOR}.action"]
OPTIONAL_CHOICES = [
    "runtime.mode",
    f"{RULE}.reduce",
    "knots[0].wind.reset",
    "knots[1].wind.integrate",
]
FUTURE = [
    "affinity",
    "synthesize",
    "fanout",
    "generate",
    "terminal",
    "head_template",
    "knot_template",
]

ONE_MISTAKE = [
    *cases("missing-key", [GONE], *NAMES, *MAPPINGS, *FILLED_LISTS, *NUMBERS, *CHOICES),
    *cases("missing-key", [GONE], "knots[0].condition", f"{UNFOLD}.head.data"),
    *cases("invalid-value", [" \x1c", 4, None], *NAMES, *OPTIONAL_NAMES),
    *cases("invalid-value", [None, ["x"]], *MAPPINGS, *OTHER_MAPPINGS, "title", "knots[0].condition"),
    *cases("invalid-value", [{}, "x"], *LISTS, *FILLED_LISTS),
    *cases("invalid-value", [[], None], *FILLED_LISTS),
    *cases("invalid-value", ["1", True], *NUMBERS),
    *cases("invalid-value", ["4", True, 2.5, 0, None], "knots[1].wind.budget"),
    *cases("invalid-value", ["other", None, []], *CHOICES, *OPTIONAL_CHOICES),
    *cases("invalid-value", ["deterministic"], f"{UNFOLD}.knot.strategy"),
    *cases("invalid-value", ["{index}"], f"{UNFOLD}.knot.wind.budget"),
    *cases("unknown-key", ["{item.no}"], *(f"{each}.extra" for each in MAPPINGS + OTHER_MAPPINGS)),
    *cases("future-construct", [{"x": 1}], *(f"{d}.{k}" for d in (EMIT, OPERATOR) for k in FUTURE)),
    *cases("future-construct", [1], "knots[1].condition.evaluate", f"{UNFOLD}.knot.condition.polarity"),
    *cases("future-construct", ["unfold"], f"{EMIT}.action"),
    *cases("misplaced-key", [1], *(f"knots[0].wind.{k}" for k in ("integrate", "lane", "budget"))),
    *cases("misplaced-key", [1], *(f"{EMIT}.{k}" for k in ("on_as", "demands", "gates", "service"))),
    *cases("misplaced-key", [True], f"{OPERATOR}.writes", "knots[1].condition.evaluate_understanding"),
    *cases("misplaced-key", [{}], f"{UNFOLD}.close.service.emit.unfold"),
    *cases("inactive-branch", ["side"], "knots[0].listen_on", f"{UNFOLD}.knot.listen_on", f"{EMIT}.on_branch"),
    *cases("duplicate-id", ["main"], "branches[1].id"),
    *cases("duplicate-id", ["op"], f"{EMIT}.id"),
    *cases("unknown-knot", ["no", "cell.1"], f"{EMIT}.on", f"{OPERATOR}.on", f"{OPERATOR}.demands[0].knot"),
    *cases("unknown-scope", ["activation", "k"], f"{OPERATOR}.gates[0].scope"),
    *cases("unknown-scope", ["{scope.no}"], f"{UNFOLD}.head.data.a", f"{UNFOLD}.close.id"),
    *cases("unknown-slot", ["y != null", "x != null && x.a == null"], "knots[0].condition"),
    *cases("invalid-condition", ["", "x", "x != 1", "(x != null)", "x != null &&", "x != nullx", "é != null", "x != null || x == null"], "knots[0].condition"),
    *cases("unknown-placeholder", ["{item.no}", "{item.name.no} {item.no}"], f"{UNFOLD}.head.data.a", f"{UNFOLD}.close.service.instruction"),
    *cases("missing-index", ["same"], f"{UNFOLD}.knot.id", f"{UNFOLD}.close.demands_from_items.as", f"{UNFOLD}.close.demands_from_items.knot"),
    *cases("invalid-for-each", ["no"], f"{UNFOLD}.for_each"),
    *cases("unreadable-file", ["no.json"], "descriptors[0].service.schema", f"{UNFOLD}.close.service.schema"),
]  # fmt: skip


def test_the_document_that_is_edited_is_valid():
    assert errors(VALID) == {}


@pytest.mark.parametrize(("path", "value", "code"), ONE_MISTAKE)
def test_one_mistake_is_one_error_at_its_path(path, value, code):
    assert errors(edited((path, value))) == {path: code}


@pytest.mark.parametrize(
    ("mapping", "key", "value", "code"),
    [
        (RULE, "match_type", "in", "conflicting-keys"),
        (RULE, "match", GONE, "missing-key"),
        (f"{RULE}.where[0]", "not_equals", None, "conflicting-keys"),
        (f"{RULE}.where[0]", "equals", GONE, "missing-key"),
        ("descriptors[0].service.emit", "writes", "x", "conflicting-keys"),
        (f"{OPERATOR}.service.emit", "writes", GONE, "missing-key"),
        (f"{UNFOLD}.close.service.emit", "writes", GONE, "missing-key"),
    ],
)
def test_both_or_neither_of_two_keys_is_an_error_of_their_mapping(mapping, key, value, code):
    assert errors(edited((f"{mapping}.{key}", value))) == {mapping: code}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("knots[0].condition", " x!=null&&\nx == null "),
        ("knots[1].wind.collect", [rule("a"), rule("b")]),
        ("knots[1].condition.threshold_grade", -7),
        (f"{EMIT}.id", "k"),
        (f"{OPERATOR}.gates", None),
        (f"{UNFOLD}.close.gates", [gate("anything")]),
        (f"{UNFOLD}.head.data", {"{item.no}": "{ item.no } {items.no} {scope} {index.x} {item}"}),
    ],
)
def test_what_the_grammar_allows_is_accepted(path, value):
    assert errors(edited((path, value))) == {}


def test_mistakes_hide_no_others_and_come_in_the_order_of_the_file():
    expected = {
        f"{RULE}.reduce": "invalid-value",
        "knots[0].condition": "unknown-slot",
        f"{UNFOLD}.knot.id": "missing-index",
        f"{OPERATOR}.on": "unknown-knot",
        f"{OPERATOR}.gates[0].min_grade": "invalid-value",
    }
    found = errors(edited(*((path, "no != null") for path in expected)))
    assert list(found.items()) == list(expected.items())


def test_an_unknown_strategy_excuses_only_the_keys_that_depend_on_it():
    edits = {"strategy": "x", "condition": GONE, "wind.budget": "x", "wind.reset": "x"}
    found = errors(edited(*((f"knots[0].{key}", value) for key, value in edits.items())))
    assert set(found) == {"knots[0].strategy", "knots[0].wind.reset"}


@pytest.mark.parametrize("broken", ["k", {"name": "k"}])
def test_a_knot_that_lost_its_id_key_still_counts_as_declared(broken):
    found = errors(edited(("knots[0]", broken), (f"{OPERATOR}.on", "no")))
    assert [path for path, code in found.items() if code == "unknown-knot"] == [f"{OPERATOR}.on"]


@pytest.mark.parametrize(
    ("records", "path"),
    [
        ([knot("k"), semantic("k")], "knots[1].id"),
        ([knot("k", "a", "b")], "knots[0].wind.collect[1].as"),
        (
            [knot("k"), operator("k", demands=demands(activation="k"))],
            "descriptors[0].demands[0].as",
        ),
    ],
)
def test_the_later_of_two_names_is_the_duplicate(records, path):
    assert errors(pipeline(*records)) == {path: "duplicate-id"}


def test_on_as_needs_on():
    assert errors(edited((f"{OPERATOR}.on", GONE))) == {f"{OPERATOR}.on_as": "misplaced-key"}


@pytest.mark.parametrize("array", [{"type": "string"}, {"type": None}, {"items": None}])
def test_for_each_needs_an_array_with_items(array):
    assert errors(VALID, parts(**array)) == {f"{UNFOLD}.for_each": "invalid-for-each"}


@pytest.mark.parametrize(
    ("path", "value", "phrase"),
    [
        ("extra", 1, "unknown key"),
        (f"{EMIT}.fanout", 1, "declared but not yet supported at this stage"),
        (f"{EMIT}.on_branch", "side", "only the 'main' branch is executable at this stage"),
    ],
)
def test_the_fixed_phrases_are_kept(path, value, phrase):
    assert phrase in compiled(edited((path, value))).errors[0].message


@pytest.mark.parametrize(
    ("right", "wrong", "place", "hint"),
    [
        ("title:", "titel:", (2, 1), "did you mean 'title'?"),
        ("deterministic", "deterministc", (7, 5), "did you mean 'deterministic'?"),
        ("ticket != null", "tiket != null", (11, 5), "did you mean 'ticket'?"),
        ("on: ticket.seen", "on: ticket.sen", (13, 16), "did you mean 'ticket.seen'?"),
        ("    condition: ticket != null\n", "", (6, 5), None),
        ("title: Triage a ticket", "title: 2026", (2, 1), "put quotes around it"),
    ],
)
def test_an_error_has_its_place_and_a_hint(right, wrong, place, hint):
    [found] = compile_pipeline(PIPELINE.replace(right, wrong)).errors
    assert ((found.line, found.column), found.hint) == (place, hint)


def test_a_merge_key_is_unknown_and_says_why():
    [found] = compile_pipeline("pipeline: p\n<<: {title: t}\n").errors
    assert (found.code, "no merge key" in found.hint) == ("unknown-key", True)


@pytest.mark.parametrize(
    "source", ["", "# nothing\n", "- a", "a: [", "pipeline: a\n---\n", {"a": {1}}]
)
def test_a_document_that_is_no_pipeline_is_one_error_with_no_path(source):
    assert list(errors(source)) == [""]


def test_a_repeated_section_invents_no_unknown_knots():
    assert errors(PIPELINE + "knots: []\n") == {"knots": "duplicate-key"}


def test_what_is_well_formed_is_returned_beside_the_errors():
    source = pipeline(knot("k"), inputs=["a", ""], title=4)
    shown = compiled(source).as_json()
    assert (shown["pipelineId"], shown["title"], shown["seeds"]) == ("p", None, [])
    assert shown["inputs"] == [{"id": "a", "writes": "a", "field": "value"}]


def test_too_many_records_are_refused_unread():
    assert errors({"knots": [0] * (compiler.RECORDS + 1)}) == {"": "limit-exceeded"}


def test_a_flood_of_mistakes_in_one_record_is_one_error():
    flooded = edited(("knots[1].condition.questions", [0] * 10_001))
    assert errors(flooded) == {"knots[1]": "limit-exceeded"}
