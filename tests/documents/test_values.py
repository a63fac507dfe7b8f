from sitegen.documents.values import ABSENT, canonical_json, differences


def test_equal_values_have_one_spelling():
    assert (
        canonical_json({"b": [4.0, 0.5, True], "a": "\u00e9"}) == '{"a":"\u00e9","b":[4,0.5,true]}'
    )


def test_differences_are_the_innermost_and_follow_the_rules_of_json():
    before = {"same": 4, "flag": [1], "gone": None}
    after = {"same": 4.0, "flag": [True, 2]}
    assert list(differences(before, after)) == [
        (("flag", 0), 1, True),
        (("flag", 1), ABSENT, 2),
        (("gone",), None, ABSENT),
    ]
