"""From a proto to a molecule: settle the variables, fill them in, and leave steps out."""

from collections.abc import Mapping
from dataclasses import replace

from sitegen.diagnostics import Vocabulary, listed, quote
from sitegen.errors import Refusal
from sitegen.formulas.limits import LimitExceeded
from sitegen.formulas.proto import Proto, Variable
from sitegen.formulas.variables import complaint, filled
from sitegen.molecules.grafting import without
from sitegen.molecules.molecule import Molecule


def pour(proto: Proto, given: Mapping[str, str]) -> Molecule:
    """It can bond nothing until `supplies.stocked` has given it the formulas."""
    values = _settled(proto, given)
    left_out: dict[str, None] = {}
    for step in proto.steps:
        if step.parent in left_out or not all(each.holds(values) for each in step.conditions):
            left_out[step.id] = None
    try:
        poured = filled(without(proto, left_out) if left_out else proto, values)
    except LimitExceeded as cause:
        raise Refusal(f"with these variables, {cause}") from None
    steps = tuple(replace(s, conditions=()) if s.conditions else s for s in poured.steps)
    return Molecule(replace(poured, steps=steps, vars={}, undeclared=()), values, tuple(left_out))


def variable_names(proto: Proto) -> list[str]:
    return [*proto.vars, *proto.undeclared]


def _settled(proto: Proto, given: Mapping[str, str]) -> dict[str, str]:
    """A value for every variable. An optional one with no default is empty."""
    names = variable_names(proto)
    for name, value in given.items():
        if name not in names:
            hint = Vocabulary(names).hint(name) or "it has no variables"
            raise Refusal(f"{quote(proto.name)} has no variable {quote(name)}", hint)
        if (variable := proto.vars.get(name)) and (why := complaint(variable, value)):
            raise Refusal(f"the value {quote(value)} of {quote(name)} {why}")
    if missing := [n for n in names if n not in given and _is_needed(proto.vars.get(n), given)]:
        hint = "give it with '--var', or under 'vars' in a case or an 'on-complete'"
        raise Refusal(f"{quote(proto.name)} needs a value for {listed(missing, 'and')}", hint)
    return {name: each.default or "" for name, each in proto.vars.items()} | dict(given)


def _is_needed(variable: Variable | None, given: Mapping[str, str]) -> bool:
    if variable is None:
        return True
    if variable.required_unless:
        return variable.default is None and given.keys().isdisjoint(variable.required_unless)
    return variable.default is None and variable.required
