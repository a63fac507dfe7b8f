import pytest

from sitegen.formulas import limits
from sitegen.formulas.ordering import waves
from tests.formulas.support import chain, found, step

MAP = {"map": {"select": "*", "with": "t"}}


def wide(count, **keys):
    steps = [{"id": f"{{target}}.{number}", **keys} for number in range(count)]
    return {"type": "expansion", "template": steps}


def loop(count, *body):
    return step("l", loop={"count": count, "body": list(body)})


@pytest.mark.parametrize(
    ("formula", "template", "unit"),
    [
        ({"compose": [{"loop": {"count": 10**30, "body": ["a"]}}]}, wide(1), "steps"),
        ({"steps": [loop(1000, loop(1000, step("x")))]}, wide(1), "steps"),
        ({"steps": [step("a")], "compose": [MAP] * 5}, wide(50), "steps"),
        ({"steps": chain("a", "b"), "compose": [MAP]}, wide(1001), "needs"),
        ({"steps": [loop(900, *(step(f"s{n}") for n in range(100)))]}, wide(1), "needs"),
        (
            {"steps": [step("a", description="x" * 1000)], "compose": [MAP] * 5},
            wide(1, description="{target.description}" * 500),
            "characters",
        ),
        ({"steps": [loop(90_000, step("x", metadata=[0] * 20_000))]}, wide(1), "characters"),
        ({"steps": [loop(1000, step("x", description="x" * 60_000))]}, wide(1), "characters"),
        ({"steps": [step("x" * 99_999, children=chain(*map(str, range(2000))))]}, wide(1), "names"),
    ],
)
def test_too_much_is_refused_once(meow, formula, template, unit):
    (diagnostic,) = meow(formula, t=template).diagnostics
    assert diagnostic.code == "limit-exceeded"
    assert unit in diagnostic.message


@pytest.mark.parametrize(
    "formula",
    [
        {"steps": chain(*"abcdef")},
        {"steps": chain(*"ab"), "compose": [{"loop": {"count": 3, "body": ["a", "b"]}}]},
        {"steps": [loop(3, step("x"), step("y"))]},
        {"steps": chain(*"abc"), "compose": [{"map": {"select": "*", "with": "twice"}}]},
        {"steps": chain(*"abc"), "compose": [{"advice": {"target": "*", "after": "x"}}]},
    ],
)
def test_the_limit_on_steps_is_exact(meow, monkeypatch, formula):
    monkeypatch.setattr(limits, "STEPS", 6)
    assert found(meow(formula)) == []
    monkeypatch.setattr(limits, "STEPS", 5)
    assert [code for code, _ in found(meow(formula))] == ["limit-exceeded"]


def test_a_chain_of_steps_may_be_any_length(meow):
    gate = {"gate": {"before": "a.iter3000", "condition": "a.iter1.ok"}}
    proto = meow({"compose": [{"loop": {"count": 3000, "body": ["a"]}}, gate]})
    assert (len(waves(proto)), found(proto)) == (3000, [])


def test_a_chain_of_parents_may_be_any_length(meow):
    parents = {f"p{n}": {"extends": f"p{n + 1}", "steps": [step(f"s{n}")]} for n in range(1100)}
    proto = meow({"extends": "p0"}, **parents, p1100={})
    assert (len(proto.steps), found(proto)) == (1100, [])


def test_a_chain_of_templates_may_be_any_length(meow):
    templates = {f"t{n}": wide(1, expand=f"t{n + 1}") for n in range(1100)}
    main = {"cooking": {"max_expansion_depth": 2000}, "steps": [step("a", expand="t0")]}
    proto = meow(main, **templates, t1100=wide(1))
    assert (proto.steps[0].origin.depth, found(proto)) == (1101, [])
