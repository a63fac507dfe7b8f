"""A cooked formula as an outline for people: what can run when, and why each step is there."""

from collections.abc import Iterator

from click import style

from sitegen.diagnostics import counted
from sitegen.formulas.ordering import waves
from sitegen.formulas.proto import Demonstration, Gate, Proto, Step, Variable
from sitegen.reports.terminal import inert

_MOST_NEEDS = 8


def outline(proto: Proto, demonstration: Demonstration | None = None) -> str:
    """An expansion or aspect has no steps of its own, and is shown by its `demonstration`."""
    shown = demonstration.after if demonstration else proto
    rounds = waves(shown)
    size = f", {counted(len(proto.steps), 'step')} in {counted(len(rounds), 'wave')}"
    heading = f"{style(inert(proto.name), bold=True)} ({proto.type}{size * proto.is_runnable})"
    summary = proto.description.strip().partition("\n")[0]
    blocks = [[heading, *([inert(summary)] if summary else []), *_uses(proto)]]
    if proto.vars:
        blocks.append([_heading("Variables"), *map(_variable, proto.vars.values())])
    if shown.steps:
        blocks.append([_steps_heading(demonstration), *_steps(shown, rounds)])
    if shown.gates:
        gates = [f"  {inert(_gate(gate))}" for gate in shown.gates]
        blocks.append([_heading("Complete only when"), *gates])
    return "\n\n".join("\n".join(lines) for lines in blocks)


def _heading(text: str) -> str:
    return style(text, bold=True)


def _steps_heading(demonstration: Demonstration | None) -> str:
    if demonstration is None:
        return _heading("Steps") + style(
            "  (those with the same number can run together)", dim=True
        )
    return _heading(inert(f"Applied to a sample step: {', '.join(demonstration.targets)}"))


def _uses(proto: Proto) -> Iterator[str]:
    verbs = {
        "extends": "extends",
        "expansion": "expands with",
        "aspect": "applies",
        "bond": "bonds",
    }
    for relation, verb in verbs.items():
        own = [
            x for x in proto.references if x.relation == relation and x.origin.file == proto.file
        ]
        if own:
            yield style(inert(f"{verb} {', '.join(dict.fromkeys(x.name for x in own))}"), dim=True)


def _variable(variable: Variable) -> str:
    value = (
        " (required)" * variable.required
        if variable.default is None
        else f" = {variable.default!r}"
    )
    choices = f" [{' | '.join(variable.enum)}]" if variable.enum else ""
    about = inert(variable.description.strip().partition("\n")[0])
    return (
        f"  {inert(variable.name + value + choices)}{style(f'  {about}', dim=True) * bool(about)}"
    )


def _steps(proto: Proto, rounds: list[tuple[Step, ...]]) -> Iterator[str]:
    numbers = {step.id: str(number) for number, wave in enumerate(rounds, 1) for step in wave}
    width = len(str(len(rounds)))
    depths: dict[str | None, int] = {None: -1}
    for step in proto.steps:
        depths[step.id] = depths[step.parent] + 1
        indent = "  " * depths[step.id]
        title = "" if step.title == step.id else f"  {inert(step.title)}"
        name = style(inert(step.id), fg="cyan")
        yield f"  {numbers.get(step.id, '?'):>{width}}  {indent}{name}{title}"
        for label, text in _details(step):
            yield f"  {'':{width}}    {indent}{style(label, dim=True)} {inert(text)}"


def _details(step: Step) -> Iterator[tuple[str, str]]:
    unsure = {need.step for need in step.conditional_needs}
    if sure := [need for need in step.needs if need not in unsure]:
        more = [f"and {len(sure) - _MOST_NEEDS:,} more"] if len(sure) > _MOST_NEEDS else []
        yield "needs", ", ".join(sure[:_MOST_NEEDS] + more)
    yield from (("needs", f"{x.step} while {x.when.text}") for x in step.conditional_needs)
    yield from (("only if", switch.text) for switch in step.conditions)
    yield from (("gate", _gate(gate)) for gate in step.gates)
    if step.waits_for:
        yield "waits for", step.waits_for.text
    if loop := step.loop:
        then = f", then {loop.on_max}" if loop.on_max else ""
        yield "repeats", f"until {loop.until.text}, at most {counted(loop.max, 'time')}{then}"
    if hook := step.on_complete:
        yield "bonds", f"{hook.bond} for each of {hook.for_each}"
    if rules := step.origin.rules:
        yield "from", ", then ".join(f"{x.rule} {x.formula or ''}".strip() for x in rules)


def _gate(gate: Gate) -> str:
    return f"{gate} ({gate.message})" if gate.message else str(gate)
