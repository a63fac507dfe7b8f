"""The flat export: a Beads formula with no rule left in it, which `bd` runs as it is cooked."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from sitegen.diagnostics import Diagnostic
from sitegen.formulas.beads_differences import Difference, Met, as_poured, report
from sitegen.formulas.conditions import Condition
from sitegen.formulas.conditions.tree import as_text
from sitegen.formulas.findings import Findings
from sitegen.formulas.proto import Gate, Origin, Proto, Step, Variable, WaitsFor
from sitegen.formulas.proto_json import Json, hook_json, present, variable_json

_IN_TEXT = "it is written in the description, for whoever does the step"
_HUMAN_GATE = Difference(
    "bd cannot test a condition, so the gate before {} is exported for a person to open", _IN_TEXT
)
_SECOND_GATE = Difference("bd holds {} by one gate only, and the step has several", _IN_TEXT)
_FINAL_GATE = Difference(
    "bd cannot hold back the completion of {} for a gate", "it is written in the description"
)
_LOOP = Difference("bd cannot repeat {} until a condition holds, and runs it once", _IN_TEXT)
_CONDITIONAL_NEED = Difference("bd has no conditional need, so {} always waits", _IN_TEXT)
_SECOND_CONDITION = Difference("bd takes one condition, and {} has several", _IN_TEXT)
_UNREAD_KEY = Difference("bd has no key {} for a step", _IN_TEXT)
_UNREAD_PART = Difference("a flat formula has no place for {}", "it is left out of the export")

_NOT_IN_BD = ("output", "args", "focus")


class Export(NamedTuple):
    data: Json
    diagnostics: tuple[Diagnostic, ...]
    """What `bd` cannot express. The proto's own are not among them."""


def beads_export(proto: Proto) -> Export:
    """Of a workflow or a convoy."""
    met = list(_lost(proto))
    met += as_poured(proto, proto.vars)
    report(met, findings := Findings(proto.document, proto.references))
    notes = [f"Complete only when {_gate_text(gate)}" for gate in proto.gates]
    data = {
        "formula": proto.name,
        "description": _with_notes(proto.description, notes),
        "version": proto.version,
        "type": "workflow",
        "vars": {name: _variable(variable) for name, variable in proto.vars.items()},
        **{key: value for key, value in proto.extras.items() if key != "compose"},
        "pour": True,
        "steps": nested(proto, _step),
    }
    return Export(data, findings.diagnostics())


def _variable(variable: Variable) -> Json:
    written = variable_json(variable)
    written.pop("required_unless", None)
    if variable.default is not None:
        written.pop("required", None)
    return written


def nested(proto: Proto, write: Callable[[Step], Json]) -> list[Json]:
    outermost: list[Json] = []
    by_id: dict[str, Json] = {}
    for step in proto.steps:
        within = outermost if step.parent is None else by_id[step.parent].setdefault("children", [])
        within.append(by_id.setdefault(step.id, write(step)))
    return outermost


def _step(step: Step) -> Json:
    gate = next((gate for gate in step.gates if not gate.condition), None)
    awaited = {"type": gate.type, **gate.details} if gate else {"type": "human"}
    waits = step.waits_for
    if waits and waits.names_its_step:
        waits = WaitsFor(f"children-of({waits.steps[-1]})")
    fields = present(
        id=step.id,
        title=step.title,
        description=_with_notes(step.description, list(_notes(step, gate))) or None,
        needs=step.needs,
        condition=step.conditions[0].text if step.conditions else None,
        gate=awaited if step.gates else None,
        waits_for=waits and waits.text,
        on_complete=step.on_complete and hook_json(step.on_complete),
    )
    return fields | {key: value for key, value in step.extras.items() if key not in _NOT_IN_BD}


def _notes(step: Step, exported: Gate | None) -> Iterator[str]:
    for gate in step.gates:
        if gate is not exported:
            yield f"Start only when {_gate_text(gate)}"
    for need in step.conditional_needs:
        yield f"`{need.step}` is needed only while {_condition_text(need.when)}."
    for switch in step.conditions[1:]:
        yield f"Skip this step unless `{switch.text}`."
    if loop := step.loop:
        what = "this step" if len(loop.body) == 1 else f"`{loop.body[0]}` to `{loop.body[-1]}`"
        then = f", then {loop.on_max}" if loop.on_max else ""
        yield f"Repeat {what} until {_condition_text(loop.until)}, at most {loop.max} times{then}."
    for key, value in _unread(step).items():
        yield f"{key.capitalize()}: {as_text(value)}"


def _unread(step: Step) -> Mapping[str, Any]:
    values = {**step.extras, "output": step.output}
    return {key: values[key] for key in _NOT_IN_BD if values.get(key) is not None}


def _gate_text(gate: Gate) -> str:
    what = _condition_text(gate.condition) if gate.condition else f"the gate `{gate}` opens"
    return f"{what}. {gate.message or ''}".rstrip()


def _condition_text(condition: Condition) -> str:
    """With the steps that it means, where a short name hides them."""
    if all(condition.text.startswith(f"{step}.") for step in condition.steps):
        return f"`{condition.text}`"
    return f"`{condition.text}` (for {', '.join(f'`{step}`' for step in condition.steps)})"


def _with_notes(description: str, notes: list[str]) -> str:
    return "\n\n".join(filter(None, [description.rstrip(), *notes])) if notes else description


def _lost(proto: Proto) -> Met:
    for step in proto.steps:
        yield from _lost_in_step(step)
    for gate in proto.gates:
        yield _FINAL_GATE, gate.origin, proto.name
    for key in proto.extras.get("compose", ()):
        yield _UNREAD_PART, Origin(proto.file, 1, ("compose", key)), key
    for variable in proto.vars.values():
        if variable.required_unless:
            yield _UNREAD_PART, variable.origin, "required_unless"


def _lost_in_step(step: Step) -> Met:
    yield from ((_HUMAN_GATE, gate.origin, step.id) for gate in step.gates if gate.condition)
    if len(step.gates) > 1 and not all(gate.condition for gate in step.gates):
        yield _SECOND_GATE, step.gates[-1].origin, step.id
    if step.loop:
        yield _LOOP, step.loop.origin, step.id
    if step.conditional_needs:
        yield _CONDITIONAL_NEED, step.origin, step.id
    if len(step.conditions) > 1:
        yield _SECOND_CONDITION, step.origin, step.id
    if step.waits_for and step.waits_for.names_its_step and len(step.waits_for.steps) > 1:
        yield _UNREAD_PART, step.origin.within("waits_for"), "waiting on several steps' children"
    yield from ((_UNREAD_KEY, step.origin.within(key), key) for key in _unread(step))
