"""However a text is damaged, reading it gives a document whose places are all inside it."""

import json
from random import Random

import pytest

from sitegen.documents import parse
from tests.documents.mutations import mutated_text, places, points_inside

TEXTS = {
    "yaml": """\
# Caf\u00e9
name: &name "a \\u00e9 \\"b\\""
list:
  - { a: 1, b: [Is it?, 10:30, -2.5e3], 'c': ~ }
  - *name
  - text: >
      folded
      lines
    ? key
    : !!str 4
""",
    "json": '{\n "caf\u00e9": ["a \\u00e9 \\"b\\"", -2.5e3, true, null],\n'
    ' "b": {"c": [{}, []], "d": 1}\n}\n',
    "toml": """\
"caf\u00e9" = 'x' # note
a.b = [1, { c = 2.5, d = 1979-05-27 }]
[table]
text = \"\"\"
two \\u00e9
lines\"\"\"
[[steps]]
id = "one"
[steps.gate]
[[steps]]
value = true
""",
}


def check_soundness(text, syntax):
    """Returns whether it could be read."""
    document = parse(text, syntax)
    assert document.readable or len(document.problems) == 1
    paths = [(), *(path for path, _ in places(document.data))]
    for path in paths + [problem.path for problem in document.problems]:
        line, column, end_column = document.locate(path)
        assert points_inside(document.text, line, column)
        assert end_column > column
    if not document.problems:
        json.dumps(document.data, allow_nan=False, ensure_ascii=False).encode()
    return document.readable


@pytest.mark.parametrize("syntax", TEXTS)
def test_a_damaged_text_is_read_or_refused(syntax):
    texts = (mutated_text(TEXTS[syntax], Random(seed)) for seed in range(700))
    assert 50 < sum(check_soundness(text, syntax) for text in texts) < 650
