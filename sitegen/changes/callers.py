"""What changes for a caller that pours a formula with the variables that it always gave."""

from collections.abc import Iterator
from dataclasses import replace

from sitegen.changes.model import Change, breaking
from sitegen.diagnostics import quote
from sitegen.formulas.conditions import Switch
from sitegen.formulas.proto import Proto


def newly_required(before: Proto, after: Proto) -> Iterator[Change]:
    demanded = _demands(before)
    for name, stand_ins in _demands(after).items():
        if name not in demanded or not demanded[name] <= stand_ins:
            yield breaking("variable-required", f"the variable {quote(name)} is now required")


def newly_left_out(before: Proto, after: Proto) -> Iterator[Change]:
    """A step that is left out is lost, and so is every gate that reads it."""
    old, new = _switches(before), _switches(after)
    defaults = [{n: v.default or "" for n, v in p.vars.items()} for p in (before, after)]
    always_given = _demands(before).keys() | _demands(after).keys()
    known = {*before.vars, *before.undeclared}

    def is_stricter(switch: Switch, *, is_new: bool) -> bool:
        if is_new and switch.variable in known:
            return True
        held, holds = (switch.holds(each) for each in defaults)
        return switch.variable not in always_given and (is_new or held) and not holds

    for step in old:
        for switch, text in new.get(step, {}).items():
            if is_stricter(switch, is_new=switch not in old[step]):
                message = f"the step {quote(step)} may now be left out, by the condition {text}"
                yield breaking("step-left-out", message)


def _demands(proto: Proto) -> dict[str, set[str]]:
    """The variables that a caller must give, each with those that it may give instead."""
    demands = {
        name: set(each.required_unless)
        for name, each in proto.vars.items()
        if each.default is None and (each.required or each.required_unless)
    }
    return demands | {name: set() for name in proto.undeclared}


def _switches(proto: Proto) -> dict[str, dict[Switch, str]]:
    """By step, what each of its conditions and its parents' means, and how it is written."""
    found: dict[str, dict[Switch, str]] = {}
    for step in proto.steps:
        own = {replace(each, text=""): each.text for each in step.conditions}
        found[step.id] = found.get(step.parent or "", {}) | own
    return found
