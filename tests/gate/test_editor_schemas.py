import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from sitegen.catalogue.catalogue import load_catalogue
from sitegen.catalogue.editor_schemas import EDITOR_SCHEMAS, editor_schema
from sitegen.documents import parse
from sitegen.pipelines.compiler import compile_pipeline
from tests.support import PIPELINE, SAMPLE


def accepts(name, data):
    return Draft202012Validator(editor_schema(name)).is_valid(data)


@pytest.mark.parametrize("name", EDITOR_SCHEMAS)
def test_each_is_printed_as_a_valid_schema(sitegen, name):
    schema = json.loads(sitegen("schema", name).stdout)
    Draft202012Validator.check_schema(schema)
    assert schema == editor_schema(name)


@pytest.mark.parametrize("name", ["pipeline", "settings"])
def test_every_mapping_is_described(name):
    schema = editor_schema(name)
    assert [key for key, each in schema["$defs"].items() if "description" not in each] == []
    assert [
        k for k, each in schema["properties"].items() if not {"description", "$ref"} & {*each}
    ] == []


def test_the_sample_catalogue_satisfies_them():
    entries = [entry for entry in load_catalogue(SAMPLE) if entry.kind != "reference"]
    names = {entry.ref: "formula" if entry.proto else "pipeline" for entry in entries}
    assert [
        each.ref for each in entries if not accepts(names[each.ref], each.sources[0].data)
    ] == []


@pytest.mark.parametrize(
    "text",
    [
        PIPELINE,
        "pipeline: a\ninputs:\nknots:",
        "title: no id",
        "pipeline: a\ntitle: null",
        PIPELINE + "colour: red",
        PIPELINE.replace("deterministic", "random"),
        PIPELINE.replace(", match: ticket.opened", ""),
        PIPELINE.replace("match: ticket.opened", "match: a, match_type: a"),
        PIPELINE.replace("as: ticket,", "as: ticket, where: [{ field: a }],"),
        PIPELINE.replace("as: ticket,", "as: ticket, where: [{ field: a, equals: null }],"),
    ],
)
def test_an_editor_and_the_compiler_agree_on_a_pipeline(text):
    assert accepts("pipeline", parse(text, "yaml").data) == (not compile_pipeline(text).errors)


@pytest.mark.parametrize(("code", "valid"), [("unused-ignore", True), ("unknown-knot", False)])
def test_an_editor_offers_only_the_codes_that_can_be_tuned(code, valid):
    settings = tomllib.loads(f'[[warnings]]\ncode = "{code}"\nlevel = "off"')
    assert accepts("settings", settings) is valid
