"""What the analysis gives a page: the graph, the facts, the endings and the model calls."""

import pytest

from sitegen.graphs import Node
from sitegen.pipelines.analysis import FactUse, ModelCalls, analyse
from tests.pipelines.builders import (
    analysed,
    compiled,
    emit,
    gate,
    knot,
    operator,
    parts,
    pipeline,
    rule,
    semantic,
    thinker,
    unfold,
)


def edges(graph):
    def name(place):
        return ":".join(graph.nodes[place][:2])

    return {f"{name(a)} {'~>' if dashed else '->'} {name(b)}" for a, b, dashed in graph.edges}


def dead(analysis):
    return {node.name for node in analysis.graph.nodes if node.dead}


def test_the_graph_runs_from_inputs_through_sown_records_to_results():
    graph = analysed(knot("k"), unfold(gates=[gate("c1")])).graph
    assert edges(graph) == {
        "input:in -> fact:in",
        "fact:in -> knot:k",
        "knot:k -> operator:op",
        "operator:op -> fact:head",
        "operator:op ~> knot:cell.{index}",
        "operator:op ~> operator:op.close",
        "fact:head -> knot:cell.{index}",
        "knot:cell.{index} -> operator:op.close",
        "operator:op.close -> fact:out",
    }
    assert Node("operator", "op") in graph.nodes
    assert Node("knot", "cell.{index}", derived=True, group="op") in graph.nodes
    assert Node("operator", "op.close", derived=True, gated=True, group="op") in graph.nodes


def test_protocol_facts_appear_only_where_they_are_collected():
    journal = semantic("journal", rule("inference.reasoning", where={"knotId": "a"}))
    analysis = analysed(thinker("a"), thinker("b"), journal, operator("b"), emit("journal"))
    assert list(analysis.facts) == ["in", "out", "inference.reasoning"]
    assert analysis.facts["inference.reasoning"] == FactUse(
        (("knot", "a"),), (("knot", "journal"),)
    )


def test_everything_below_a_cause_is_dead():
    analysis = analysed(
        knot("a", "typo"),
        knot("b", "mid"),
        knot("c"),
        emit("a", "mid"),
        operator("b"),
        emit("c", "end"),
    )
    assert dead(analysis) == {"typo", "a", "emit.a", "mid", "b", "op", "out"}
    assert analysis.ends_in == ("end",)


def test_a_gate_that_always_rejects_still_publishes_its_rejection():
    gated = operator("k", gates=[gate()])
    analysis = analysed(knot("k"), knot("w", "bind.rejected"), gated, emit("w", "alert"))
    assert dead(analysis) == {"out"}


def test_a_pipeline_with_errors_shows_its_well_formed_records_and_no_findings():
    records = [
        knot("broken", reset="sometimes"),
        knot("k", "lost", condition="x ||"),
        knot("k", "twin"),
        emit("broken"),
        unfold(),
    ]
    analysis = analyse(compiled(pipeline(*records), schemas={}), ["schemas/unused.schema.json"])
    assert analysis.diagnostics == ()
    assert dead(analysis) == set()
    assert [n.name for n in analysis.graph.nodes if n.kind == "knot"] == ["k", "cell.{index}"]
    assert analysis.facts["lost"] == FactUse((), (("knot", "k"),))
    assert analysis.ends_in == ("out",)


@pytest.mark.parametrize(
    ("declared", "sown", "most", "expected"),
    [
        ({"budget": 4}, {"budget": 2}, 3, ModelCalls(4 + 2 * 3 + 2)),
        ({"budget": 4}, {"budget": 2}, 10**12, ModelCalls(4 + 2 * 10**12 + 2)),
        ({}, {"budget": 2}, 3, ModelCalls(None, "k")),
        ({"budget": 4}, {}, 3, ModelCalls(None, "cell.{index}")),
        ({"budget": 4}, {"budget": 2}, None, ModelCalls(None, "cell.{index}")),
    ],
)
def test_model_calls_add_up_budgets_and_operators(declared, sown, most, expected):
    sowing = unfold(sown=thinker("cell.{index}", "head", **sown))
    records = thinker("k", **declared), semantic("local", budget=9), sowing, emit("local")
    assert analysed(*records, schemas=parts(maxItems=most)).model_calls == expected


def test_local_sown_knots_call_no_model_however_many_they_are():
    assert analysed(knot("k"), unfold(), schemas=parts(maxItems=None)).model_calls == ModelCalls(2)
