"""A JSON Schema of formula files for editors, from the models that validate them."""

from typing import Any

from sitegen.formulas.reading import rule_shapes, shapes
from sitegen.formulas.reading.formula import FORMULA_TYPES
from sitegen.formulas.reading.shapes import CONVENTIONS, Keys

Schema = dict[str, Any]

_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
_PLAIN: dict[str, Schema] = {"text": {"type": "string"}, "scalar": _SCALAR}


def formula_schema() -> Schema:
    """For both dialects. Unknown keys are refused, since `check` warns of them."""
    pending, definitions = ["Formula", "Variable", "Input"], {}
    for name in pending:
        if name not in definitions and name not in _PLAIN:
            shape = getattr(shapes, name, None) or getattr(rule_shapes, name)
            definitions[name] = _mapping(shape, pending)
    formula = definitions.pop("Formula")
    keys = formula["properties"]
    keys["type"]["enum"] = list(FORMULA_TYPES)
    keys["vars"]["additionalProperties"] = {"anyOf": [_SCALAR, {"type": "null"}, _held("Variable")]}
    keys["inputs"]["additionalProperties"] = {"anyOf": [_SCALAR, _held("Input")]}
    formula["allOf"] = [_one_spelling(shapes.Formula, "formula")]
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **formula, "title": "Formula", "$defs": definitions}


def _held(name: str) -> Schema:
    return _PLAIN.get(name) or {"$ref": f"#/$defs/{name}"}


def _mapping(shape: type[Keys], pending: list[str]) -> Schema:
    """Adds the shapes that this one holds to `pending`."""
    schema = shape.model_json_schema()
    keys: dict[str, Schema] = {key: {"description": "Kept for other tools."} for key in CONVENTIONS}
    for key, value in schema["properties"].items():
        del value["title"]
        if value.get("default") is None:
            value.pop("default", None)
        if held := value.pop("holds", None):
            pending += held
            one = [_held(name) for name in held]
            many = [{"type": "array", "items": {"anyOf": one}}, {"type": "null"}]
            value["anyOf"] = one + many if value.pop("many") else one
        keys |= dict.fromkeys(_spellings(shape, key), value)
    if required := schema.pop("required", None):
        schema["allOf"] = [_one_spelling(shape, key) for key in required]
    return {**schema, "properties": keys}


def _spellings(shape: type[Keys], key: str) -> list[str]:
    plain = [key, *(other for other, meant in shape.synonyms.items() if meant == key)]
    return list(dict.fromkeys([*plain, *(each.replace("_", "-") for each in plain)]))


def _one_spelling(shape: type[Keys], key: str) -> Schema:
    return {"anyOf": [{"required": [spelling]} for spelling in _spellings(shape, key)]}
