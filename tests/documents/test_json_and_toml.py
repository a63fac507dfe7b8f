import pytest

from sitegen.documents import parse


@pytest.mark.parametrize(
    ("syntax", "text", "line", "cause"),
    [
        ("json", '{\n"a": 1\n"b": 2}', 3, "comma"),
        ("json", "{\n// note\n}", 2, "double quotes"),
        ("json", "[1,\nNaN]", 2, "JSON can hold"),
        ("json", "[1,\n-1e999]", 2, "JSON can hold"),
        ("json", '[1,\n"\\ud800"]', 2, "half of a character"),
        ("json", "{}\n{}", 2, "more text"),
        ("toml", "a = 1\na = 2", 2, "twice"),
        ("toml", "a = 1\nb = \u201cx\u201d", 2, "a value must come here"),
        ("toml", 'a = "x\nb = 1', 1, "never closed"),
        ("toml", "a = 1\nb: 2", 2, "no '='"),
        ("toml", "a = 2026-02-30", 1, "date"),
    ],
)
def test_a_syntax_error_names_its_cause_and_line(syntax, text, line, cause):
    document = parse(text, syntax)
    found = document.diagnose(*document.problems)
    assert (document.readable, found.code, found.line) == (False, "syntax", line)
    assert cause in found.message


def test_a_repeated_json_key_is_reported_at_the_later_one():
    document = parse('[{"a": 1,\n "\\u0061": 2}]', "json")
    found = document.diagnose(*document.problems)
    assert (found.code, found.path, found.line, found.column) == ("duplicate-key", "[0].a", 2, 2)


def test_a_pair_of_surrogate_escapes_is_one_character():
    assert parse('["\\ud83d\\ude00", "\\\\ud800"]', "json").data == ["\U0001f600", "\\ud800"]


def test_toml_dates_become_text_and_infinity_is_a_problem():
    document = parse("day = 2026-01-02\nmost = [inf]", "toml")
    assert document.data["day"] == "2026-01-02"
    assert [each.path for each in document.problems] == [("most", 0)]


def test_an_empty_toml_file_is_an_empty_table():
    assert parse("", "toml").data == {}
