"""Each rule of the analysis: what it reports and where, and what it must leave alone."""

from random import Random

import pytest

from sitegen.pipelines.analysis import analyse
from tests.pipelines.builders import (
    UNFOLD,
    analysed,
    compiled,
    demands,
    emit,
    findings,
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
from tests.pipelines.simulator import Machine

WATCHED = "knots[0].wind.collect[0]"


def watching(watched, *records, **options):
    """The findings when a deterministic knot with one rule is put before `records`."""
    return findings(knot("watch", watched), *records, emit("watch", "seen"), **options)


def hint(*records, **options):
    [finding] = analysed(*records, **options).diagnostics
    return finding.hint


class TestUnproducedFact:
    @pytest.mark.parametrize(
        "fact_type", ["nothing", "inference.response", "bind.rejected", "sys.knot.defined"]
    )
    def test_a_type_that_nothing_produces_is_reported_once(self, fact_type):
        found = watching(fact_type, semantic("k"), operator("k"))
        assert found == {f"{WATCHED}.match": "unproduced-fact"}

    @pytest.mark.parametrize(
        "fact_type", ["head", "out", "inference.failed", "service.request", "bind.rejected"]
    )
    def test_sown_records_produce_facts(self, fact_type):
        sowing = unfold(sown=thinker("cell.{index}", "head"), gates=[gate("c1")])
        assert watching(fact_type, knot("k"), sowing) == {}

    def test_the_path_is_the_key_that_was_written_and_the_hint_is_the_nearest_type(self):
        misspelt = knot("w", {"as": "x", "match_type": "ticket.routd"})
        [finding] = analysed(misspelt, knot("k"), emit("k", "ticket.routed"), emit("w")).diagnostics
        assert finding.path == f"{WATCHED}.match_type"
        assert finding.hint == "did you mean 'ticket.routed'?"

    @pytest.mark.parametrize(
        ("match", "produced"),
        [("in.{index}", True), ("in.{item.name}", True), ("on.{index}", False)],
    )
    def test_a_sown_rule_may_name_its_type_with_a_placeholder(self, match, produced):
        sowing = unfold(sown=semantic("cell.{index}", match))
        found = findings(knot("k", "in.2"), sowing, inputs=["in.2"])
        assert list(found.values()) == ([] if produced else ["unproduced-fact"])

    def test_the_hint_says_that_a_heads_type_takes_no_placeholder(self):
        assert "not in 'writes'" in hint(knot("k"), unfold(head="head.{index}"))


class TestUnmatchableRule:
    PRODUCERS = (
        thinker("k", lane="red", budget=1),
        unfold(
            sown=thinker("cell.{index}", "head", lane="l{index}", budget=1),
            data={"a": "a{index}", "n": "{index}", "on": True, "any": "{item.name}", "list": [1]},
        ),
    )

    @pytest.mark.parametrize(
        ("fact_type", "where"),
        [
            ("in", {"value": "anything"}),
            ("in", {"!missing": None}),
            ("in", {"!value": [1]}),
            ("in", {"value": 1, "!value": True}),
            ("out", {"bindId": "op.close"}),
            ("head", {"a": "a3", "n": 3.0, "on": True}),
            ("head", {"a": "a1", "!n": 2}),
            ("head", {"any": 7, "emittedBy": "x"}),
            ("head", {"!list": [1], "!on": 1}),
            ("inference.response", {"knotId": "cell.2", "lane": "l2"}),
            ("inference.response", {"knotId": "k", "lane": "red", "grade": 1}),
            ("inference.reasoning", {"knotId": "k", "!lane": "red"}),
            ("inference.reasoning", {"lane": "l3"}),
            ("service.request", {"bindId": "op", "schema": "x"}),
        ],
    )
    def test_a_rule_that_some_fact_can_pass_is_left_alone(self, fact_type, where):
        assert watching(rule(fact_type, where=where), *self.PRODUCERS) == {}

    @pytest.mark.parametrize(
        ("fact_type", "where", "key"),
        [
            ("in", {"missing": None}, "where[0].field"),
            ("in", {"value.deep": 1}, "where[0].field"),
            ("in", {"value": [1]}, "where[0].equals"),
            ("in", {"value": 1, "!value": 1.0}, "where"),
            ("out", {"bindId": "op"}, "where[0].equals"),
            ("out", {"!bindId": "op.close"}, "where[0].not_equals"),
            ("head", {"a": "a4"}, "where[0].equals"),
            ("head", {"a": "a0"}, "where[0].equals"),
            ("head", {"a": "a01"}, "where[0].equals"),
            ("head", {"a": "a{index}"}, "where[0].equals"),
            ("head", {"a": "a1", "n": "1"}, "where[1].equals"),
            ("head", {"n": True}, "where[0].equals"),
            ("head", {"on": 1}, "where[0].equals"),
            ("head", {"list": 1}, "where[0].equals"),
            ("head", {"a": "a1", "n": 2}, "where"),
            ("head", {"a": "a1", "!n": 1}, "where"),
            ("inference.response", {"knotId": "k", "!lane": "red"}, "where"),
            ("inference.reasoning", {"lane": "blue"}, "where[0].equals"),
            ("service.request", {"bindId": "op.close", "schema": "x"}, "where"),
        ],
    )
    def test_the_clause_that_no_fact_can_pass_is_named(self, fact_type, where, key):
        found = watching(rule(fact_type, where=where), *self.PRODUCERS)
        assert found == {f"{WATCHED}.{key}": "unmatchable-rule"}

    @pytest.mark.parametrize(
        ("produced", "wanted", "matches"),
        [
            ("c{index}", "c{index}", True),
            ("c11", "c1{index}", True),
            ("c{index}", "c{item.name}", True),
            ("c{index}", "q{index}", False),
            ("u1.{index}", "u2.{index}", False),
            ("{index}", "c{index}", False),
        ],
    )
    def test_templates_are_compared_with_templates(self, produced, wanted, matches):
        sown = semantic("cell.{index}", rule("head", where={"cell": wanted}))
        assert bool(findings(knot("k"), unfold(sown=sown, data={"cell": produced}))) != matches

    def test_a_field_cannot_equal_two_values_whatever_a_run_brings(self):
        either = rule("in") | {"where": [{"field": "value", "equals": each} for each in "ab"]}
        assert watching(either) == {f"{WATCHED}.where": "unmatchable-rule"}

    def test_only_a_deterministic_latest_slot_needs_its_field(self):
        lacking = rule("in", field="text")
        assert findings(knot("k", lacking), emit("k")) == {f"{WATCHED}.field": "unmatchable-rule"}
        assert findings(semantic("k", lacking), emit("k")) == {}
        assert findings(knot("k", lacking | {"reduce": "append"}), emit("k")) == {}

    def test_one_producer_must_both_pass_the_where_and_have_the_field(self):
        watched = rule("out", where={"bindId": "op"}, field="understanding")
        found = watching(watched, knot("k"), emit("k"), operator("k"))
        assert found == {f"{WATCHED}.field": "unmatchable-rule"}

    def test_the_hint_for_a_missing_field_looks_at_only_some_of_very_many(self):
        watch = knot("w", rule("head", field="zzz"))
        found = hint(watch, emit("w"), knot("k"), unfold(data={f"f{n}": n for n in range(99)}))
        assert found.startswith("name a top-level field, such as 'f0', ")
        assert found.endswith(" or 'f11'")

    def test_the_hint_shows_what_is_produced(self):
        sown = semantic("cell.{index}", rule("head", where={"cell": "q{index}"}))
        assert "'c{index}' (for items 1 to 3)" in hint(knot("k"), unfold(sown=sown))

    @pytest.mark.parametrize("most", [10**15, None])
    def test_any_number_of_items_is_handled_without_trying_each(self, most):
        watched = rule("head", where={"cell": "c999999999999"})
        found = watching(watched, knot("k"), unfold(), schemas=parts(maxItems=most))
        assert "unmatchable-rule" not in found.values()


def waiting_pair(first="a", second="b", *start):
    return [
        knot(first, rule(f"{second}.done"), *start),
        knot(second, f"{first}.done"),
        emit(first, f"{first}.done"),
        emit(second, f"{second}.done"),
    ]


class TestNeverReady:
    def test_a_threshold_of_one_can_be_reached_but_not_one_above(self):
        assert findings(semantic("k", threshold=1), emit("k")) == {}
        assert findings(semantic("k", threshold=1.01), emit("k")) == {
            "knots[0].condition.threshold_grade": "never-ready"
        }

    def test_a_contradiction_is_reported_and_what_hangs_below_it_is_not(self):
        broken = knot("k", condition="x != null && x == null")
        found = findings(broken, knot("next", "mid"), emit("k", "mid"), operator("next"))
        assert found == {"knots[0].condition": "never-ready"}

    def test_knots_that_wait_on_each_other_are_one_finding(self):
        [finding] = analysed(*waiting_pair("a", "b", rule("in", "y"))).diagnostics
        assert finding.message == "'a' and 'b' are never ready: they only wait on each other"
        assert finding.path == f"{WATCHED}.match"

    def test_a_knot_may_wait_on_its_own_inference(self):
        found = findings(thinker("k", "inference.response"), inputs=[])
        assert found == {f"{WATCHED}.match": "never-ready"}

    def test_a_knot_may_wait_on_the_close_that_it_would_cause(self):
        assert findings(knot("k", "out"), unfold(), inputs=[]) == {
            f"{WATCHED}.match": "never-ready"
        }

    def test_each_separate_deadlock_is_reported(self):
        found = findings(*waiting_pair(), *waiting_pair("c", "d"), inputs=[])
        assert list(found.values()) == ["never-ready"] * 2

    def test_a_cycle_that_only_lacks_its_start_is_not_blamed(self):
        looping = semantic("k", "misspelt", rule("out", "y"))
        assert findings(looping, operator("k"), inputs=[]) == {
            f"{WATCHED}.match": "unproduced-fact"
        }

    def test_a_cycle_below_a_deadlock_is_not_blamed(self):
        below = semantic("k", "a.done", rule("out", "y"))
        found = findings(*waiting_pair(), below, operator("k"), inputs=[])
        assert found == {f"{WATCHED}.match": "never-ready"}

    def test_a_slot_that_the_condition_ignores_is_not_waited_for(self):
        looping = knot("k", "in", rule("out", "y"), condition="x != null")
        assert findings(looping, operator("k")) == {}


class TestNeverFires:
    def test_an_operator_needs_something_to_wake_it(self):
        assert findings(operator(), inputs=[]) == {"descriptors[0].on": "never-fires"}

    def test_the_second_demand_on_a_knot_is_never_bound(self):
        found = findings(knot("k"), operator(demands=demands(a="k", b="k")))
        assert found == {"descriptors[0].demands[1].knot": "never-fires"}

    def test_one_knot_may_be_both_the_activation_and_a_demand(self):
        assert findings(knot("k"), operator("k", demands=demands(a="k"))) == {}

    def test_a_close_that_demands_no_knot_leaves_the_sown_one_unused(self):
        assert findings(knot("k"), unfold(demand="cel.{index}")) == {
            f"{UNFOLD}.knot.id": "unused-knot",
            f"{UNFOLD}.close.demands_from_items.knot": "never-fires",
        }

    def test_a_close_is_not_blamed_for_an_array_that_holds_nothing(self):
        assert findings(knot("k"), unfold(), schemas=parts(maxItems=0)) == {}

    def test_a_close_may_demand_declared_knots(self):
        records = knot("k1"), knot("k2"), unfold("k1", demand="k{index}")
        assert findings(*records) == {f"{UNFOLD}.knot.id": "unused-knot"}
        assert "never-fires" in findings(*records, schemas=parts(minItems=3)).values()

    def test_a_close_may_demand_what_another_unfold_sows(self):
        one = unfold(sown=semantic("a{index}", "head"), demand="b{index}", id="one")
        two = unfold(sown=semantic("b{index}", "head"), demand="a{index}", id="two")
        assert findings(knot("k"), one, two) == {}


class TestGateNeverPasses:
    @pytest.mark.parametrize(
        ("gated", "min_grade", "key"),
        [
            (semantic("k"), 1, None),
            (semantic("k"), 1.5, "min_grade"),
            (knot("k"), 0, "scope"),
            (knot("k", rule("in", "grade", field="value")), 50, None),
        ],
    )
    def test_a_gate_needs_a_grade_that_can_be_high_enough(self, gated, min_grade, key):
        found = findings(gated, operator(demands=demands(a="k"), gates=[gate("a", min_grade)]))
        assert found == ({f"descriptors[0].gates[0].{key}": "gate-never-passes"} if key else {})

    @pytest.mark.parametrize("scope", ["c4", "c0", "c{index}", "activation", "cell.1"])
    def test_a_closing_gate_needs_a_scope_that_an_item_binds(self, scope):
        found = findings(knot("k"), unfold(gates=[gate("c3"), gate(scope)]))
        assert found == {f"{UNFOLD}.close.gates[1].scope": "gate-never-passes"}

    def test_a_closing_gate_reads_a_sown_grade(self):
        found = findings(knot("k"), unfold(gates=[gate("c1", 2)]))
        assert found == {f"{UNFOLD}.close.gates[0].min_grade": "gate-never-passes"}

    def test_a_scope_may_be_the_bare_index(self):
        bare = {"as": "{index}", "knot": "cell.{index}"}
        assert findings(knot("k"), unfold(demands_from_items=bare, gates=[gate("2")])) == {}


def spins(*records, inputs):
    machine = Machine(compiled(pipeline(*records)).seeds, Random(0), grades=[1])
    for name in inputs:
        machine.publish(name, {"value": 1})
    return not machine.settles(500)


def canvas(first=None, second=None):
    def cell(name, budget):
        peers = rule("inference.response", "y", where={"!lane": name})
        return thinker(name, "in", peers, lane=name, threshold=1, **(budget or {}))

    return [cell("a", first), cell("b", second)]


ECHO = emit("k", "in")
AGAIN = rule("again", "y")


class TestUnboundedFeedback:
    @pytest.mark.parametrize(
        ("records", "path"),
        [
            ([knot("k"), ECHO], "descriptors[0].writes"),
            ([semantic("k", budget=1, reset="never"), ECHO], "descriptors[0].writes"),
            ([thinker("k", budget=1), ECHO], "descriptors[0].writes"),
            ([thinker("k", reset="never"), ECHO], "descriptors[0].writes"),
            ([knot("k", "in", rule("in", "y")), ECHO], "descriptors[0].writes"),
            (canvas(), "knots[0].wind.budget"),
        ],
    )
    def test_a_cycle_that_spins_is_reported(self, records, path):
        assert spins(*records, inputs=["in"])
        assert findings(*records) == {path: "unbounded-feedback"}

    @pytest.mark.parametrize(
        "records",
        [
            [knot("k"), operator("k", "in")],
            [thinker("k", budget=1, reset="never"), ECHO],
            [knot("k", rule("in", field="value")), ECHO],
            [knot("k", rule("in", field="value"), rule("in", "y"), reset="never"), ECHO],
            [knot("k", rule("in", where={"value": 1})), ECHO],
            [knot("k", rule("in", where={"!triggeredBy": "k"})), ECHO],
            [
                knot("k", "in", AGAIN, condition="x != null && y == null"),
                emit("k", "again", "e"),
                ECHO,
            ],
        ],
    )
    def test_a_cycle_that_ends_is_left_alone(self, records):
        assert not spins(*records, inputs=["in"])
        assert findings(*records) == {}

    def test_one_budget_ends_an_exchange_of_inference_facts(self):
        assert findings(*canvas({"budget": 2})) == {}

    @pytest.mark.parametrize(("reset", "endless"), [("on_ready", False), ("never", True)])
    def test_a_lap_needs_a_fresh_fact_unless_the_slot_is_kept(self, reset, endless):
        records = knot("k", "in", AGAIN, reset=reset), ECHO
        assert spins(*records, inputs=["in", "again"]) == endless
        assert bool(findings(*records, inputs=["in", "again"])) == endless

    def test_an_input_that_could_stop_the_cycle_need_never_come(self):
        records = knot("k", "in", AGAIN, condition="x != null && y == null"), ECHO
        assert list(findings(*records, inputs=["in", "again"]).values()) == ["unbounded-feedback"]

    def test_a_cycle_that_nothing_reaches_is_not_endless(self):
        assert list(findings(semantic("k", threshold=2), ECHO).values()) == ["never-ready"]

    @pytest.mark.parametrize(
        ("where", "most", "codes"),
        [
            ({"!lane": "l{index}"}, 2, ["unbounded-feedback"]),
            ({"!lane": "l{index}", "!knotId": "k"}, 2, ["unbounded-feedback"]),
            ({"lane": "l{index}"}, 1, ["unbounded-feedback"]),
            ({"!lane": "l{index}"}, 1, ["unmatchable-rule"]),
            ({"lane": "l1", "!knotId": "cell.{index}"}, 3, []),
        ],
    )
    def test_sown_knots_can_feed_each_other(self, where, most, codes):
        peers = rule("inference.response", "y", where=where)
        sown = thinker("cell.{index}", "head", peers, lane="l{index}")
        found = findings(knot("k"), unfold(sown=sown), schemas=parts(maxItems=most))
        assert list(found.values()) == codes


class TestUnused:
    def test_an_input_that_no_rule_accepts_is_unused(self):
        source = pipeline(knot("k", rule("in", where={"value": 1})), emit("k"))
        source["inputs"].append({"id": "second", "writes": "in", "field": "other"})
        [finding] = analyse(compiled(source)).diagnostics
        assert (finding.code, finding.path) == ("unused-input", "inputs[1].writes")

    def test_what_is_unused_is_reported_even_beside_its_cause(self):
        assert findings(knot("k", "inn")) == {
            "inputs[0].writes": "unused-input",
            "knots[0].id": "unused-knot",
            f"{WATCHED}.match": "unproduced-fact",
        }

    def test_a_knot_is_used_by_a_rule_that_accepts_its_inference(self):
        watched = rule("inference.response", where={"knotId": "heard"})
        found = watching(watched, thinker("heard"), thinker("unheard"))
        assert found == {"knots[2].id": "unused-knot"}

    def test_a_schema_is_used_however_its_path_is_spelt(self):
        source = pipeline(knot("k"), operator("k", schema="./schemas//a.schema.json"))
        result = compiled(source, {"./schemas//a.schema.json": {}})
        [finding] = analyse(result, ["schemas/a.schema.json", "schemas/b.schema.json"]).diagnostics
        assert (finding.code, finding.file) == ("unused-schema", "schemas/b.schema.json")


class TestUnfolds:
    def test_an_array_needs_max_items(self):
        [finding] = analysed(knot("k"), unfold(), schemas=parts(maxItems=None)).diagnostics
        assert (finding.code, finding.file) == ("unbounded-unfold", "parts.json")
        assert finding.path == "descriptors[0].service.schema.properties.parts.maxItems"

    def test_an_optional_field_is_reported_only_where_it_is_substituted(self):
        sowing = unfold(
            sown=semantic("cell.{index}", "head", question="{item.note} or {item.note}?"),
            data={"deep": ["{item.note}"], "fine": "{item.name} {item}"},
            service={"instruction": "{item.note}", "emit": {"writes": "out"}},
        )
        assert findings(knot("k"), sowing) == {
            f"{UNFOLD}.knot.condition.questions[0]": "optional-placeholder",
            f"{UNFOLD}.head.data.deep[0]": "optional-placeholder",
        }

    @pytest.mark.parametrize(("outer", "inner"), [(["a"], []), ([], ["b"]), (["a"], ["b"])])
    def test_every_segment_must_be_required(self, outer, inner):
        item = {
            "required": outer,
            "properties": {"a": {"required": inner, "properties": {"b": {}}}},
        }
        found = findings(knot("k"), unfold(data={"v": "{item.a.b}"}), schemas=parts(items=item))
        assert bool(found) != bool(outer and inner)

    @pytest.mark.parametrize(
        ("declared", "most", "collides"),
        [("cell.3", 3, True), ("cell.1", 1, True), ("cell.4", 3, False), ("cell.03", 9, False)],
    )
    def test_a_sown_id_collides_within_max_items(self, declared, most, collides):
        found = findings(knot(declared), unfold(declared), schemas=parts(maxItems=most))
        assert found == ({f"{UNFOLD}.knot.id": "sown-id-collision"} if collides else {})

    def test_a_close_collides_with_a_descriptor_but_not_with_a_knot(self):
        assert findings(knot("op.close"), unfold("op.close")) == {}
        found = findings(knot("k"), unfold(), emit("k", id="op.close"))
        assert found == {f"{UNFOLD}.close.id": "sown-id-collision"}


@pytest.mark.parametrize(
    ("schema", "keyword"),
    [
        ({"type": "number", "minimum": 2, "maximum": 1}, "minimum"),
        ({"type": "array", "minItems": 2, "maxItems": 1}, "minItems"),
        ({"type": "integer", "enum": [True, 1.5, "1"]}, "enum"),
        ({"type": "boolean", "enum": [0]}, "enum"),
        ({"type": "string", "enum": []}, "enum"),
        ({"type": "number", "minimum": 1, "maximum": 1}, None),
        ({"type": "string", "minimum": 2, "maximum": 1}, None),
        ({"minItems": 2, "maxItems": 1}, None),
        ({"type": "integer", "enum": ["a", 2.0]}, None),
    ],
)
def test_an_unsatisfiable_schema_is_reported_once_however_often_it_is_named(schema, keyword):
    services = [operator("k", id=name, schema="s.json") for name in "ab"]
    found = findings(
        knot("k"), *services, schemas={"s.json": {"properties": {"p": {"items": schema}}}}
    )
    path = f"descriptors[0].service.schema.properties.p.items.{keyword}"
    assert found == ({path: "unsatisfiable-schema"} if keyword else {})


def test_every_writes_is_kept_out_of_the_reserved_namespaces():
    closing = {"instruction": "Join.", "emit": {"writes": "bind.x"}}
    records = [
        knot("k", "sys.in"),
        unfold(head="service.x", service=closing),
        emit("k", "inference.x"),
        operator("k", "bind.y", id="second"),
        emit("k", "services.x", id="fine"),
    ]
    paths = [
        "inputs[0].writes",
        f"{UNFOLD}.head.writes",
        f"{UNFOLD}.close.service.emit.writes",
        "descriptors[1].writes",
        "descriptors[2].service.emit.writes",
    ]
    assert findings(*records, inputs=["sys.in"]) == dict.fromkeys(paths, "reserved-namespace")
    assert all(each.is_error for each in analysed(*records, inputs=["sys.in"]).diagnostics)


class TestLargePipelines:
    def test_a_ring_of_any_length_is_followed(self):
        ring = [knot(f"k{n}", f"f{n}") for n in range(1500)]
        ring += [emit(f"k{n}", f"f{(n + 1) % 1500}") for n in range(1500)]
        assert list(findings(*ring, inputs=["f0"]).values()) == ["unbounded-feedback"]

    def test_each_of_many_lanes_is_matched_exactly(self):
        def cell(n):
            previous = rule("inference.response", "y", where={"lane": f"l{n - 1}"})
            return thinker(f"k{n}", "in", previous, lane=f"l{n}")

        found = findings(thinker("k0", lane="l0"), *map(cell, range(1, 600)))
        assert found == {"knots[599].id": "unused-knot"}

    def test_a_pipeline_too_tangled_to_follow_raises_no_false_alarm(self):
        def cell(n):
            peers = rule("inference.response", where={"!knotId": f"k{n}"})
            return thinker(f"k{n}", peers, budget=1)

        analysis = analysed(*map(cell, range(400)), thinker("start", budget=1))
        assert analysis.diagnostics == ()
        assert not any(node.dead for node in analysis.graph.nodes)
