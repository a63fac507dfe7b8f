"""Each kind of rule, from its mapping. A rule with any mistake in it is skipped."""

from collections.abc import Callable, Iterator
from typing import Any

from sitegen.diagnostics import KeyPath, quote
from sitegen.documents.shapes import missing_key
from sitegen.formulas import source
from sitegen.formulas.proto import Gate, Origin
from sitegen.formulas.reading import rule_shapes as shapes
from sitegen.formulas.reading.records import Reader, Record
from sitegen.formulas.reading.selectors import selectors
from sitegen.formulas.reading.steps import step_or_name, until_loop
from sitegen.formulas.source import Link, Rule, Use, WrittenStep
from sitegen.formulas.texts import texts_in

_Read = Callable[[Reader, Record[Any], Origin], Rule | None]


def read_rules(reader: Reader, compose: Record[Any], key: str) -> Iterator[Rule]:
    """The rules under one key of `compose`."""
    if key == "sequence":
        yield source.InSequence(reader.origin(compose.path_of(key)), reader.names(compose, key))
        return
    for data, path in reader.items(compose, key):
        origin = reader.origin(path)
        if key == "aspects" or (key == "aspect" and isinstance(data, str)):
            named = reader.name(data, path)
            rule: Rule | None = named and source.Aspect(origin, reader.use(named, "aspect"))
        else:
            shape, read = _RULES[key]
            record = reader.record(shape, data, path)
            rule = read(reader, record, origin) if record else None
            rule = rule if record and record.is_sound else None
        yield rule or source.Skipped(origin, list(texts_in(data)), key.startswith("aspect"))


def _template(reader: Reader, record: Record[Any]) -> Use:
    return reader.use(reader.named(record, "with"), "expansion", reader.scalars(record, "vars"))


def _expand(reader: Reader, record: Record[shapes.Expand], origin: Origin) -> Rule:
    use = _template(reader, record)
    return source.Expand(origin, reader.named(record, "target"), use, use.values)


def _map(reader: Reader, record: Record[shapes.Map], origin: Origin) -> Rule | None:
    use, chosen = _template(reader, record), selectors(reader, record, "select")
    return source.Map(origin, chosen, use) if chosen else None


def _aspect(reader: Reader, record: Record[shapes.Aspect], origin: Origin) -> Rule | None:
    use = reader.use(reader.named(record, "with"), "aspect")
    pointcuts = selectors(reader, record, "pointcut")
    return None if pointcuts is None else source.Aspect(origin, use, pointcuts)


def _advise(reader: Reader, record: Record[shapes.Advice], origin: Origin) -> Rule | None:
    advice = read_advice(reader, record, needs_target=True)
    return advice and source.Advise(origin, [advice])


def read_advice(
    reader: Reader, record: Record[shapes.Advice], *, needs_target: bool
) -> source.Advice | None:
    targets = selectors(reader, record, "target")
    if "target" not in record and needs_target:
        reader.problems.append(missing_key(record.path_of("target"), "'*' matches every step"))
        targets = None
    elif "target" not in record:
        reader.meow_only(record.path, "an advice with no 'target'")
    around = reader.nested(shapes.Around, record, "around")
    sides = []
    for side in ("before", "after"):
        items = list(reader.items(record, side, bd_lists=False))
        items += reader.items(around, side) if around else ()
        sides.append([_link(reader, data, path) for data, path in items])
    if not any(sides) and (around or "around" not in record):
        hint = "give it 'before', 'after' or 'around'"
        problem = missing_key(record.path_of("before"), hint)
        reader.problems.append(
            problem._replace(message="this advice adds nothing", path=record.path)
        )
    if targets is None or not any(sides) or not all(link for links in sides for link in links):
        return None
    return source.Advice(reader.origin(record.path), targets, *sides)


def _link(reader: Reader, data: Any, path: KeyPath) -> Link:
    """Empty if it is mistaken."""
    if isinstance(data, str):
        reader.meow_only(path, "a name for an advice step")
    if not isinstance(data, dict) or "gate" not in data or data.keys() & {"id", "step"}:
        return step_or_name(reader, data, path)
    reader.meow_only(path, "a gate in an advice")
    holder = reader.record(shapes.AdviceGate, data, path)
    record = reader.nested(shapes.GateCondition, holder, "gate") if holder else None
    return (record and _gate(reader, record)) or ()


def _gate(reader: Reader, record: Record[Any]) -> Gate | None:
    condition = reader.condition(record, "condition")
    return Gate(reader.origin(record.path), condition, record.value.message) if condition else None


def _guard(reader: Reader, record: Record[shapes.Gate], origin: Origin) -> Rule | None:
    gate = _gate(reader, record)
    target = reader.named(record, "before") if record.value.before else None
    return source.Guard(origin, target, gate) if gate else None


def _insert(reader: Reader, record: Record[shapes.Insert], origin: Origin) -> Rule | None:
    side: Any = reader.one_of(record, "before", "after")
    steps = step_or_name(reader, record.value.step, record.path_of("step"))
    if not (side in record.data and steps):
        return None
    return source.Insert(origin, reader.named(record, side), side, steps)


def _members(reader: Reader, record: Record[Any], key: str) -> list[list[WrittenStep]] | None:
    members = [step_or_name(reader, data, path) for data, path in reader.items(record, key)]
    if not members:
        reader.invalid(f"{quote(record.spellings[key])} may not be empty", record.path_of(key))
    return members if members and all(members) else None


def _branch(reader: Reader, record: Record[shapes.Branch], origin: Origin) -> Rule | None:
    if (steps := _members(reader, record, "steps")) is None:
        return None
    for first, *_ in steps:
        if first.keys:
            reader.meow_only(first.step.origin.path, "a mapping for a branch's step")
    start, join = reader.named(record, "from"), reader.named(record, "join")
    return source.Branch(origin, start, steps, join, reroutes=reader.source.dialect == "meow")


def _repeat(reader: Reader, record: Record[shapes.Loop], origin: Origin) -> Rule | None:
    body, kind = _members(reader, record, "body"), reader.one_of(record, "count", "until")
    rounds = until_loop(reader, record, origin) if kind == "until" else record.value.count
    return source.Repeat(origin, body, rounds) if body and kind and rounds else None


_RULES: dict[str, tuple[type[Any], _Read]] = {
    "expand": (shapes.Expand, _expand),
    "map": (shapes.Map, _map),
    "aspect": (shapes.Aspect, _aspect),
    "advice": (shapes.Advice, _advise),
    "insert": (shapes.Insert, _insert),
    "branch": (shapes.Branch, _branch),
    "gate": (shapes.Gate, _guard),
    "loop": (shapes.Loop, _repeat),
}
