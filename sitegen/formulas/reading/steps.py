"""Steps, wherever they stand: in `steps`, a template, a loop's body or a rule."""

import re
from collections.abc import Iterable
from typing import Any

from sitegen.diagnostics import KeyPath, error, quote, warning
from sitegen.documents import Unreadable
from sitegen.formulas.conditions import Switch
from sitegen.formulas.proto import Gate, Loop, OnComplete, Origin, Step, WaitsFor
from sitegen.formulas.reading import shapes
from sitegen.formulas.reading.records import Reader, Record
from sitegen.formulas.source import StepLoop, Use, WrittenNeed, WrittenStep
from sitegen.formulas.texts import NAME, VARIABLE

_VALUE = r"""'[^']*'|"[^"]*"|(?!.*(?:&&|\|\||[=!]=))[^ =].*"""
_SWITCH = re.compile(r"(!?) *\{\{(" + NAME + r")\}\}(?: *([=!])= *(" + _VALUE + "))?")
_WAITS_FOR = re.compile(r"(?:all|any)-children|children-of\((.+)\)")

StepRecord = Record[shapes.Step]
Item = tuple[Any, KeyPath]


class StepList:
    """Steps that share their ids, flattened so that children follow their parent."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._by_id: dict[str, WrittenStep] = {}

    @property
    def steps(self) -> list[WrittenStep]:
        return list(self._by_id.values())

    def read(
        self,
        items: Iterable[Item],
        shape: type[shapes.Step] = shapes.Step,
        parent: Step | None = None,
    ) -> "StepList":
        reader = self._reader
        for data, path in items:
            record = reader.record(shape, data, path)
            if record is None:
                reader.source.lost_ids += _possible_ids(data)
                continue
            written = _step(reader, record, parent)
            first = self._by_id.setdefault(written.step.id, written)
            if first is not written:
                message = f"another step has the id {quote(written.step.id)}"
                hint = f"the first is on line {first.step.origin.line}"
                reader.problems.append(error("duplicate-id", message, record.path_of("id"), hint))
            self.read(reader.items(record, "children"), parent=first.step)
        return self


def _possible_ids(data: Any) -> list[str]:
    """What a step that cannot be read may have been called, and its children too."""
    if isinstance(data, dict):
        keys = ("id", "step", "name", "children")
        return _possible_ids([data[key] for key in keys if key in data])
    if isinstance(data, list):
        return [word for item in data for word in _possible_ids(item)]
    return [str(data)]


def step_or_name(reader: Reader, data: Any, path: KeyPath) -> list[WrittenStep]:
    """A rule's step, followed by its children. Empty if it cannot be read."""
    if isinstance(data, dict):
        return StepList(reader).read([(data, path)]).steps
    named = reader.name(data, path)
    return [WrittenStep(Step(named.name, named.name, "", named.origin))] if named else []


def _step(reader: Reader, record: StepRecord, parent: Step | None) -> WrittenStep:
    shape, origin = record.value, reader.origin(record.path)
    needs = [*_needs(reader, record, "needs"), *_needs(reader, record, "depends_on")]
    if "blocks" in record:
        reader.meow_only(record.path_of("blocks"), "'blocks'")
    step = Step(
        shape.id,
        shape.title or shape.id,
        _description(reader, record),
        origin,
        gates=_gates(reader, record),
        parent=parent.id if parent else None,
        conditions=_switches(reader, record),
        on_complete=_on_complete(reader, record),
        waits_for=_waits_for(reader, record),
        output=shape.output,
        extras=_extras(reader, record),
    )
    expand, loop = _replacement(reader, record)
    blocks, holder = reader.names(record, "blocks"), parent.origin if parent else None
    return WrittenStep(step, record.spellings, needs, blocks, expand, loop, holder)


def _extras(reader: Reader, record: StepRecord) -> dict[str, Any]:
    extras = reader.extras(shapes.StepExtras, record)
    if "labels" in extras:
        extras["labels"] = [label for label, _ in reader.items(record, "labels")]
    if "focus" in record.data:
        extras["focus"] = record.data["focus"]
    return extras


def _description(reader: Reader, record: StepRecord) -> str:
    if (file := record.value.description_file) is not None:
        try:
            return reader.read_beside(file)
        except Unreadable as cause:
            message, path = (
                f"cannot read {quote(file)}: {cause}",
                record.path_of("description_file"),
            )
            reader.problems.append(
                warning("unresolved-reference", message, path, cause.problem.hint)
            )
    return record.value.description


