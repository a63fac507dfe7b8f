"""`vars`, and a convoy's `inputs`."""

from typing import Any

from sitegen.diagnostics import KeyPath, quote, warning
from sitegen.formulas.proto import Variable
from sitegen.formulas.reading import shapes
from sitegen.formulas.reading.records import Reader, Record
from sitegen.formulas.variables import InvalidPattern, compile_pattern, complaint


def read_variables(reader: Reader, formula: Record[Any], key: str) -> dict[str, Variable]:
    shape = shapes.Input if key == "inputs" else shapes.Variable
    written = formula.data.get(key, {}).items()
    under = formula.path_of(key)
    return {name: _variable(reader, shape, name, data, (*under, name)) for name, data in written}


def _variable(
    reader: Reader, shape: type[shapes.Variable], name: str, data: Any, path: KeyPath
) -> Variable:
    origin, itself = reader.origin(path), "{{" + name + "}}"
    if data is None or data == itself:
        return Variable(name, origin, required=True)
    if not isinstance(data, dict):
        return Variable(name, origin, default=reader.scalar(data, path))
    record = reader.record(shape, data, path)
    if record is None:
        return Variable(name, origin)
    value, default_path = record.value, record.path_of("default")
    choices = [reader.scalar(*item) for item in reader.items(record, "enum")]
    variable = Variable(
        name,
        origin,
        value.description,
        None if value.default in (None, itself) else reader.scalar(value.default, default_path),
        value.required or value.default == itself,
        tuple(choice for choice in choices if choice is not None),
        _pattern(reader, record),
        value.type,
        tuple(other.name for other in reader.names(record, "required_unless")),
    )
    # An empty default is how a formula says that a variable is optional.
    if variable.default and (why := complaint(variable, variable.default)):
        message = f"the default {quote(variable.default)} {why}"
        reader.problems.append(warning("invalid-default", message, default_path))
    return variable


def _pattern(reader: Reader, record: Record[shapes.Variable]) -> str | None:
    if pattern := record.value.pattern:
        try:
            compile_pattern(pattern)
        except InvalidPattern as cause:
            hint = "patterns are RE2, as in bd, which has no lookaround or backreference"
            message = f"this is not a regular expression: {quote(cause)}"
            reader.invalid(message, record.path_of("pattern"), hint)
            return None
    return pattern
