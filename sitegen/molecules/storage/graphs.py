"""A graph of steps in a molecule file: the molecule's own, or that of a formula it may bond."""

from collections.abc import Iterable, Iterator
from typing import Any

from sitegen.diagnostics import quote
from sitegen.documents import Document
from sitegen.formulas.conditions import Aggregate, Condition, Switch
from sitegen.formulas.proto import (
    ConditionalNeed,
    Gate,
    Loop,
    OnComplete,
    Proto,
    Step,
    Variable,
    WaitsFor,
)
from sitegen.formulas.proto_json import present
from sitegen.formulas.variables import InvalidPattern, compile_pattern
from sitegen.molecules.storage.conditions import (
    NOWHERE,
    read_condition,
    read_gates,
    write_condition,
    write_gates,
)
from sitegen.molecules.storage.records import Damaged, Record


def write_graph(proto: Proto) -> dict[str, Any]:
    loops = {step.loop.body[0]: step.loop for step in proto.steps if step.loop}
    undeclared = [Variable(name, NOWHERE, required=True) for name in proto.undeclared]
    return present(
        formula=proto.name,
        description=proto.description or None,
        lineage=proto.lineage,
        max_depth=proto.max_expansion_depth,
        vars=[_write_variable(each) for each in (*proto.vars.values(), *undeclared)],
        gates=write_gates(proto.gates),
        loops=[_write_loop(loop) for loop in loops.values()],
    ) | {"steps": [write_step(step) for step in proto.steps]}


def read_graph(record: Record) -> Proto:
    loops = {step: loop for loop in map(_read_loop, record.records("loops")) for step in loop.body}
    record.get("steps", list)
    proto = Proto(
        record.get("formula", str),
        Document(record.get("formula", str), ""),
        description=record.get("description", str, ""),
        vars={each.name: each for each in map(_read_variable, record.records("vars"))},
        steps=tuple(_read_step(step, loops) for step in record.records("steps")),
        gates=read_gates(record),
        lineage=record.texts("lineage"),
        max_expansion_depth=record.get("max_depth", int),
    )
    ids: set[str | None] = {None}
    for step in proto.steps:
        if step.id in ids or step.parent not in ids:
            raise Damaged(f"the step {quote(step.id)} is repeated, or comes before its parent")
        ids.add(step.id)
    untils = (name for loop in loops.values() for name in _read_by(loop.until))
    require_steps(proto, [*loops, *untils, *read_by_gates(proto.gates), *_mentions(proto.steps)])
    return proto


def require_steps(proto: Proto, names: Iterable[str]) -> None:
    if unknown := {*names} - {step.id for step in proto.steps}:
        raise Damaged(f"it names the step {quote(min(unknown))}, which it does not have")


def read_by_gates(gates: Iterable[Gate]) -> Iterator[str]:
    return (name for gate in gates if gate.condition for name in _read_by(gate.condition))


def _read_by(condition: Condition) -> tuple[str, ...]:
    return condition.steps + (condition.test.of if isinstance(condition.test, Aggregate) else ())


def _mentions(steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        yield from step.needs
        yield from read_by_gates(step.gates) if step.gates else ()
        yield from step.waits_for.steps if step.waits_for else ()
        for need in step.conditional_needs:
            if need.step not in step.needs:
                raise Damaged(f"{quote(step.id)} does not need {quote(need.step)}")
            yield from _read_by(need.when)


def write_step(step: Step) -> dict[str, Any]:
    hook, waits = step.on_complete, step.waits_for
    return present(
        id=step.id,
        title=None if step.title == step.id else step.title,
        description=step.description or None,
        parent=step.parent,
        needs=step.needs,
        needs_while=[
            {"step": need.step, "condition": write_condition(need.when)}
            for need in step.conditional_needs
        ],
        gates=write_gates(step.gates),
        waits_for=waits and {"rule": waits.text, "steps": waits.steps},
        on_complete=hook and _write_hook(hook),
        poured_if=[
            present(text=each.text, var=each.variable, negated=each.negated, equals=each.value)
            for each in step.conditions
        ],
        output_shape=step.output,
        extras=dict(step.extras),
    )


def _read_step(record: Record, loops: dict[str, Loop]) -> Step:
    id_ = record.get("id", str)
    hook, waits = record.optional("on_complete"), record.optional("waits_for")
    return Step(
        id_,
        record.get("title", str, id_),
        record.get("description", str, ""),
        NOWHERE,
        needs=record.texts("needs"),
        conditional_needs=tuple(
            ConditionalNeed(need.get("step", str), read_condition(need.record("condition")))
            for need in record.records("needs_while")
        ),
        gates=read_gates(record),
        loop=loops.get(id_),
        parent=record.text("parent"),
        conditions=tuple(map(_read_switch, record.records("poured_if"))),
        on_complete=_read_hook(hook) if hook else None,
        waits_for=WaitsFor(waits.get("rule", str), waits.texts("steps")) if waits else None,
        output=record.data.get("output_shape"),
        extras=record.get("extras", dict, {}),
    )


def _read_switch(record: Record) -> Switch:
    text, variable = record.get("text", str), record.get("var", str)
    return Switch(text, variable, record.get("negated", bool), record.text("equals"))


def _write_hook(hook: OnComplete) -> dict[str, Any]:
    rule = present(for_each=hook.for_each, bond=hook.bond, file=hook.file)
    return rule | present(vars=dict(hook.vars), parallel=hook.parallel)


def _read_hook(record: Record) -> OnComplete:
    return OnComplete(
        record.get("for_each", str),
        record.get("bond", str),
        record.text("file"),
        record.text_map("vars"),
        record.get("parallel", bool),
    )


def _write_loop(loop: Loop) -> dict[str, Any]:
    until = write_condition(loop.until)
    return present(body=loop.body, until=until, max=loop.max, on_max=loop.on_max)


def _read_loop(record: Record) -> Loop:
    until, most = read_condition(record.record("until")), record.get("max", int)
    return Loop(NOWHERE, until, most, record.text("on_max"), record.texts("body"))


def _write_variable(variable: Variable) -> dict[str, Any]:
    return present(
        name=variable.name,
        default=variable.default,
        required=variable.required,
        required_unless=variable.required_unless,
        enum=variable.enum,
        pattern=variable.pattern,
    )


def _read_variable(record: Record) -> Variable:
    try:
        if pattern := record.text("pattern"):
            compile_pattern(pattern)
    except InvalidPattern:
        raise record.damaged("pattern") from None
    return Variable(
        record.get("name", str),
        NOWHERE,
        default=record.text("default"),
        required=record.get("required", bool),
        enum=record.texts("enum"),
        pattern=pattern,
        required_unless=record.texts("required_unless"),
    )
