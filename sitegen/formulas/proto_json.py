"""The JSON that `sitegen cook` prints. What a step does not have is left out."""

from collections.abc import Callable
from typing import Any

from sitegen.formulas.conditions import Condition
from sitegen.formulas.proto import Gate, Loop, OnComplete, Origin, Proto, Reference, Step, Variable

Json = dict[str, Any]
ShowFile = Callable[[str], str]


def present(**fields: Any) -> Json:
    """The fields that have a value, with tuples as lists."""
    found = {key: value for key, value in fields.items() if value not in (None, (), [], {})}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in found.items()}


def proto_json(proto: Proto, show_file: ShowFile = str) -> Json:
    """`show_file` restates a file's path for the reader."""
    return {
        "formula": proto.name,
        "type": proto.type,
        "version": proto.version,
        "description": proto.description,
        "file": show_file(proto.file),
        "vars": {name: variable_json(variable) for name, variable in proto.vars.items()},
        "references": [_reference(each, show_file) for each in proto.references],
        **present(extras=proto.extras),
        "steps": [_step(step, show_file) for step in proto.steps],
        "gates": [_gate(gate, show_file) for gate in proto.gates],
        "diagnostics": [each.as_json(show_file) for each in proto.diagnostics],
    }


def variable_json(variable: Variable) -> Json:
    return present(
        description=variable.description or None,
        default=variable.default,
        required=variable.required or None,
        required_unless=variable.required_unless,
        enum=variable.enum,
        pattern=variable.pattern,
        type=variable.type,
    )


def _reference(reference: Reference, show_file: ShowFile) -> Json:
    return {
        "name": reference.name,
        "relation": reference.relation,
        "file": reference.file and show_file(reference.file),
        "found": reference.found,
        "origin": _origin(reference.origin, show_file),
    }


def _step(step: Step, show_file: ShowFile) -> Json:
    hook, switches = step.on_complete, [each.text for each in step.conditions]
    optional = present(
        conditional_needs=[
            {"step": need.step, **_condition("when", need.when)} for need in step.conditional_needs
        ],
        gates=[_gate(gate, show_file) for gate in step.gates],
        loop=step.loop and _loop(step.loop, show_file),
        parent=step.parent,
        condition=switches[0] if switches else None,
        further_conditions=switches[1:],
        waits_for=step.waits_for and step.waits_for.text,
        on_complete=hook and hook_json(hook),
        output=step.output,
    )
    own: Json = {"id": step.id, "title": step.title, "description": step.description}
    own = {**own, "needs": list(step.needs), **optional}
    # A key that the settings let an author add must not stand in for one of ours.
    extras = {key: value for key, value in step.extras.items() if key not in own}
    return {**own, **extras, "origin": _origin(step.origin, show_file)}


def hook_json(hook: OnComplete) -> Json:
    pace = "parallel" if hook.parallel else "sequential"
    return present(for_each=hook.for_each, bond=hook.bond, vars=hook.vars) | {pace: True}


def _condition(key: str, condition: Condition) -> Json:
    return {key: condition.text, **present(reads=condition.steps)}


def _gate(gate: Gate, show_file: ShowFile) -> Json:
    what = _condition("condition", gate.condition) if gate.condition else {"type": gate.type}
    origin = _origin(gate.origin, show_file)
    return {**what, **gate.details, **present(message=gate.message), "origin": origin}


def _loop(loop: Loop, show_file: ShowFile) -> Json:
    # The whole body on each of its steps would be quadratic, so its first step names the loop.
    bounds = present(max=loop.max, on_max=loop.on_max, starts_at=loop.body[0])
    return {**_condition("until", loop.until), **bounds, "origin": _origin(loop.origin, show_file)}


def _origin(origin: Origin, show_file: ShowFile) -> Json:
    rules = [
        present(
            rule=each.rule,
            formula=each.formula,
            target=each.target,
            file=show_file(each.file),
            line=each.line,
        )
        for each in origin.rules
    ]
    return {"file": show_file(origin.file), "line": origin.line, "rules": rules}
