"""Random small pipelines are analysed and then run. Nothing that is called dead may happen."""

import re
from collections import Counter
from random import Random

import pytest

from sitegen.pipelines.analysis import analyse, liveness, matching, prerequisites
from sitegen.pipelines.analysis.values import Truth
from tests.pipelines import builders as b
from tests.pipelines.simulator import Machine

PIPELINES = 600
TYPES = ["in", "other", "a", "b"]
PROTOCOL = [
    "head",
    "inference.response",
    "inference.reasoning",
    "service.reasoning",
    "bind.rejected",
]
VALUES = {
    "value": [1, True, None, [1]],
    "bindId": ["d0", "d1", "d0.close"],
    "knotId": ["k1", "k2", "s2", "s{index}"],
    "lane": ["l1", "l2", "l{index}"],
    "cell": ["l1", "l3", 2, "2", "l{index}", "{index}"],
}


def random_rule(chance, slot, types):
    options = {"reduce": chance.choice(["latest", "latest", "append"])}
    if chance.random() < 0.2:
        options["field"] = chance.choice(["value", "understanding", "result"])
    fields = chance.sample(list(VALUES), chance.choice([0, 0, 0, 1, 1, 2]))
    where = {chance.choice(["", "!"]) + field: chance.choice(VALUES[field]) for field in fields}
    return b.rule(chance.choice(types), slot, where=where, **options)


def random_knot(chance, name, types, semantic):
    slots = chance.sample(["x", "y", "grade"], chance.randint(1, 3))
    rules = [random_rule(chance, slot, types) for slot in slots]
    wind = {"reset": chance.choice(["on_ready", "never"])}
    if not semantic:
        tested = chance.choices(slots, k=chance.randint(1, 2))
        atoms = (f"{slot} {chance.choice(['!=', '!=', '!=', '=='])} null" for slot in tested)
        return b.knot(name, *rules, condition=" && ".join(atoms), **wind)
    optional = {"integrate": "through_world", "budget": 2, "lane": chance.choice(VALUES["lane"])}
    wind |= {key: value for key, value in optional.items() if chance.random() < 0.7}
    return b.semantic(name, *rules, threshold=chance.choice([0, 0.5, 1, 1, 2]), **wind)


def random_descriptor(chance, name, knots, types, may_unfold):
    on, writes, draw = chance.choice(knots), chance.choice(TYPES), chance.random()
    if draw < 0.55:
        return b.emit(on, writes, name)
    if may_unfold and draw < 0.8:
        sown = random_knot(chance, chance.choice(["s{index}", "k{index}"]), types, semantic=True)
        return b.unfold(
            on,
            sown,
            id=name,
            data={"cell": chance.choice(VALUES["cell"]), "lane": "l{index}"},
            demand=chance.choice([None, None, "k{index}", "s{index}"]),
            gates=[b.gate(chance.choice(["c1", "c3"]))] * chance.randint(0, 1),
        )
    demands = b.demands(**{f"s{n}": chance.choice(knots) for n in range(chance.randint(0, 2))})
    gates = [b.gate(min_grade=chance.choice([0.5, 2]))] * chance.randint(0, 1)
    if chance.random() < 0.2:
        return b.operator(None, writes, name, demands=demands)
    return b.operator(on, writes, name, demands=demands, gates=gates)


def random_pipeline(seed):
    """Even seeds have deterministic knots alone."""
    chance, mixed = Random(seed), seed % 2
    types = TYPES + ["in"] + PROTOCOL * mixed
    names = [f"k{n}" for n in range(1, chance.randint(2, 5))]
    knots = [random_knot(chance, n, types, mixed and chance.random() < 0.6) for n in names]
    count = chance.randint(1, 5)
    descriptors = [random_descriptor(chance, f"d{n}", names, types, mixed) for n in range(count)]
    schemas = b.parts(minItems=chance.randint(0, 1), maxItems=chance.randint(1, 3))
    return b.compiled(b.pipeline(*knots, *descriptors, inputs=("in", "other")), schemas)


def runs(pipeline, seed, count=4):
    chance = Random(seed)
    for _ in range(count):
        machine = Machine(pipeline.seeds, chance, grades=chance.choice([[1], [1], [0, 1]]))
        for _ in range(6):
            value = chance.choice([1, True, None, 2])
            machine.publish(chance.choice(["in", "other"]), {"value": value})
            machine.settles(chance.choice([0, 15]))
        machine.settles(30)
        yield machine


def dead_rules(pipeline, analysis):
    """`(knot, place)` of each declared knot's rule that is said to get nothing."""
    for finding in analysis.diagnostics:
        where = re.match(r"knots\[(\d+)\]\.wind\.collect\[(\d+)\]", finding.path)
        if where and finding.code in ("unproduced-fact", "unmatchable-rule"):
            yield pipeline.knots[int(where[1])].id, int(where[2])


def compare_with_runs(seeds):
    """Returns how often each thing was seen, so that a test can tell that it saw enough."""
    seen = Counter()
    for seed in seeds:
        pipeline = random_pipeline(seed)
        assert pipeline.errors == ()
        analysis = analyse(pipeline)
        nodes = analysis.graph.nodes
        dead = {node[:2] for node in nodes} - {node[:2] for node in nodes if not node.dead}
        starved = set(dead_rules(pipeline, analysis))
        for machine in runs(pipeline, seed):
            assert not dead & machine.happened, f"seed {seed}: something dead happened"
            assert not starved & machine.filled, f"seed {seed}: a dead rule filled its slot"
            seen.update(f"live {kind}" for kind, _ in machine.happened)
        seen.update(f"dead {kind}" for kind, _ in dead)
        seen.update(finding.code for finding in analysis.diagnostics)
        causes = {"unproduced-fact", "unmatchable-rule", "never-ready", "never-fires"}
        reported = {finding.code for finding in analysis.diagnostics}
        assert not dead or reported & {*causes, "gate-never-passes"}, f"seed {seed}: no cause given"
    return seen


def test_nothing_that_is_called_dead_ever_happens():
    seen = compare_with_runs(range(PIPELINES))
    kinds = [f"{s} {k}" for s in ("live", "dead") for k in ("fact", "knot", "emit", "operator")]
    codes = ["unmatchable-rule", "never-ready", "never-fires", "gate-never-passes"]
    assert all(seen[each] >= 20 for each in kinds + codes), seen


@pytest.mark.parametrize(
    ("owner", "name", "mistake"),
    [
        (matching, "can_differ", lambda one, other: Truth.NO),
        (prerequisites.KnotActor, "guarded", lambda knot, filled: list(knot.intakes)),
        (liveness.gate_never_passes, "_can_pass", lambda gate, knot: False),
    ],
    ids=["not_equals never holds", "every slot is needed", "every gate rejects"],
)
def test_the_comparison_catches_an_analysis_that_is_wrong(monkeypatch, owner, name, mistake):
    monkeypatch.setattr(owner, name, mistake)
    with pytest.raises(AssertionError, match=r"dead happened|dead rule filled"):
        compare_with_runs(range(PIPELINES))
