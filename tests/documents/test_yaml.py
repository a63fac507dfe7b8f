"""YAML 1.2 with the core schema."""

import pytest

from sitegen.documents import limits, parse


def data(text):
    document = parse(text, "yaml")
    assert not document.problems
    return document.data


@pytest.mark.parametrize(
    "word",
    ["on", "no", "Yes", "1_000", "2026-01-01", "10:30", "0b1", "-0x1", "nULL", ".", "1e", "="],
)
def test_what_only_yaml_1_1_gives_a_type_is_text(word):
    assert data(f"{word}: {word}") == {word: word}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("", None),
        ("~", None),
        ("TRUE", True),
        ("010", 10),
        ("0o17", 15),
        ("0xff", 255),
        ("+.5", 0.5),
        ("1e3", 1000.0),
        ("'4'", "4"),
        ("!!str 4", "4"),
        ("!!int '4'", 4),
        ("! true", "true"),
        (">\n  4\n", "4\n"),
    ],
)
def test_a_scalar_has_its_core_type(written, value):
    found = data(f"a: {written}")["a"]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[Is it clear?, a ?b]", ["Is it clear?", "a ?b"]),
        ("{m: a:b, why?: https://a.example/?q}", {"m": "a:b", "why?": "https://a.example/?q"}),
        ('[Is it?, "\\uf8f3"]', ["Is it?", "\uf8f3"]),
        ("[Is it?, \uf8f3]", ["Is it?", "\uf8f3"]),
        ('"\\ud83d\\ude00"', "\U0001f600"),
        ('["a\x85b", c\u2028 d]', ["a\x85b", "c\u2028 d"]),
        ("- &step:one a\n- &b.c b\n- *b.c", ["a", "b", "b"]),
        ("- &a?b 1", [1]),
        ("a:\tb", {"a": "b"}),
        ("%YAML 1.2\n---\na: 1\n...\n", {"a": 1}),
        ("a: &x [1]\nb: *x\n<<: *x", {"a": [1], "b": [1], "<<": [1]}),
    ],
)
def test_valid_text_that_one_of_the_parsers_misreads_is_read(text, value):
    assert data(text) == value


def test_a_question_in_brackets_is_read_in_a_text_too_long_for_the_slow_parser():
    padding = "#" * limits.SLOW_YAML_CHARACTERS
    assert data(f"{padding}\n[Is it clear?, 10:30]") == ["Is it clear?", "10:30"]
    assert parse(f"{padding}\na: b: c", "yaml").locate(())[:2] == (2, 5)


@pytest.mark.parametrize(
    ("text", "path", "code"),
    [
        ("a: {b: 1, 'b': 2}", ("a", "b"), "duplicate-key"),
        ("a: [.nan]", ("a", 0), "invalid-value"),
        ("a: -.inf", ("a",), "invalid-value"),
        ("a: 1e999", ("a",), "invalid-value"),
        ("a: !!binary aGk=", ("a",), "invalid-value"),
        ("a: !!int x", ("a",), "invalid-value"),
        ("a: !!seq {}", ("a",), "invalid-value"),
        ("a: !!python/object/apply:os.getcwd []", ("a",), "invalid-value"),
    ],
)
def test_a_bad_value_is_a_problem_at_its_path_and_the_rest_is_read(text, path, code):
    document = parse(f"{text}\nz: 1", "yaml")
    assert [(each.path, each.code) for each in document.problems] == [(path, code)]
    assert document.data["z"] == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a:\n\tb: 1", 2, "a tab"),
        ("a: 1\nb: c: d", 2, "':' stands"),
        ("a: 'b\nc: d\n", 1, "never closed"),
        ("a: [b\n", 1, "not closed"),
        ("a:\n    b: 1\n  c: 2", 3, "line up"),
        ('a: "\\q"', 1, "backslash"),
        ('a: "\\ud800"', 1, "backslash"),
        ("\u00e9: 1\nb: \x01", 2, "control character"),
        ("a: \ud800", 1, "control character"),
        ("a: *b", 1, "anchor"),
        ("a: &b [*b]", 1, "anchor"),
        ("a: {{ b }}", 1, "key must be text"),
        ("a: 1\n---\nb: 2", 2, "more than one"),
        ("# nothing", 1, "only comments"),
        (" \n", 1, "empty"),
    ],
)
def test_a_syntax_error_names_its_cause_and_line(text, line, cause):
    document = parse(text, "yaml")
    found = document.diagnose(*document.problems)
    assert (document.readable, found.code, found.line) == (False, "syntax", line)
    assert cause in found.message
