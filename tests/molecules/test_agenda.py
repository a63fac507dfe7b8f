"""The incremental search agrees with looking at every step afresh, and does linear work."""

import json
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sitegen.molecules.agenda import Agenda
from sitegen.molecules.rehearsals.cases import Case
from sitegen.molecules.rehearsals.play import Performance
from sitegen.molecules.run import Run
from sitegen.molecules.storage import format as file_format
from sitegen.molecules.world import World
from tests.molecules.support import ready

ARM = """
    steps: [{id: a}, {id: b, needs: [a], on-complete: {for-each: output.few, bond: leaf}}]
    compose: [{loop: {step: a, until: output.ok, max: 2, on-max: continue}}]
"""
CONDITIONS = [
    "%s.output.ok", "%s.output.ok != true", "%s.status == 'complete'", "%s.status == 'open'",
    "children(%s).all(status == 'complete')", "descendants(%s).any(output.ok)",
    "descendants(%s).count(status == 'open') < 2", "steps.complete >= 3", "steps.complete != 2",
]  # fmt: skip


@st.composite
def workflows(draw):
    ids = [f"s{n}" for n in range(draw(st.integers(2, 6)))]
    some_id = st.sampled_from(ids)
    conditions = st.builds(str.replace, st.sampled_from(CONDITIONS), st.just("%s"), some_id)
    rarely = st.sampled_from([False, False, False, True])
    steps, rules = [], []
    for place, id_ in enumerate(ids):
        needs = [each for each in ids[:place] if draw(st.booleans())]
        step = {"id": id_}
        step["needs"] = [
            {"step": n, "when": draw(conditions)} if draw(rarely) else n for n in needs
        ]
        if draw(rarely):
            step["children"] = [{"id": f"{id_}x"}, {"id": f"{id_}y"}]
        if draw(rarely):
            step["on-complete"] = {"for-each": "output.few", "bond": "arm"}
        if needs and draw(rarely):
            step["waits_for"] = draw(st.sampled_from(["all-children", "any-children"]))
        if draw(rarely):
            rules.append({"gate": {"before": id_, "condition": draw(conditions)}})
        steps.append(step)
    if body := sorted(draw(st.sets(some_id, max_size=2))):
        rules.append({"loop": {"body": body, "until": draw(conditions), "max": 3}})
    order = draw(st.permutations(steps))
    return f"steps: {json.dumps(order)}\ncompose: {json.dumps(rules)}"


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
@given(workflows(), st.randoms(use_true_random=False))
def test_the_agenda_agrees_with_a_molecule_read_back_from_its_file(start, text, random):
    run = start(text, arm=ARM, leaf="steps: [{id: z}]")
    agenda = Agenda(run.state)
    while True:
        stored = json.loads(json.dumps(file_format.write(run.molecule())))
        afresh = ready(Run(file_format.read(stored), World()))
        turn = agenda.next(lambda step, hold: False)
        assert (turn and turn[0]) == next(iter(afresh), None)
        if turn is None:
            return
        run.complete(turn[0], {"ok": random.random() < 0.6, "few": [0] * random.randrange(3)})


def chain(n):
    return [{"id": f"s{i}", "needs": [f"s{i - 1}"] if i else []} for i in range(n)], []


def gates_and_loops(n):
    rules = [{"gate": {"before": f"s{i}", "condition": f"s{i - 1}.output.ok"}} for i in range(1, n)]
    rules += [
        {"loop": {"body": [f"s{i}", f"s{i + 1}"], "until": "output.ok", "max": 2}}
        for i in range(0, n, 2)
    ]
    return chain(n)[0][::-1], rules


def join(n):
    return [{"id": "join", "needs": [f"s{i}" for i in range(n)]}] + [
        {"id": f"s{i}"} for i in range(n)
    ], []


def counts(n):
    conditions = {f"s{i}": f"steps.complete >= {n - 1 - i}" for i in range(n)}
    rules = [{"gate": {"before": id_, "condition": text}} for id_, text in conditions.items()]
    return [{"id": id_} for id_ in conditions], rules


def fan_out(n):
    steps = [
        {"id": "all", "waits_for": "children-of(s)"},
        {"id": "half"},
        {"id": "s", "on-complete": {"for-each": "output.few", "bond": "leaf"}},
    ]
    half = f"children(s).count(status == 'complete') >= {n // 2}"
    return steps, [{"gate": {"before": "half", "condition": half}}]


def calls_to_rehearse(start, shape, n):
    steps, rules = shape(n)
    text = f"steps: {json.dumps(steps)}\ncompose: {json.dumps(rules)}"
    molecule = start(text, leaf="steps: [{id: z}]").molecule()
    case = Case(name="n", outputs={"s": {"few": [0] * n}, "*": [{"ok": False}, {"ok": True}]})
    if shape is gates_and_loops:
        case.outputs.update({f"s{i}": {"ok": True} for i in range(0, n, 2)})
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        played = Performance(case, molecule)
    finally:
        sys.setprofile(None)
    assert played.run.is_finished()
    return calls


@pytest.mark.parametrize(
    ("shape", "n"), [(chain, 1_000), (gates_and_loops, 60), (join, 60), (counts, 60), (fan_out, 60)]
)
def test_ten_times_the_steps_take_ten_times_the_calls(start, shape, n):
    assert calls_to_rehearse(start, shape, 10 * n) < 11 * calls_to_rehearse(start, shape, n)
