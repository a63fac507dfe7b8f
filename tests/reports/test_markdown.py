import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sitegen.reports.markdown import code, diff_block, prose

PIECES = [
    *"`'*_[]()<>!\\|~$#@:&\n\r a",
    "```", "**", "<img src=x>", "[a](b)", "&lt;", "https://example.org", "www.example.org",
    "@team", "a@example.org", "#1", "GH-1", ":tada:", "##[error]", "\n# ",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
FOUND_BY_GITHUB = re.compile(r"@\w|#\d|GH-\d|:\w+:|://|www\.")
PARSER = MarkdownIt().enable(["table", "strikethrough"])
repeatably = settings(derandomize=True, deadline=None, database=None, max_examples=500)


@repeatably
@given(TEXTS, TEXTS)
def test_any_text_stays_text(sentence, name):
    _, inline, _ = PARSER.parse(f"It says {prose(sentence)} of {code(name)} here")
    assert {token.type for token in inline.children} <= {"text", "code_inline"}
    outside_code = [token.content for token in inline.children if token.type == "text"]
    assert not any(map(FOUND_BY_GITHUB.search, outside_code))


@repeatably
@given(st.lists(TEXTS.map("+ {}".format), min_size=1, max_size=4))
def test_no_line_leaves_its_block(lines):
    *_, block, _, _ = tokens = PARSER.parse(f"- item\n{diff_block(lines, '  ')}")
    assert [token.type for token in tokens].count("fence") == 1
    assert block.content.count("\n") == len(lines)


def test_quoted_names_become_code():
    assert prose("the run's 'a_b' is <gone>") == r"the run's `a_b` is \<gone\>"
