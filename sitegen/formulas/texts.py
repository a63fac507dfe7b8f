"""The texts of a step, and the two kinds of placeholder in them.

`{name}` is filled while cooking, and `{{name}}` at pour.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sitegen.formulas.proto import ConditionalNeed, Gate, Loop, Step

Fill = Callable[[str], str]

NAME = "[A-Za-z_][A-Za-z0-9_]*"
VARIABLE = re.compile(r"\{\{(?!(?:else|end)\}\})(" + NAME + r")\}\}")
PLACEHOLDER = re.compile(r"\{\{[\w.-]+\}\}|\{([\w.-]+)\}")
"""Its group is None for a `{{name}}`, which is matched only to be passed over."""

_GATE_ITSELF = 50
"""So that the limit on text also bounds how many gates there are."""


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[tuple[str, str | None], ...]:
    """A text cut at its placeholders, each with its name. A template is filled many times."""
    found: list[tuple[str, str | None]] = []
    end = 0
    for placeholder in PLACEHOLDER.finditer(text):
        found += [(text[end : placeholder.start()], None), (placeholder[0], placeholder[1])]
        end = placeholder.end()
    return tuple(each for each in (*found, (text[end:], None)) if each[0])


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def step_texts(step: Step) -> Iterator[tuple[str, str]]:
    """Each text, with the key that it is written under."""
    yield "title", step.title
    yield "description", step.description
    yield "id", step.id
    for switch in step.conditions:
        yield "condition", switch.text
    for gate in step.gates:
        yield from (("gate", text) for text in gate_texts(gate))
    for need in step.conditional_needs:
        yield "needs", need.when.text
    if step.loop:
        yield "loop", step.loop.until.text
    if hook := step.on_complete:
        yield from (("on_complete", text) for text in (hook.bond, *hook.vars.values()))
    if step.extras or step.output:
        for key, value in {"output": step.output, **step.extras}.items():
            yield from ((key, text) for text in texts_in(value))


def gate_texts(gate: Gate) -> Iterator[str]:
    return texts_in([gate.condition and gate.condition.text, gate.message, gate.type, gate.details])


def step_size(step: Step) -> int:
    """Its share of the limit on text. Other tools' values count as they would be printed."""
    size = len(step.id) + len(step.title) + len(step.description)
    if step.conditions:
        size += sum(len(switch.text) for switch in step.conditions)
    if step.extras or step.output or step.on_complete:
        size += len(str([step.extras, step.output, step.on_complete]))
    return size + sum(map(gate_size, step.gates))


def gate_size(gate: Gate) -> int:
    return _GATE_ITSELF + len(str(gate)) + len(gate.message or "")


def filled_value(value: Any, fill: Fill) -> Any:
    if isinstance(value, dict):
        return {key: filled_value(item, fill) for key, item in value.items()}
    if isinstance(value, list):
        return [filled_value(item, fill) for item in value]
    return fill(value) if isinstance(value, str) else value


def filled_gate(gate: Gate, fill: Fill) -> Gate:
    condition = gate.condition and gate.condition.filled(fill)
    message, type_, details = filled_value([gate.message, gate.type, gate.details], fill)
    return Gate(gate.origin, condition, message, type_, details)


def filled_fields(step: Step, fill: Fill) -> dict[str, Any]:
    """The fields of a step that hold text, filled. Its id and its own `conditions` are left."""
    fields: dict[str, Any] = {"title": fill(step.title), "description": fill(step.description)}
    if step.extras or step.output is not None:
        fields["output"], fields["extras"] = filled_value([step.output, step.extras], fill)
    if step.gates:
        fields["gates"] = tuple(filled_gate(gate, fill) for gate in step.gates)
    if needs := step.conditional_needs:
        fields["conditional_needs"] = tuple(
            ConditionalNeed(need.step, need.when.filled(fill)) for need in needs
        )
    if loop := step.loop:
        fields["loop"] = Loop(
            loop.origin, loop.until.filled(fill), loop.max, loop.on_max, loop.body
        )
    if hook := step.on_complete:
        variables = filled_value(hook.vars, fill)
        fields["on_complete"] = replace(hook, bond=fill(hook.bond), vars=variables)
    return fields
