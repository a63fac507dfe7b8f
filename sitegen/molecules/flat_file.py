"""A compound proto as a flat MEOW formula. Unlike the export for `bd`, it keeps gates and loops."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from ruamel.yaml import YAML

from sitegen.diagnostics import listed, quote
from sitegen.errors import Refusal
from sitegen.formulas.conditions import Condition, StepTest
from sitegen.formulas.export import nested
from sitegen.formulas.library import Library
from sitegen.formulas.proto import Gate, Proto, Step, Variable, WaitsFor
from sitegen.formulas.proto_json import Json, hook_json, present, variable_json
from sitegen.molecules.grafting import needs_of


def write_flat(proto: Proto, path: str, library: Library) -> None:
    """It is cooked again, and kept only if it means the same. No file is overwritten."""
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.sort_base_mapping_type_on_output = False, False  # type: ignore[assignment]
    # Through JSON, so that nothing is a tuple or is written as an alias.
    data = json.loads(json.dumps(_formula(proto)))
    try:
        with open(path, "x", encoding="utf-8") as file:
            yaml.dump(data, file)
    except FileExistsError:
        raise Refusal(f"'{path}' already exists", "delete it, or name another with '-o'") from None
    if cause := _loss(proto, library.cook(library.shelves.admit(os.path.abspath(path)))):
        os.unlink(path)
        hint = "'--pour' and '--wisp' run the bond without writing a formula"
        raise Refusal(f"a flat formula cannot hold this bond: {cause}", hint)


def _formula(proto: Proto) -> Json:
    return present(
        formula=proto.name,
        description=proto.description or None,
        cooking={"max_expansion_depth": proto.max_expansion_depth},
        vars={name: _variable(variable) for name, variable in proto.vars.items()},
        steps=nested(proto, _step),
        compose=list(_rules(proto)),
    )


def _variable(variable: Variable) -> Json:
    written = variable_json(variable)
    if others := written.pop("required_unless", None):
        note = f"Required unless {listed(others)} is given."
        written["description"] = f"{variable.description} {note}".lstrip()
    return written


def _step(step: Step) -> Json:
    gate = next((gate for gate in step.gates if not gate.condition), None)
    needs: list[Any] = []
    for need, whens in needs_of(step).items():
        needs += [{"step": need, "when": _one_text(when)} for when in whens] or [need]
    return present(
        id=step.id,
        title=None if step.title == step.id else step.title,
        description=step.description or None,
        needs=needs,
        condition=step.conditions[0].text if step.conditions else None,
        gate=gate and {"type": gate.type, **gate.details},
        waits_for=step.waits_for and _waits_for(step.waits_for),
        on_complete=step.on_complete and hook_json(step.on_complete),
        output=step.output,
    ) | {key: value for key, value in step.extras.items() if key != "focus"}


def _waits_for(waits: WaitsFor) -> str | None:
    if len(waits.steps) == 1 and not waits.any_one:
        return f"children-of({waits.steps[0]})"
    return waits.text if waits.steps else None


def _rules(proto: Proto) -> Iterator[Json]:
    for before, gates in (*((step.id, step.gates) for step in proto.steps), (None, proto.gates)):
        for gate in gates:
            for text in gate.condition.spelled() if gate.condition else ():
                yield {"gate": present(before=before, condition=text, message=gate.message)}
    for step in proto.steps:
        if (loop := step.loop) and step.id == loop.body[0]:
            until = _one_text(loop.until)
            yield {"loop": present(body=loop.body, until=until, max=loop.max, on_max=loop.on_max)}


def _one_text(condition: Condition) -> str:
    return next(iter(condition.spelled()), condition.text)


def _loss(proto: Proto, again: Proto) -> str | None:
    if error := next((each for each in again.diagnostics if each.is_error), None):
        return error.message
    if _tests(proto.gates) != _tests(again.gates):
        return "a gate on its completion would read other steps"
    for old, new in zip(proto.steps, again.steps, strict=True):
        meanings = _meaning(old), _meaning(new)
        if aspect := next(
            (key for key, was in meanings[0].items() if was != meanings[1][key]), None
        ):
            return f"the {aspect} of {quote(old.id)} would change"
    return None


def _meaning(step: Step) -> dict[str, object]:
    waits = step.waits_for
    return {
        "needs": {need: {when.test for when in whens} for need, whens in needs_of(step).items()},
        "gates": _tests(step.gates),
        "loop": step.loop and step.loop.until.test,
        "conditions": step.conditions,
        "'waits_for'": waits and (set(waits.steps) or None),
    }


def _tests(gates: Iterable[Gate]) -> set[object]:
    """A gate that reads several steps is written as one gate for each."""
    tests: set[object] = set()
    for gate in gates:
        test = gate.condition.test if gate.condition else str(gate)
        if isinstance(test, StepTest):
            tests.update((step, test.comparison) for step in test.steps)
        else:
            tests.add(test)
    return tests
