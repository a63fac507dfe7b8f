"""An `{item.…}` that a valid result may leave with nothing to stand for."""

from collections.abc import Iterator

from sitegen.diagnostics import KeyPath, Problem, quote, warning
from sitegen.pipelines.analysis.actors import Sowing
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.placeholders import Placeholder, placeholders_in
from sitegen.pipelines.schemas import Schema


def check(flow: Flow) -> Iterator[Problem]:
    for sowing in flow.sowings:
        reported: set[tuple[KeyPath, str]] = set()
        for placeholder in _substituted(sowing):
            segment = placeholder.root == "item" and _first_optional(placeholder, sowing.array)
            if segment and (placeholder.path, segment) not in reported:
                reported.add((placeholder.path, segment))
                message = f"{placeholder.text} fails the service if an item lacks {quote(segment)}"
                hint = f'add {quote(segment)} to "required" in {quote(sowing.schema_ref)}'
                yield warning("optional-placeholder", message, placeholder.path, hint)


def _substituted(sowing: Sowing) -> Iterator[Placeholder]:
    template = sowing.written
    substituted = {
        "knot": template["knot"],
        "head": {"data": template["head"]["data"]},
        "close": {"demands_from_items": template["close"]["demands_from_items"]},
    }
    return placeholders_in(substituted, sowing.path)


def _first_optional(placeholder: Placeholder, array: Schema) -> str | None:
    schema = array.items
    for segment in placeholder.segments:
        if schema and segment not in schema.required_names:
            return segment
        schema = schema and schema.properties.get(segment)
    return None
