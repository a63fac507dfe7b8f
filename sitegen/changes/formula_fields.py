"""The parts of a cooked formula as plain data, without where or how they were written."""

from dataclasses import asdict
from typing import Any

from sitegen.formulas.conditions import Condition, Switch
from sitegen.formulas.proto import Proto, Step, Variable


def header_fields(proto: Proto) -> dict[str, Any]:
    return present(description=proto.description, version=proto.version) | dict(proto.extras)


def variable_fields(variable: Variable) -> dict[str, Any]:
    fields = {
        key: value for key, value in asdict(variable).items() if key not in ("name", "origin")
    }
    default = {} if variable.default is None else {"default": variable.default}
    return (
        present(**{k: list(v) if isinstance(v, tuple) else v for k, v in fields.items()}) | default
    )


def step_fields(step: Step) -> dict[str, Any]:
    loop, bond = step.loop, step.on_complete
    return dict(step.extras) | present(
        title=step.title,
        description=step.description,
        needs=sorted(step.needs),
        when={need.step: _spelt(need.when) for need in step.conditional_needs},
        parent=step.parent,
        condition=[*map(_switch, step.conditions)],
        loop=loop and present(until=_spelt(loop.until), max=loop.max, on_max=loop.on_max),
        on_complete=bond and {key: v for key, v in asdict(bond).items() if key != "file"},
        waits_for=step.waits_for and step.waits_for.text,
        output=step.output,
    )


def _switch(switch: Switch) -> str:
    variable = f"{{{{{switch.variable}}}}}"
    if switch.value is None:
        return "!" * switch.negated + variable
    return f"{variable} {'!=' if switch.negated else '=='} {switch.value}"


def _spelt(condition: Condition) -> str:
    return " and ".join(condition.spelled())


def present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
