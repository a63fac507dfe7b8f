import json

import pytest

from sitegen.documents import parse
from tests.support import BROKEN_PIPELINE, PIPELINE

ROUTER = """\
pipeline: router
inputs:
  - { id: body, writes: ticket.opened, field: text }
knots:
  - id: understood
    strategy: semantic_evaluator
    wind:
      collect: [{ as: ticket, match: ticket.opened }]
      integrate: through_world
      budget: 2
    condition: { questions: [What is wrong?], threshold_grade: 0.7 }
descriptors:
  - { id: ack, on: understood, action: emit, writes: ticket.acknowledged }
  - id: route
    on: understood
    action: operator
    gates: [{ scope: activation, min_grade: 0.8 }]
    service:
      instruction: Choose the queue.
      schema: result.json
      emit: { writes: ticket.routed }
"""
SCHEMA = '{"type": "object", "required": ["queue"]}'
PACKAGE = {"p/pipeline.yaml": ROUTER, "p/result.json": SCHEMA}
SIDECAR = {"promotedFrom": "drafts/t", "sourceRun": "r", "promotedAt": "2026-07-14T10:00:00Z"}
RUN = {"id": "r", "pipelineRef": "drafts/t", "pipelineId": "triage", "status": "settled"}
TEMPLATE = {
    "templates/t/pipeline.yaml": PIPELINE,
    "templates/t/template.json": json.dumps(SIDECAR),
    "runs/r.meta.json": json.dumps({**RUN, "finishedAt": "2026-07-14T09:00:00Z"}),
}


def edited(old, new):
    assert old in ROUTER
    return {"p/pipeline.yaml": ROUTER.replace(old, new)}


def breaking(changes):
    return [change for change in changes if change.endswith("!")]


def test_reformatting_is_no_change(diff):
    as_json = json.dumps(parse(ROUTER, "yaml").data, sort_keys=True, indent=3)
    respelt = as_json.replace('"match"', '"match_type"').replace('"budget": 2', '"budget": 2.0')
    edits = {
        "p/pipeline.yaml": None,
        "p/pipeline.yml": "# A comment\n" + respelt.replace("result.json", "moved.json"),
        "p/result.json": None,
        "p/moved.json": '{\r\n"required":["queue"],"type":"object"}',
    }
    assert diff(PACKAGE, edits) == []


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("id: body", "id: message", "input-removed"),
        ("field: text", "field: words", "input-changed"),
        ("ticket.opened", "ticket.made", "input-changed"),
        ("ticket.acknowledged", "ticket.seen", "fact-removed"),
        ("      schema: result.json\n", "", "result-loosened"),
        ("pipeline: router", "pipeline: sorter", "id-changed"),
        ("budget: 2", "budget: two", "entry-broken"),
    ],
)
def test_what_others_build_on_may_not_change(diff, old, new, code):
    assert breaking(diff(PACKAGE, edited(old, new))) == [f"p: {code}!"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Choose the", "Guess the", "'service.instruction' of descriptor 'route' changed"),
        ("What is wrong?", "Why?", "'condition.questions' of knot 'understood' changed"),
        ("0.7", "0.1", "'condition.threshold_grade' of knot 'understood' changed"),
        ("0.8", "0.1", "'gates[0].min_grade' of descriptor 'route' changed"),
        ("    gates: [{", "    # [{", "'gates' of descriptor 'route' is gone"),
        ("budget: 2", "budget: 9", "the most model calls in a run went from 3 to 10"),
        ("id: route", "id: sort", "the descriptor 'route' is gone"),
        ("knots:", "  - { id: more, writes: ticket.opened }\nknots:", "the input 'more' is new"),
    ],
)
def test_other_changes_are_shown_and_break_nothing(diff, old, new, message):
    assert breaking(diff(PACKAGE, edited(old, new))) == []
    assert message in diff.messages


def test_a_schema_is_followed_through_a_renamed_descriptor(diff):
    edits = {**edited("id: route", "id: sort"), "p/result.json": '{"type": "object"}'}
    assert breaking(diff(PACKAGE, edits)) == ["p: result-loosened!"]
    assert "'result.queue' was required, and may now be missing" in diff.messages[0]


def test_a_new_writer_must_keep_the_promises_of_its_fact(diff):
    second = "  - { id: too, on: understood, action: emit, writes: ticket.routed }\n"
    assert breaking(diff(PACKAGE, {"p/pipeline.yaml": ROUTER + second})) == ["p: result-loosened!"]


def test_a_writer_cannot_hide_behind_a_looser_one(diff):
    loose = "{ instruction: Guess., emit: { writes: ticket.routed } }"
    both = ROUTER + f"  - {{ id: too, on: understood, action: operator, service: {loose} }}\n"
    changes = diff(PACKAGE | {"p/pipeline.yaml": both}, {"p/result.json": '{"type": "object"}'})
    assert breaking(changes) == ["p: result-loosened!"]


