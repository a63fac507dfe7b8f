"""From a path to a line and a column, which count characters."""

import pytest

from sitegen.diagnostics import error
from sitegen.documents import parse

YAML = "# note\n\u00e9: &x\n  - { \U0001f600: Is it?, key: 2 }\nb: *x\n"
JSON = '{\n "\u00e9": ["}", {"\U0001f600": 1, "key": 2}]\n}'
TOML = """\
"\u00e9" = [{ "\U0001f600" = 1, key = 2 }]
[[steps]]
[steps.gate]
a = 1
[[steps]]
[steps.gate]
# note
a = 2
[vars.empty]
"""


@pytest.mark.parametrize(
    ("syntax", "text", "path", "span"),
    [
        ("yaml", YAML, ("\u00e9", 0, "key"), (3, 18, 21)),
        ("yaml", YAML, ("\u00e9", 0, "absent", 4), (3, 5, 6)),
        ("yaml", YAML, ("absent",), (2, 1, 2)),
        ("yaml", YAML, ("b", 0, "key"), (3, 18, 21)),
        ("yaml", "---\n", (), (1, 4, 5)),
        ("json", JSON, ("\u00e9", 1, "key"), (2, 22, 27)),
        ("json", JSON, ("\u00e9", 1, "absent"), (2, 13, 14)),
        ("toml", TOML, ("\u00e9", 0, "key"), (1, 19, 22)),
        ("toml", TOML, ("steps", 1), (5, 1, 10)),
        ("toml", TOML, ("steps", 1, "gate"), (6, 1, 13)),
        ("toml", TOML, ("steps", 1, "gate", "a"), (8, 1, 2)),
        ("toml", TOML, ("vars", "empty", "absent"), (9, 1, 13)),
    ],
)
def test_a_path_is_located_at_its_key_or_its_nearest_parent(syntax, text, path, span):
    assert parse(text, syntax).locate(path) == span


def test_the_excerpt_of_a_very_long_line_is_the_part_around_the_finding():
    document = parse(f"{{a: {'x' * 5000}, key: {'y' * 5000}}}", "yaml")
    found = document.diagnose(error("invalid-value", "wrong", ("key",)), under=("outer", 0))
    assert len(found.excerpt) < 300
    assert found.excerpt[found.column - found.excerpt_column :].startswith("key: y")
    assert found.path == "outer[0].key"
