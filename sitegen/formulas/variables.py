"""Which values a variable takes, and what its value does to a proto."""

from collections.abc import Mapping
from dataclasses import replace
from re import Match
from typing import Any

from sitegen.diagnostics import Vocabulary, listed, quote
from sitegen.errors import SitegenError
from sitegen.formulas import limits
from sitegen.formulas.proto import Proto, Variable
from sitegen.formulas.texts import VARIABLE, filled_fields, filled_gate


class InvalidPattern(Exception):
    pass


def compile_pattern(pattern: str) -> Any:
    """With RE2, as `bd` does: it takes linear time whatever the author wrote."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(_encoded(pattern), options)
    except re2.error as failure:
        raise InvalidPattern(failure.args[0].decode(errors="replace")) from None


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def complaint(variable: Variable, value: str) -> str | None:
    """Why the variable cannot have this value, as the end of a sentence about the value."""
    if variable.enum and value not in variable.enum:
        return f"is not {listed(variable.enum)}"
    if variable.pattern and not compile_pattern(variable.pattern).search(_encoded(value)):
        return f"does not match {quote(variable.pattern)}"
    return None


def filled(proto: Proto, values: Mapping[str, str]) -> Proto:
    """With each `{{name}}` of `values` filled. No step is left out. Raises `LimitExceeded`."""
    added = 0

    def value_of(use: Match[str]) -> str:
        nonlocal added
        added += len(value := values.get(use[1], use[0]))
        limits.require(added, limits.TEXT, "characters of text")
        return value

    def fill(text: str) -> str:
        return VARIABLE.sub(value_of, text)

    steps = tuple(replace(step, **filled_fields(step, fill)) for step in proto.steps)
    gates = tuple(filled_gate(gate, fill) for gate in proto.gates)
    return replace(proto, description=fill(proto.description), steps=steps, gates=gates)


def assigned(proto: Proto, given: Mapping[str, str]) -> Proto:
    """A preview: filled from `given` and the defaults, with `given` as the new defaults."""
    known = Vocabulary([*proto.vars, *proto.undeclared])
    variables = dict(proto.vars)
    for name, value in given.items():
        # With errors, the variable may be in a part that could not be cooked.
        if name not in known and proto.valid:
            raise SitegenError(
                f"{quote(proto.name)} has no variable {quote(name)}", known.hint(name)
            )
        if variable := variables.get(name):
            if why := complaint(variable, value):
                raise SitegenError(f"the value {quote(value)} for {quote(name)} {why}")
            variables[name] = replace(variable, default=value, required=False)
    defaults = {name: each.default for name, each in variables.items() if each.default is not None}
    try:
        return replace(filled(proto, {**defaults, **given}), vars=variables)
    except limits.LimitExceeded as cause:
        raise SitegenError(f"with these values, {cause}") from None
