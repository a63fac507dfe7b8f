"""The JSON Schema subset, and how references reach files."""

import os

import pytest

from sitegen.documents import limits
from sitegen.pipelines import schemas
from sitegen.pipelines.compiler import compile_pipeline
from sitegen.pipelines.schemas import schemas_in
from tests.pipelines.builders import compiled, errors, knot, operator, pipeline, unfold

REFERENCE = "descriptors[0].service.schema"


def naming(reference, times=1):
    services = (operator("k", id=f"op{n}", schema=reference) for n in range(times))
    return pipeline(knot("k"), *services)


def test_the_whole_subset_is_accepted_and_a_property_may_have_any_name():
    number = {"type": "integer", "minimum": 0, "maximum": 1.5, "enum": [1, {"pattern": 2}]}
    array = {"type": "array", "items": number, "minItems": 0, "maxItems": 2, "description": "d"}
    schema = {"required": ["type"], "properties": {"type": array, "pattern": {}, "$ref": {}}}
    assert errors(naming("s"), {"s": schema}) == {}


@pytest.mark.parametrize(
    ("schema", "path", "code"),
    [
        ({"$schema": "x"}, ".$schema", "unsupported-keyword"),
        ({"items": {"oneOf": [{"type": 4}]}}, ".items.oneOf", "unsupported-keyword"),
        ({"min_items": 1}, ".min_items", "unsupported-keyword"),
        ({"type": "null"}, ".type", "invalid-value"),
        ({"type": ["string"]}, ".type", "invalid-value"),
        ({"required": ["a", 1]}, ".required[1]", "invalid-value"),
        ({"properties": []}, ".properties", "invalid-value"),
        ({"properties": {"a": True}}, ".properties.a", "invalid-value"),
        ({"items": [{}]}, ".items", "invalid-value"),
        ({"enum": "a"}, ".enum", "invalid-value"),
        ({"maxItems": "3"}, ".maxItems", "invalid-value"),
        ({"minimum": True}, ".minimum", "invalid-value"),
        ('{"type": "string", "type": "string"}', ".type", "duplicate-key"),
        ('{"minimum": NaN}', "", "syntax"),
        ("", "", "syntax"),
        ([], "", "invalid-value"),
    ],
)
def test_a_mistake_in_a_schema_goes_on_from_the_reference(schema, path, code):
    assert errors(naming("s"), {"s": schema}) == {REFERENCE + path: code}


@pytest.mark.parametrize(
    "array", [{"$ref": "x"}, {"type": None}, {"type": "list"}, {"type": "array", "items": 4}, 4]
)
def test_a_broken_schema_invents_no_error_in_the_unfold(array):
    source = pipeline(knot("k"), unfold(data={"a": "{item.name}"}))
    [path] = errors(source, {"parts.json": {"properties": {"parts": array}}})
    assert path.startswith(f"{REFERENCE}.properties.parts")


def test_a_mistake_is_located_in_the_schema_file(write):
    write({"pkg/s.json": '{\n  "items": {\n    "maxitems": 3\n  }\n}\n'})
    [found] = compile_pipeline(naming("s.json"), schemas_in("pkg")).errors
    assert (found.file, found.line, found.column) == ("pkg/s.json", 3, 5)
    assert found.hint == "did you mean 'maxItems'?"


@pytest.mark.parametrize(
    ("reference", "code"),
    [
        ("../secret.json", "forbidden-path"),
        ("../pkg/schemas/a.json", "forbidden-path"),
        ("{root}/pkg/schemas/a.json", "forbidden-path"),
        ("outward.json", "forbidden-path"),
        (".hidden.json", "forbidden-path"),
        ("nul\0.json", "forbidden-path"),
        ("missing.json", "unreadable-file"),
        ("schemas", "unreadable-file"),
        ("loop.json", "unreadable-file"),
        ("pipe.json", "unreadable-file"),
    ],
)
def test_a_reference_that_cannot_be_followed_is_one_error_at_it(write, reference, code):
    root = write({"secret.json": "{}", "pkg/schemas/a.json": "{}", "pkg/.hidden.json": "{}"})
    os.symlink("../secret.json", "pkg/outward.json")
    os.symlink("loop.json", "pkg/loop.json")
    os.mkfifo("pkg/pipe.json")
    [found] = compile_pipeline(naming(reference.format(root=root)), schemas_in("pkg")).errors
    assert (found.code, found.path, found.file) == (code, REFERENCE, "pipeline.yaml")


def test_a_missing_file_suggests_its_neighbour(write):
    write({"schemas/route.schema.json": "{}"})
    [found] = compile_pipeline(naming("route.schema.json"), schemas_in(".")).errors
    assert found.hint == "did you mean 'schemas/route.schema.json'?"


def test_without_a_resolver_no_schema_is_known():
    assert [each.code for each in compile_pipeline(naming("s")).errors] == ["unreadable-file"]


def test_a_file_is_read_once_however_often_it_is_named():
    asked = []
    assert compile_pipeline(naming("s", 3), lambda name: asked.append(name) or {}).seeds
    assert asked == ["s"]


def test_each_embedding_counts_towards_the_limit():
    schema = {"description": "x" * (schemas.EMBEDDED_CHARACTERS // 4)}
    assert errors(naming("s", 3), {"s": schema}) == {}
    assert errors(naming("s", 9), {"s": schema}) == {
        "descriptors[3].service.schema": "limit-exceeded"
    }


def test_a_schema_as_deep_as_the_limit_compiles():
    schema = {}
    for _ in range(limits.NESTING - 1):
        schema = {"items": schema}
    assert errors(naming("s"), {"s": schema}) == {}
    assert errors(naming("s"), {"s": {"items": schema}}) == {REFERENCE: "limit-exceeded"}


def test_many_mistakes_times_many_references_are_not_all_listed():
    result = compiled(naming("s", 200), {"s": {f"k{n}": 0 for n in range(500)}})
    assert limits.SHAPE_ERRORS <= len(result.errors) <= limits.SHAPE_ERRORS + 700
