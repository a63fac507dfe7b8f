"""What a pipeline without errors compiles to."""

import json
from types import MappingProxyType

import pytest

from sitegen.pipelines.compiler import compile_pipeline
from sitegen.pipelines.schemas import schemas_in
from tests.pipelines.builders import (
    compiled,
    demands,
    emit,
    gate,
    knot,
    operator,
    parts,
    pipeline,
    rule,
    thinker,
    unfold,
)
from tests.support import PIPELINE, SAMPLE


def payloads(*records, schemas=None, **top):
    result = compiled(pipeline(*records, **top), schemas)
    assert result.errors == ()
    return [seed["payload"] for seed in result.seeds]


def test_a_small_pipeline_compiles_to_exactly_this():
    collect = [{"as": "ticket", "match_type": "ticket.opened", "reduce": "overwrite"}]
    config = {"wind": {"collect": collect}, "condition": "ticket != null"}
    seen = {"id": "ticket.seen", "strategy": "deterministic", "config": config}
    action = {"writes": "ticket.acknowledged"}
    ack = {"id": "ack", "subscribesTo": "ticket.seen", "actionConfig": action}
    assert compile_pipeline(PIPELINE).as_json() == {
        "pipelineId": "triage",
        "title": "Triage a ticket",
        "errors": [],
        "seeds": [
            {"kind": "sys.knot.defined", "key": None, "payload": seen},
            {"kind": "sys.descriptor.defined", "key": None, "payload": ack},
        ],
        "inputs": [{"id": "body", "writes": "ticket.opened", "field": "value"}],
    }


def test_only_the_id_is_required_and_an_empty_list_may_be_left_blank():
    result = compile_pipeline("pipeline: p\ninputs:\nbranches:\nknots:\ndescriptors:\n")
    assert (result.errors, result.seeds, result.title) == ((), [], None)


def test_a_semantic_knot_keeps_what_was_written_and_gains_one_default():
    notes = rule("in", reduce="append", field="text", where={"a": None, "!b": [1]})
    [seed] = payloads(thinker("k", notes, threshold=1.0, lane="l", budget=4.0, reset="never"))
    where = [{"field": "a", "equals": None}, {"field": "b", "not_equals": [1]}]
    collect = [{"as": "x", "match_type": "in", "reduce": "append", "field": "text", "where": where}]
    wind = {"integrate": "through_world", "reset": "never", "lane": "l", "budget": 4}
    condition = {
        "evaluate_understanding": True,
        "questions": ["Is it clear?"],
        "threshold_grade": 1,
    }
    assert seed["config"] == {"wind": {"collect": collect, **wind}, "condition": condition}
    assert ".0" not in json.dumps(seed)


def test_aliases_and_branches_leave_no_trace():
    spelt_out = knot("k", {"as": "x", "match_type": "in", "reduce": "overwrite"})
    assert payloads(knot("k", rule("in", reduce="latest")), emit("k")) == payloads(
        spelt_out | {"listen_on": "main"},
        emit("k") | {"on_branch": "main"},
        runtime={"mode": "single-thread", "isolation": "declared-only"},
        branches=[{"id": "main", "role": "root"}, {"id": "side"}],
    )


def test_an_operator_embeds_its_schema_and_always_has_demands():
    full = operator("k", id="b", schema="s", on_as="a", demands=demands(d="k"), gates=[gate("d")])
    _, bare, full = payloads(knot("k"), operator("k"), full, schemas={"s": '{"type": "string"}'})
    service = {"instruction": "Work.", "emit": {"writes": "out"}}
    assert bare == {"id": "op", "operator": {"on": "k", "demands": [], "service": service}}
    assert full["operator"] == {
        "on": "k",
        "on_as": "a",
        "demands": [{"as": "d", "knot": "k"}],
        "gates": [{"scope": "d", "min_grade": 0.5}],
        "service": service | {"schema": {"type": "string"}},
    }


def test_an_unfold_keeps_its_placeholders_and_embeds_both_schemas():
    closing = {"instruction": "Join.", "schema": "s", "emit": {"writes": "out"}}
    sown = thinker("cell.{index}", "head", question="{item.name}?")
    _, seed = payloads(knot("k"), unfold(sown=sown, service=closing), schemas=parts() | {"s": {}})
    assert seed["operator"]["service"]["schema"] == parts()["parts.json"]
    assert seed["operator"]["service"]["emit"]["unfold"] == {
        "for_each": "parts",
        "knot": payloads(sown)[0],
        "head": {"writes": "head", "data": {"cell": "c{index}"}},
        "close": {
            "id": "op.close",
            "demands_from_items": {"as": "c{index}", "knot": "cell.{index}"},
            "service": closing | {"schema": {}},
        },
    }


def test_any_mapping_may_be_compiled():
    assert compile_pipeline(MappingProxyType({"pipeline": "p"})).id == "p"


@pytest.mark.parametrize(
    "file", sorted(SAMPLE.rglob("pipeline.yaml")), ids=lambda f: str(f.relative_to(SAMPLE))
)
def test_a_sample_gives_the_same_seeds_as_text_and_as_data(file):
    from_text = compile_pipeline(file.read_text("utf-8"), schemas_in(file.parent))
    from_data = compile_pipeline(from_text.document.data, schemas_in(file.parent))
    assert from_text.seeds == from_data.seeds != []
