import pytest
from pydantic import TypeAdapter

from sitegen.formulas.conditions import Comparison, EnvTest, FileExists, StatusCount, StepTest
from sitegen.formulas.proto import Step
from tests.formulas.support import by_id, chain, found, step

STEPS = [
    step("a"),
    step("a.b", "a"),
    step("p", "a.b", children=[step("c", children=[step("g")])]),
    step("x", "p"),
    step("y", "x"),
    step("z", "y"),
]
EARLIER = [
    {"expand": {"target": "x", "with": "halves"}},
    {"advice": {"target": ["a", "y"], "after": "scan"}},
]


@pytest.fixture
def gate(meow):
    def cook(condition, before="z"):
        rule = {"gate": {"before": before, "condition": condition}}
        return meow({"steps": STEPS, "compose": [*EARLIER, rule]})

    return cook


def output(*path, operator=None, value=None):
    return Comparison(("output", *path), operator, value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a.status=='complete'", StepTest(("a",), Comparison(("status",), "==", "complete"))),
        ("a.ok", StepTest(("a",), output("ok"))),
        ("a.b.ok != null", StepTest(("a.b",), output("ok", operator="!="))),
        ("a.output.b.n <= -1.5", StepTest(("a",), output("b", "n", operator="<=", value=-1.5))),
        ('a.kind == "a && b"', StepTest(("a",), output("kind", operator="==", value="a && b"))),
        ("x.ok", StepTest(("x.left", "x.right"), output("ok"))),
        ("scan.ok", StepTest(("a-scan", "y-scan"), output("ok"))),
        ("steps.complete >= 3", StatusCount("complete", Comparison((), ">=", 3))),
        ("file.exists('go.mod')", FileExists("go.mod")),
        ("env.CI == true", EnvTest("CI", Comparison((), "==", True))),
    ],
)
def test_a_condition_is_parsed_and_its_names_are_resolved(gate, text, expected):
    proto = gate(text)
    assert (by_id(proto)["z"].gates[0].condition.test, found(proto)) == (expected, [])


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("children(p).all(status == 'complete')", ("c",)),
        ("descendants('p').any(ok)", ("c", "g")),
        ("children(x).count(output.ok) > 1", ("x.left", "x.right")),
    ],
)
def test_an_aggregate_knows_its_members(gate, text, members):
    proto = gate(text)
    assert (by_id(proto)["z"].gates[0].condition.steps, found(proto)) == (members, [])


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("a.ok && y.ok", "invalid-condition", "a gate for each"),
        ("a.n == 1 or y.ok", "invalid-condition", "a gate for each"),
        ("a.n = 1", "invalid-condition", "'=='"),
        ("!a.ok", "invalid-condition", "== false"),
        ("a.kind == two words", "invalid-condition", "quotes"),
        ("len(a.items) > 0", "invalid-condition", "the only calls"),
        ("a.n >", "invalid-condition", "ends too early"),
        ("", "invalid-condition", "ends too early"),
        ("approved", "invalid-condition", "output.approved"),
        ("a..n", "invalid-condition", "part missing"),
        ("steps.complete > many", "invalid-condition", "number"),
        ("y-scan2.output.ok", "unknown-step", "did you mean 'y-scan'"),
        ("children(q).all(ok)", "unknown-step", "'q'"),
    ],
)
def test_a_mistaken_condition_is_explained_and_its_gate_skipped(gate, text, code, words):
    proto = gate(text)
    assert found(proto) == [(code, "compose[2].gate.condition")]
    assert words in f"{proto.diagnostics[0].message} {proto.diagnostics[0].hint}"
    assert by_id(proto)["z"].gates == ()


@pytest.mark.parametrize(
    ("before", "condition", "is_upstream"),
    [
        ("g", "a.ok", True),
        ("z", "g.ok", True),
        ("g", "p.ok", False),
        ("p", "c.ok", False),
        ("x.left", "x.right.ok", False),
        ("y", "scan.ok", False),
        ("y", "output.ok", False),
        ("y", "children(a).all(ok)", True),
        ("y", "children(z).all(ok)", False),
    ],
)
def test_a_gate_should_read_only_what_has_completed(gate, before, condition, is_upstream):
    codes = [code for code, _ in found(gate(condition, before))]
    assert codes == ([] if is_upstream else ["gate-not-upstream"])


def test_a_conditional_need_puts_nothing_upstream(meow):
    steps = [step("a"), step("b", {"step": "a", "when": "env.X == 1"})]
    proto = meow({"steps": steps, "compose": [{"gate": {"before": "b", "condition": "a.ok"}}]})
    assert found(proto) == [("gate-not-upstream", "compose[0].gate.condition")]


def test_a_gate_on_the_whole_has_no_step_of_its_own(meow):
    proto = meow({"steps": chain("a"), "compose": [{"gate": {"condition": "output.ok"}}]})
    assert found(proto) == [("unknown-step", "compose[0].gate.condition")]


def test_cooked_steps_survive_json(gate):
    steps, adapter = gate("children(p).count(n > 1.0) == 1").steps, TypeAdapter(tuple[Step, ...])
    assert adapter.validate_json(adapter.dump_json(steps)) == steps


@pytest.mark.parametrize(
    ("found_value", "operator", "value", "holds"),
    [
        (3, "==", 3.0, True),
        ("3", "<", 10, True),
        ("1.0", "==", "1", False),
        ("true", "==", True, True),
        (1, "==", True, False),
        (None, "==", None, True),
        (None, ">", 0, False),
        ("b", ">", "a", True),
        ([], None, None, False),
        ("off", None, None, False),
    ],
)
def test_a_comparison_holds(found_value, operator, value, holds):
    assert Comparison(("k",), operator, value).holds({"k": found_value}) is holds


def test_count_is_the_length_of_a_list_and_a_key_of_a_mapping():
    count = Comparison(("k", "count"))
    assert (count.read({"k": [1, 2]}), count.read({"k": {"count": 7}}), count.read({})) == (
        2,
        7,
        None,
    )


@pytest.mark.parametrize(
    ("text", "value", "holds"),
    [
        ("{{v}}", "yes", True),
        ("{{v}}", "No", False),
        ("!{{v}}", "", True),
        ("{{v}} == 'a b'", "a b", True),
        ("{{v}} != x", "x", False),
    ],
)
def test_a_steps_own_condition_is_decided_by_a_variable(meow, text, value, holds):
    proto = meow({"vars": {"v": ""}, "steps": [step("a", condition=text)]})
    assert proto.steps[0].conditions[0].holds({"v": value}) is holds


def test_a_need_whose_condition_names_no_step_is_skipped(meow):
    proto = meow({"steps": [step("a", "b"), step("b", {"step": "a", "when": "ghost.ok"})]})
    assert [code for code, _ in found(proto)] == ["unknown-step"]
    assert by_id(proto)["b"].needs == ()


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        ("children(p).any(ok)", ("children(p).any(output.ok)",)),
        ("children(x).any(ok)", ("children(x).any(ok)",)),
        ("children(scan).any(ok)", ("children(scan).any(ok)",)),
        ("children(scan).all(ok)", tuple(f"children({x}-scan).all(output.ok)" for x in "ay")),
    ],
)
def test_an_aggregate_is_respelled_only_where_that_means_the_same(meow, written, spelled):
    proto = meow({"steps": STEPS, "compose": [*EARLIER, {"gate": {"condition": written}}]})
    assert proto.gates[0].condition.spelled() == spelled
