import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from sitegen.changes.promises import broken_promises
from sitegen.pipelines.schemas import Schema

STRING, NUMBER = {"type": "string"}, {"type": "number"}


def broken(old, new):
    return list(broken_promises(Schema.model_validate(old), Schema.model_validate(new)))


@pytest.mark.parametrize(
    ("strict", "loose", "message"),
    [
        ({"required": ["a"]}, {}, "'result.a' was required, and may now be missing"),
        ({"type": "integer"}, NUMBER, "'result' was of type integer, and is now of number type"),
        (STRING, {}, "'result' was of type string, and is now of any type"),
        ({"enum": ["a"]}, {"enum": ["b", "a"]}, "'result' may now be \"b\""),
        ({"enum": [1]}, {"enum": [1.0, True]}, "'result' may now be true"),
        ({"enum": ["a"]}, STRING, "'result' is no longer limited to the values of its enum"),
        ({"minimum": 0}, {"minimum": -0.5}, "'result' had a minimum of 0, and now has -0.5"),
        ({"maximum": 5}, {}, "'result' had a maximum of 5, and now has none"),
        ({"minItems": 2}, {"minItems": 1}, "'result' had a minItems of 2, and now has 1"),
        ({"items": {"maxItems": 2}}, {}, "'result[]' had a maxItems of 2, and now has none"),
        ({"properties": {"a": STRING}}, {},
         "'result.a' is no longer described, so it may hold anything"),
    ],
)  # fmt: skip
def test_a_looser_result_breaks_a_promise_and_a_stricter_one_does_not(strict, loose, message):
    assert broken(strict, loose) == [message]
    assert broken(loose, strict) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"minItems": 0}, {}),
        ({"description": "a"}, {"description": "b"}),
        ({"required": ["a", "b"]}, {"required": ["b", "a"]}),
        ({**NUMBER, "maximum": 3}, {"enum": [1, 2]}),
        ({"properties": {"a": {"description": "Anything"}}}, {}),
    ],
)
def test_what_promised_nothing_may_go(old, new):
    assert broken(old, new) == []


VALUES = [None, True, 0, 1, 1.5, 3, "a", [], [1], ["a", 3], {}, {"a": 1}, {"a": "a"}, {"a": [3]}]
BOUND = st.integers(0, 2)
KEYWORDS = {
    "type": st.sampled_from(["object", "array", "string", "number", "integer", "boolean"]),
    "required": st.just(["a"]),
    "enum": st.lists(st.sampled_from(VALUES), max_size=3),
    **dict.fromkeys(("minimum", "maximum", "minItems", "maxItems"), BOUND),
}
LEAF = st.fixed_dictionaries({}, optional=KEYWORDS)
SCHEMAS = st.fixed_dictionaries(
    {}, optional={**KEYWORDS, "items": LEAF, "properties": st.fixed_dictionaries({"a": LEAF})}
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(SCHEMAS, SCHEMAS, st.sampled_from([*KEYWORDS, "items", "properties"]))
def test_no_promise_is_broken_in_silence(old, other, keyword):
    new = {k: v for k, v in old.items() if k != keyword} | {
        k: other[k] for k in {keyword} & {*other}
    }
    before, after = Draft202012Validator(old), Draft202012Validator(new)
    assert broken(old, old) == []
    if any(after.is_valid(value) and not before.is_valid(value) for value in VALUES):
        assert broken(old, new)
