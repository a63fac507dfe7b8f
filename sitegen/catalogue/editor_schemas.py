"""JSON Schemas for editors, made from the models that check the files."""

from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from sitegen.catalogue.settings import Settings
from sitegen.documents.shapes import Shape

EDITOR_SCHEMAS = ("pipeline", "formula", "settings")

_EXACTLY_ONE_OF = {
    "Rule": ("match", "match_type"),
    "Clause": ("equals", "not_equals"),
    "Emit": ("writes", "unfold"),
}


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found = super().model_schema(schema)
        keys = _EXACTLY_ONE_OF.get(schema["cls"].__name__)
        return {**found, "oneOf": [{"required": [key]} for key in keys]} if keys else found

    def function_before_schema(
        self, schema: core_schema.BeforeValidatorFunctionSchema
    ) -> JsonSchemaValue:
        # The lists that are prepared for validation are those that may be left empty (`inputs:`).
        found = super().function_before_schema(schema)
        return {**found, "type": ["array", "null"]} if found.get("type") == "array" else found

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

    shapes: dict[str, type[Shape]] = {"pipeline": PipelineDocument, "settings": Settings}
    schema = shapes[name].model_json_schema(schema_generator=_ForEditors)
    return {"$schema": _ForEditors.schema_dialect, **schema, "title": f"sitegen {name}"}
