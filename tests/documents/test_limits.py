"""A file past a limit is refused, and one just within it is read."""

import pytest

from sitegen.documents import limits, parse, read_document

DEEP = 100_000
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
HOSTILE = {
    "yaml brackets": "[" * DEEP,
    "yaml dashes": "- " * DEEP,
    "yaml keys": "? " * DEEP,
    "yaml for the slow parser": "- &a.b c\n- " + "[" * DEEP,
    "yaml depth through an alias": f"- &a {'[' * 40}{']' * 40}\n- {'[' * 40}*a{']' * 40}",
    "yaml alias bomb": BOMB,
    "yaml long text aliased": f"- &a {'x' * 100_000}\n" + "- *a\n" * 100,
    "yaml number": "9" * 5000,
    "yaml values": "- a\n" * (limits.YAML_VALUES + 1),
    "yaml empty values": "-\n" * (limits.YAML_VALUES + 1),
    "json arrays": "[" * DEEP,
    "json objects": '{"a":' * DEEP,
    "json number": "9" * 5000,
    "json fraction": "0." + "9" * 5000,
    "json values": "[" + "0," * limits.JSON_VALUES + "0]",
    "toml arrays": "a = " + "[" * DEEP,
    "toml tables": "a = " + "{a = " * DEEP,
    "toml dotted key": "a." * DEEP + "a = 1",
    "toml quoted dotted keys": "".join(f"k{n}" + '."a"' * 900 + " = 1\n" for n in range(100)),
    "toml many dotted keys": "".join(f"k{n}" + ".a" * 60 + " = 1\n" for n in range(2000)),
    "toml header": "[" + "a." * DEEP + "a]",
    "toml number": "a = " + "9" * 5000,
    "toml hexadecimal": "a = 0x" + "f" * 5000,
    "toml fraction": "a = 0." + "9" * 5000,
    "toml values": "a = [" + "0," * limits.TOML_VALUES + "0]",
}


def codes(document):
    return [each.code for each in document.problems]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_text_exceeds_a_limit(name):
    assert codes(parse(HOSTILE[name], name.split()[0])) == ["limit-exceeded"]


@pytest.mark.parametrize(
    ("syntax", "template"), [("yaml", "a: %s"), ("json", '{"a": %s}'), ("toml", "a = %s")]
)
def test_every_format_nests_equally_deep(syntax, template):
    def nested(levels):
        return parse(template % ("[" * levels + "]" * levels), syntax)

    assert codes(nested(limits.NESTING - 1)) == []
    assert codes(nested(limits.NESTING)) == ["limit-exceeded"]


def test_yaml_values_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "YAML_VALUES", 100)
    assert codes(parse("- a\n" * 90, "yaml")) == []
    assert codes(parse("- a\n" * 100, "yaml")) == ["limit-exceeded"]


@pytest.mark.parametrize(
    ("syntax", "template"),
    [("json", '"\\"%s"'), ("toml", 'a = """\n"%s"""'), ("toml", "a = '%s'"), ("toml", "# %s")],
)
def test_punctuation_in_text_counts_towards_no_limit(syntax, template):
    assert codes(parse(template % ("a." * 100 + ".," * (limits.JSON_VALUES + 1)), syntax)) == []


def test_a_large_file_is_refused(write):
    write({"large.yaml": b" " * (limits.FILE_BYTES + 1)})
    assert codes(read_document("large.yaml", "yaml", "large.yaml")) == ["limit-exceeded"]
