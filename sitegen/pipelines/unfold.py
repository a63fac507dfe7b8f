"""The static coherence of an unfold template with its schema and its operator's scope."""

from typing import Any

from sitegen.diagnostics import KeyPath, Problem, Vocabulary, error, quote
from sitegen.pipelines import raw
from sitegen.pipelines.knots import STRATEGY_DEPENDENT, check_gathering
from sitegen.pipelines.placeholders import INDEX, Placeholder, placeholders_in

_OTHER_TYPES = ("object", "string", "number", "integer", "boolean")
_COMPOSITIONS = ("$ref", "allOf", "anyOf", "oneOf")


def check_unfold(
    unfold: raw.Fields,
    path: KeyPath,
    schema: Any,
    scope: Vocabulary | None,
    problems: list[Problem],
) -> None:
    """`schema` and `scope` are None where another error leaves them unknown."""
    knot = raw.fields_of(unfold.get("knot"))
    check_gathering(knot, (*path, "knot"), problems)
    _check_indexed(knot, "id", (*path, "knot"), problems)
    demand = raw.fields_of(raw.fields_of(unfold.get("close")).get("demands_from_items"))
    for key in ("as", "knot"):
        _check_indexed(demand, key, (*path, "close", "demands_from_items"), problems)

    items = _items_schema(raw.name_at(unfold, "for_each"), schema, (*path, "for_each"), problems)
    known_properties: dict[int, Vocabulary] = {}
    for placeholder in placeholders_in(unfold, path):
        if placeholder.root == "item":
            _check_item(placeholder, items, known_properties, problems)
        elif (
            placeholder.root == "scope" and scope and (name := placeholder.segments[0]) not in scope
        ):
            message = (
                f"{placeholder.text} names {quote(name)}, which is not in the operator's scope"
            )
            problems.append(error("unknown-scope", message, placeholder.path, scope.hint(name)))


def unchecked_in(unfold: raw.Fields) -> list[KeyPath]:
    """The paths within a template that mean nothing while its knot's strategy is wrong."""
    if raw.fields_of(unfold.get("knot")).get("strategy") == "semantic_evaluator":
        return []
    return [("knot", *keys) for keys in STRATEGY_DEPENDENT]


def _check_indexed(fields: raw.Fields, key: str, path: KeyPath, problems: list[Problem]) -> None:
    name = raw.name_at(fields, key)
    if name and INDEX not in name:
        message = f"{quote(name)} would be the same for every item"
        hint = f"put {INDEX} in it, as in {quote(f'{name}.{INDEX}')}"
        problems.append(error("missing-index", message, (*path, key), hint))


def _is_legible(schema: Any) -> bool:
    """False where an error that is already reported hides what the schema means."""
    return (
        isinstance(schema, dict)
        and isinstance(schema.get("properties", {}), dict)
        and not any(keyword in schema for keyword in _COMPOSITIONS)
    )


def _items_schema(name: str | None, schema: Any, path: KeyPath, problems: list[Problem]) -> Any:
    if name is None or not _is_legible(schema):
        return None
    properties = schema.get("properties", {})
    array = properties.get(name)
    if name not in properties:
        cause, hint = "is no property of the schema", Vocabulary(properties).hint(name)
    elif not _is_legible(array):
        return None
    elif "type" not in array or array["type"] in _OTHER_TYPES:
        cause, hint = "is not an array in the schema", 'give it "type": "array" and "items"'
    elif array["type"] == "array" and "items" not in array:
        cause, hint = "is an array with no 'items' in the schema", "describe its items there"
    else:
        return array.get("items")
    problems.append(error("invalid-for-each", f"{quote(name)} {cause}", path, hint))
    return None


def _check_item(
    placeholder: Placeholder, schema: Any, known: dict[int, Vocabulary], problems: list[Problem]
) -> None:
    for segment in placeholder.segments:
        if not _is_legible(schema):
            return
        properties = schema.get("properties", {})
        if segment not in properties:
            if id(schema) not in known:
                known[id(schema)] = Vocabulary(properties)
            hint = known[id(schema)].hint(segment) or "add it to the schema's 'items'"
            message = f"{placeholder.text} names {quote(segment)}, which the items schema lacks"
            problems.append(error("unknown-placeholder", message, placeholder.path, hint))
            return
        schema = properties[segment]
