import re

from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.formulas.cooking.bench import Bench, Node
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.selecting import select
from sitegen.formulas.proto import Origin, Step
from sitegen.formulas.source import Selector

HERE = Origin("", 1)
NAMES = st.text("ab.", min_size=1, max_size=4)


def node(id_):
    return Node(Step(id_, "", "", HERE))


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.lists(NAMES, unique=True, max_size=70),
    st.lists(NAMES, max_size=2),
    st.lists(st.text("ab.*", min_size=1, max_size=6), min_size=1, max_size=4),
)
def test_a_pattern_finds_what_trying_every_step_would(ids, lineage, patterns):
    kitchen = Kitchen(None, {}, None, lineage, {}, 5)
    bench = kitchen.bench
    bench.add([node(id_) for id_ in ids])
    for turn, pattern in enumerate(patterns):
        matches = re.compile(".*".join(map(re.escape, pattern.split("*")))).fullmatch
        prefixes = ["", *(f"{name}." for name in lineage)]
        expected = {id_ for id_ in bench.nodes if any(matches(x + id_) for x in prefixes)}
        assert select(kitchen, [Selector("glob", pattern, HERE)]) == expected
        bench.add([node("ab.ba" + "b" * turn)])
        bench.remove(next(iter(bench)), [], [])


def test_steps_keep_their_order_however_many_are_put_in_one_place():
    bench, last = Bench(), node("last")
    bench.add([node("first"), last])
    for number in range(400):
        bench.add([node(str(number))], last)
        assert bench.in_order(sorted(bench.nodes)) == list(bench)