def _needs(reader: Reader, record: StepRecord, key: str) -> Iterable[WrittenNeed]:
    for data, path in reader.items(record, key):
        if not isinstance(data, dict):
            if named := reader.name(data, path):
                yield WrittenNeed(*named)
        elif (need := reader.record(shapes.Need, data, path)) and need.is_sound:
            reader.meow_only(path, "a need with 'step' and 'when'")
            when = reader.condition(need, "when") if "when" in need else None
            if when or "when" not in need:
                yield WrittenNeed(*reader.named(need, "step"), when)


def _gates(reader: Reader, record: StepRecord) -> tuple[Gate, ...]:
    gate = reader.nested(shapes.StepGate, record, "gate")
    if gate is None:
        return ()
    details = {key: value for key, value in gate.data.items() if key != "type"} | gate.kept
    return (Gate(reader.origin(gate.path), type=gate.value.type, details=details),)


def _switches(reader: Reader, record: StepRecord) -> tuple[Switch, ...]:
    text = (record.value.condition or "").strip()
    if not text:
        return ()
    found = _SWITCH.fullmatch(text)
    if found and not (found[1] and found[3]) and not VARIABLE.search(found[4] or ""):
        value = found[4] and unquoted(found[4])
        return (Switch(text, found[2], "!" in (found[1], found[3]), value),)
    message = "a step's condition must be '{{v}}', '!{{v}}', '{{v}} == x' or '{{v}} != x'"
    hint = "it is decided at pour; to wait on another step's output, use a gate"
    reader.problems.append(error("invalid-condition", message, record.path_of("condition"), hint))
    return ()


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _on_complete(reader: Reader, record: StepRecord) -> OnComplete | None:
    hook = reader.nested(shapes.OnComplete, record, "on_complete")
    if hook is None:
        return None
    shape = hook.value
    if not shape.for_each.startswith("output."):
        message = f"{quote(shape.for_each)} is not a list in the step's output"
        reader.invalid(message, hook.path_of("for_each"), "write one such as 'output.items'")
        return None
    if shape.parallel and shape.sequential:
        reader.invalid("'parallel' and 'sequential' cannot both be true", hook.path)
    if "{" not in shape.bond:
        reader.use(reader.named(hook, "bond"), "bond")
    parallel = not shape.sequential and shape.parallel is not False
    return OnComplete(shape.for_each, shape.bond, None, reader.scalars(hook, "vars"), parallel)


def _waits_for(reader: Reader, record: StepRecord) -> WaitsFor | None:
    if (text := record.value.waits_for) is None:
        return None
    if found := _WAITS_FOR.fullmatch(text):
        return WaitsFor(text, (unquoted(found[1]),) if found[1] else ())
    message = f"a step cannot wait for {quote(text)}"
    hint = "write 'all-children', 'any-children' or 'children-of(step)'"
    reader.invalid(message, record.path_of("waits_for"), hint)
    return None


def _replacement(reader: Reader, record: StepRecord) -> tuple[Use | None, StepLoop | None]:
    if "expand" in record and "loop" in record:
        hint = "put 'expand' on a step of the loop's body"
        reader.invalid("'expand' and 'loop' cannot be used together", record.path, hint)
    elif record.value.expand:
        values = reader.scalars(record, "expand_vars")
        return reader.use(reader.named(record, "expand"), "expansion", values), None
    elif loop := _step_loop(reader, record):
        return None, loop
    if "expand" in record or "loop" in record:
        reader.source.lost_ids.append(record.value.id)
    return None, None


def _step_loop(reader: Reader, step: StepRecord) -> StepLoop | None:
    record = reader.nested(shapes.StepLoop, step, "loop")
    if record is None:
        return None
    shape, origin = record.value, reader.origin(record.path)
    body = StepList(reader).read(reader.items(record, "body")).steps
    if shape.body == []:
        reader.invalid("'body' may not be empty", record.path_of("body"))
    kind = reader.one_of(record, "count", "range", "until")
    until = until_loop(reader, record, origin) if kind == "until" else None
    if not (body and kind and record.is_sound) or (kind == "until" and not until):
        return None
    span = reader.named(record, "range") if kind == "range" else None
    return StepLoop(origin, body, shape.count, span, shape.var, until)


def until_loop(reader: Reader, record: Record[Any], origin: Origin) -> Loop | None:
    until = reader.condition(record, "until") if "until" in record.data else None
    if "max" not in record:
        message, hint = "this loop may never end: 'until' has no 'max'", "add one, such as 'max: 3'"
        reader.problems.append(error("unbounded-loop", message, record.path_of("until"), hint))
    shape = record.value
    return Loop(origin, until, shape.max, shape.on_max) if until and shape.max else None