UNFOLDING = """\
pipeline: survey
knots:
  - id: asked
    strategy: deterministic
    wind: { collect: [{ as: topic, match: asked }, { as: tone, match: asked }] }
    condition: topic != null
descriptors:
  - { id: ack, on: asked, action: emit, writes: heard }
  - id: split
    on: asked
    action: operator
    service:
      instruction: Split it.
      schema: result.json
      emit:
        unfold:
          for_each: parts
          knot:
            id: part{index}
            strategy: semantic_evaluator
            wind: { collect: [{ as: seed, match: seeded }] }
            condition: { questions: [Why?], threshold_grade: 0.5 }
          head: { writes: seeded, data: { text: "{item}" } }
          close:
            id: join
            demands_from_items: { as: "p{index}", knot: "part{index}" }
            service: { instruction: Join them., emit: { writes: joined } }
"""
PARTS = '{"properties": {"parts": {"type": "array", "items": {"type": "string"}}}}'


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("as: tone", "as: mood", ["in the fact 'heard', there may now be no 'understanding.tone'"]),
        ("text:", "words:", ["in the fact 'seeded', there may now be no 'text'"]),
        ("text:", "more: 1, text:", []),
        ("collect: [{ as: topic", "collect: [{ as: more, match: asked }, { as: topic", []),
    ],
)
def test_a_fact_without_a_schema_promises_its_fields(diff, old, new, lost):
    before = {"p/pipeline.yaml": UNFOLDING, "p/result.json": PARTS}
    changes = diff(before, {"p/pipeline.yaml": UNFOLDING.replace(old, new)})
    assert diff.messages[: len(breaking(changes))] == lost


def test_a_shared_schema_shows_in_each_pipeline_that_names_it(diff):
    before = {"a.yaml": ROUTER, "b.yaml": ROUTER, "c.yaml": PIPELINE, "result.json": SCHEMA}
    changes = breaking(diff(before, {"result.json": '{"type": "object"}'}))
    assert changes == ["a.yaml: result-loosened!", "b.yaml: result-loosened!"]


@pytest.mark.parametrize(
    "edits",
    [
        {"a.yaml": None},
        {"a.yaml": None, "drafts/a.yaml": PIPELINE},
        {"a.yaml": None, "reference/a.yaml": PIPELINE},
        {"a.yaml": None, "team/a.yaml": PIPELINE},
        {"sitegen.toml": 'exclude = ["a.yaml"]'},
    ],
)
def test_an_entry_that_is_moved_or_excluded_is_gone(diff, edits):
    assert breaking(diff({"a.yaml": PIPELINE}, edits)) == ["a.yaml: entry-removed!"]


def test_excluding_a_file_that_was_no_pipeline_breaks_nothing(diff):
    changes = diff({"mkdocs.yml": "site_name: x"}, {"sitegen.toml": 'exclude = ["mkdocs.yml"]'})
    assert changes == ["mkdocs.yml: entry-removed"]
    [setting] = diff.report["catalogue"]
    assert (setting["before"], setting["after"]) == ([], ["mkdocs.yml"])


@pytest.mark.parametrize("after", [None, BROKEN_PIPELINE, "pipeline: other"])
@pytest.mark.parametrize("file", ["drafts/a.yaml", "reference/a.yaml"])
def test_drafts_and_references_never_break_anything(diff, file, after):
    changes = diff({file: PIPELINE}, {file: after})
    assert changes
    assert breaking(changes) == []


def test_repairing_a_pipeline_is_no_cover_for_dropping_an_input(diff):
    changes = diff({"a.yaml": BROKEN_PIPELINE}, {"a.yaml": PIPELINE.replace("id: body", "id: x")})
    assert breaking(changes) == ["a.yaml: input-removed!"]
    assert "a.yaml: diagnostic-removed" in changes


@pytest.mark.parametrize(
    ("edits", "code"),
    [
        ({"templates/t/pipeline.yaml": PIPELINE.replace("id: ack", "id: a")}, "template-changed"),
        ({"templates/t/template.json": json.dumps({**SIDECAR, "note": 1})}, "sidecar-changed"),
        ({"runs/r.meta.json": None}, "provenance-fell"),
    ],
)
def test_a_template_may_not_change_or_lose_its_proof(diff, edits, code):
    assert breaking(diff(TEMPLATE, edits)) == [f"templates/t: {code}!"]


def test_a_template_may_be_reformatted_and_gain_proof(diff):
    edits = {**TEMPLATE, "templates/t/template.json": json.dumps(SIDECAR, indent=4)}
    before = {name: text for name, text in TEMPLATE.items() if not name.startswith("runs")}
    assert diff(before, edits) == [
        "templates/t: provenance-rose",
        "templates/t: diagnostic-removed",
    ]


def test_a_finding_that_only_moves_is_no_change(diff):
    warns = "pipeline: a # sitegen: ignore[unused-input]\n"
    assert diff({"a.yaml": warns}, {"a.yaml": f"\n\n{warns}"}) == []


def test_moving_an_ignore_onto_another_finding_makes_it_new(diff):
    def inputs(*lines):
        return {"a.yaml": "pipeline: a\ninputs:\n" + "".join(f"  - {line}\n" for line in lines)}

    one, two, ignore = (
        "{id: a, writes: a}",
        "{id: b, writes: b}",
        " # sitegen: ignore[unused-input]",
    )
    assert "a.yaml: ignore-added" in diff(inputs(one + ignore), inputs(two + ignore))


def test_new_settings_show_in_entries_that_were_not_edited(diff):
    changes = diff({"drafts/a/pipeline.yaml": BROKEN_PIPELINE}, {"sitegen.toml": 'drafts = "warn"'})
    assert changes == ["drafts/a: diagnostic-added", "drafts/a: diagnostic-removed"]


def test_many_entries_give_the_same_answer_from_several_processes(write, sitegen):
    for number in range(90):
        changed = PIPELINE.replace("id: body", f"id: body{number}")
        write({f"base/{number}.yaml": PIPELINE, f"catalogue/{number}.yaml": changed})
    alone, shared = (sitegen("diff", "base", "--jobs", jobs).stdout for jobs in (1, 2))
    assert alone == shared
    assert alone.endswith("90 breaking changes since 'base' (entries: 90 changed)\n")
