"""JSON Schemas for editors, made from the models that check the files."""

from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from sitegen.catalogue.settings import Settings

EDITOR_SCHEMAS = ("pipeline", "formula", "settings")


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        # None stands for a key that was left out, and is no value to offer.
        found = super().default_schema(schema)
        return {key: value for key, value in found.items() if (key, value) != ("default", None)}


@cache
def editor_schema(name: str) -> dict[str, Any]:
    """One of `EDITOR_SCHEMAS`. The result is shared, so it must not be changed."""
    if name == "formula":
        from sitegen.formulas.editor_schema import formula_schema

        return formula_schema()
    from sitegen.pipelines.grammar import PipelineDocument

    shape = {"pipeline": PipelineDocument, "settings": Settings}[name]
    schema = shape.model_json_schema(schema_generator=_ForEditors)
    return {"$schema": _ForEditors.schema_dialect, **schema, "title": f"sitegen {name}"}
