"""A schema, or a part of one, that no value can meet."""

from collections.abc import Iterator
from typing import Any

from sitegen.diagnostics import Diagnostic, KeyPath, Problem, quote, warning
from sitegen.documents.values import plain_number
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.grammar import EmitDescriptor

_BOUNDS = {
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
}
_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
}


def check(flow: Flow) -> Iterator[Diagnostic]:
    seen: set[str] = set()
    for actor in flow.descriptors:
        if isinstance(actor.record, EmitDescriptor) or not actor.record.service.schema_ref:
            continue
        document = flow.pipeline.schemas[actor.record.service.schema_ref].document
        if document.file not in seen:
            seen.add(document.file)
            for problem in _contradictions(document.data):
                yield document.diagnose(problem, under=(*actor.path, "service", "schema"))


def _contradictions(root: dict[str, Any]) -> Iterator[Problem]:
    pending: list[tuple[KeyPath, dict[str, Any]]] = [((), root)]
    for path, schema in pending:
        kind = schema.get("type")
        if kind in _BOUNDS:
            low, high = _BOUNDS[kind]
            if low in schema and high in schema and schema[low] > schema[high]:
                message = f"no value fits: {low} {schema[low]} is above {high} {schema[high]}"
                hint = f"lower {quote(low)}, or raise {quote(high)}"
                yield warning("unsatisfiable-schema", message, (*path, low), hint)
        if "enum" in schema and not any(_is_a(kind, value) for value in schema["enum"]):
            message = f"no value fits: 'enum' holds no {kind or 'value'}"
            hint = "list the values that are allowed, or correct 'type'"
            yield warning("unsatisfiable-schema", message, (*path, "enum"), hint)
        if "items" in schema:
            pending.append(((*path, "items"), schema["items"]))
        if "properties" in schema:
            pending += [((*path, "properties", k), v) for k, v in schema["properties"].items()]


def _is_a(kind: str | None, value: Any) -> bool:
    return kind is None or type(plain_number(value)) in _PYTHON_TYPES[kind]
