"""What holds for any formula: seeded, so that a failure can be repeated."""

import copy
import json
import random
from collections import Counter

from sitegen.documents import parse
from sitegen.formulas.diagram import graph
from sitegen.formulas.export import beads_export
from sitegen.formulas.naming import formula_syntax
from sitegen.formulas.ordering import Start, waits, waves
from sitegen.formulas.proto_json import proto_json
from sitegen.graphs import cycles, reachable
from sitegen.reports.outline import outline
from tests.formulas.support import HALVES, TWICE, as_files, library, needs, step
from tests.support import SAMPLE

PARTS = {
    "twice": TWICE,
    "halves": HALVES,
    "reuse": {
        "type": "expansion",
        "template": [step("{target}.try"), step("{target}", "{target}.try")],
    },
    "nest": {
        "type": "expansion",
        "template": [step("{target}.p", children=[step("{target}.c", expand="halves")])],
    },
    "audit": {
        "type": "aspect",
        "pointcuts": ["*"],
        "advice": {"before": "pre", "after": ["post", {"gate": {"condition": "post.ok"}}]},
    },
}
TEMPLATES = ["twice", "halves", "reuse", "nest"]


def random_steps(rng):
    """Each needs only earlier ones."""
    steps = []
    for number in range(rng.randint(2, 7)):
        earlier = [each["id"] for each in steps if rng.random() < 0.4]
        extra = rng.choice(
            [
                {"children": [step(f"c{number}"), step(f"d{number}", f"c{number}")]},
                {"expand": rng.choice(TEMPLATES)},
                {"loop": {"count": rng.randint(1, 3), "body": [step("x"), step("y")]}},
                *[{}] * 6,
            ]
        )
        steps.append(step(f"s{number}", *earlier, **extra))
    return steps


def random_rule(rng, ids, tag):
    one, other = rng.choice(ids), rng.choice(ids)
    pattern = rng.choice(["*", one, f"{one}*", "*.one", f"descendants({one})"])
    return rng.choice(
        [
            {"expand": {"target": one, "with": rng.choice(TEMPLATES)}},
            {"map": {"select": pattern, "with": rng.choice(TEMPLATES)}},
            {"advice": {"target": pattern, rng.choice(["before", "after"]): [tag, f"{tag}2"]}},
            {"aspect": {"with": "audit", "pointcut": pattern}},
            {"insert": {rng.choice(["before", "after"]): one, "step": tag}},
            {
                "branch": {
                    "from": min(one, other),
                    "steps": [tag, f"{tag}2"],
                    "join": max(one, other),
                }
            },
            {"gate": {"before": one, "condition": f"{other}.ok"}},
            {"loop": {"count": rng.randint(1, 3), "body": [one, tag][: rng.randint(1, 2)]}},
            {"loop": {"step": one, "until": "output.ok", "max": 2}},
        ]
    )


def assert_keeps_order(steps, proto):
    """All that a written step became comes after all that each of its needs became."""
    order = waits(proto.steps)

    def became(id_):
        return [x.id for x in proto.steps if x.id == id_ or _is_part(x, id_)]

    for written in steps:
        for later in became(written["id"]):
            upstream = reachable(order, [Start(later) if Start(later) in order else later])
            for need in written.get("needs", ()):
                assert set() < set(became(need)) <= upstream


def _is_part(cooked, id_):
    replacing = all(x.rule in ("expand", "map", "loop") for x in cooked.origin.rules)
    return cooked.origin.group == id_ and replacing


def test_any_sound_cook_is_a_graph_in_the_written_order_that_its_export_repeats(tmp_path):
    rules_met = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        steps = random_steps(rng)
        ids = [each["id"] for each in steps]
        rules = [random_rule(rng, ids, f"new{number}") for number in range(rng.randint(1, 4))]
        files = as_files("yaml", main={"steps": steps, "compose": rules}, **PARTS)
        proto = library(tmp_path, files).cook("main.formula.yaml")
        if not proto.valid:
            continue
        rules_met.update(kind for rule in rules for kind in rule)
        cooked = needs(proto)
        assert len(cooked) == len(proto.steps), seed
        assert {need for each in cooked.values() for need in each} <= cooked.keys(), seed
        assert cycles(waits(proto.steps)) == [], seed
        assert_keeps_order(steps, proto)

        again = library(tmp_path, files).cook("main.formula.yaml")
        assert proto_json(again) == proto_json(proto), seed
        export = {"flat.formula.json": json.dumps(beads_export(proto).data)}
        flat = library(tmp_path, export).cook("flat.formula.json")
        assert flat.diagnostics == (), seed
        assert [(x.id, x.needs, x.parent, bool(x.gates)) for x in flat.steps] == [
            (x.id, x.needs, x.parent, bool(x.gates)) for x in proto.steps
        ], seed
    assert len(rules_met) == 8
    assert min(rules_met.values()) >= 15


ODD_VALUES = [
    None,
    True,
    0,
    -1,
    2.5,
    10**12,
    "",
    " ",
    "*",
    "{target}",
    "{step.id}",
    "{{x}}",
    "a.b",
    "\ud800",
    "filter(",
    "1..3",
    "plan",
    "build",
    "canary",
    "ship-change",
    "expansion",
    "aspect",
    "convoy",
    [],
    [[]],
    [None],
    {},
    {"id": "x"},
    {"gate": {}},
    [{"id": "x", "children": [{"id": "x"}]}],
]


def _slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _slots(value[key])


def mutated(rng, data, donors):
    """With a few values removed, made odd, or grafted in from any formula."""
    data = copy.deepcopy(data)
    for _ in range(rng.randint(1, 3)):
        holder, key = rng.choice([*_slots(data)])
        donor, donated = rng.choice(donors)
        move = rng.random()
        if move < 0.15 and len(data) > 1:
            del holder[key]
        elif move < 0.5 and isinstance(holder, dict) and isinstance(donated, str):
            holder[donated] = copy.deepcopy(donor[donated])
        else:
            holder[key] = copy.deepcopy(rng.choice([donor[donated], rng.choice(ODD_VALUES)]))
    return data


def test_cooking_never_raises_and_always_points_inside_the_file(tmp_path):
    paths = sorted((SAMPLE / "formulas").glob("*.formula.*"))
    samples = {
        path.name.replace(".toml", ".json"): parse(path.read_text(), formula_syntax(path.name)).data
        for path in paths
    }
    donors = [slot for data in samples.values() for slot in _slots(data)]
    codes = set()
    for seed in range(200):
        rng = random.Random(seed)
        changed = {name: mutated(rng, samples[name], donors) for name in rng.sample([*samples], 4)}
        files = {name: json.dumps(data, indent=1) for name, data in (samples | changed).items()}
        shelf = library(tmp_path, files)
        for file in files:
            proto = shelf.cook(file)
            json.dumps(proto_json(proto))
            assert outline(proto, shelf.demonstration(file)), seed
            assert len(graph(proto).nodes) >= sum(map(len, waves(proto))), seed
            lines = files[file].split("\n")
            for each in (*proto.diagnostics, *beads_export(proto).diagnostics):
                assert each.file == file, seed
                assert 1 <= each.column <= len(lines[each.line - 1]), seed
                codes.add(each.code)
    assert len(codes) >= 12
