"""What the parsers complain of, in our own words."""
# ruff: noqa: E501  (one row of the table a line)

import re

from sitegen.diagnostics import KeyPath, Problem, error, quote
from sitegen.documents.document import Unreadable

_QUOTE_IT = "put quotes around text that holds ': ' or starts with a special character"
_UNCLOSED = "look for a missing comma or closing bracket here or on the lines above"
_BACKSLASH = "write a backslash as '\\\\'"

# Each row: a pattern for the library's message, the cause, and a hint. The first match wins.
_Wordings = list[tuple[str, str, str | None]]
_WORDINGS: dict[str, _Wordings] = {
    "YAML": [
        (r"character '\\t'|tab character", "a tab stands where YAML needs spaces", "indent with spaces"),
        ("cannot start any token", "a value cannot start with this character", _QUOTE_IT),
        ("mapping values are not", "a ':' stands where no key can", f"check the indentation, and {_QUOTE_IT}"),
        ("sequence entries are not", "a '-' stands where no list can", "start the list on a line of its own"),
        ("could not find expected ':'", "a key has no ':' after it", "write 'key: value', with the space"),
        ("escape", "a backslash starts no known escape", f"{_BACKSLASH}, or use single quotes"),
        ("quoted scalar", "a quote is never closed", None),
        ("flow sequence", "a '[' list is not closed or lacks a comma", _UNCLOSED),
        ("flow mapping", "a '{' mapping is not closed or lacks a comma", _UNCLOSED),
        ("flow node", "a value is missing inside brackets", _UNCLOSED),
        ("block (mapping|collection)|document start", "this does not line up with what is above it", "check the indentation, and that nothing follows a closing quote or bracket"),
        ("block scalar", "a '|' or '>' block is malformed", "start its text on the next line, indented"),
        ("alias|anchor", "'*' and '&' must be followed by a name", _QUOTE_IT),
        ("special characters", "the text holds a control character", "remove it"),
    ],
    "JSON": [
        ("trailing comma", "a comma has nothing after it", "remove the comma"),
        ("property name", "a key in double quotes must come here", "JSON has no trailing commas, comments or single quotes"),
        ("',' delimiter", "a comma or closing bracket is missing", None),
        ("':' delimiter", "a key has no ':' after it", None),
        ("Unterminated string", "a quote is never closed", None),
        ("control character", "a string holds a raw line break or tab", "write it as '\\n' or '\\t'"),
        ("escape", "a backslash starts no known escape", _BACKSLASH),
        ("Extra data", "more text follows the value", None),
        ("Expecting value", "a value must come here", "JSON has no trailing commas, comments or single quotes"),
    ],
    "TOML": [
        ("overwrite|twice|Duplicate|redefine|mutate", "a key or table is defined twice", "remove or rename one of them"),
        ("Unterminated|Illegal character|Expected \"'|invalid character", "a string is never closed or holds a control character", 'use """ for text of several lines'),
        ("Unescaped|hex value|Unicode scalar", "a backslash starts no known escape", f"{_BACKSLASH}, or use single quotes"),
        ("Unclosed", "a list or inline table is not closed or lacks a comma", _UNCLOSED),
        ("Expected '='", "a key has no '=' after it", None),
        ("Expected ']", "a table header is not closed", None),
        ("Expected newline", "more text follows the value", "put text in quotes, and each key on its own line"),
        ("Invalid value", "a value must come here", "put text in straight quotes"),
        ("date", "this is no valid date", None),
        ("key|statement", "a key or a table header must come here", None),
    ],
}  # fmt: skip
_LEFTOVERS = [
    ("^```", "a Markdown code fence", "remove the lines of backticks"),
    ("^<{7} ", "an unresolved merge conflict", "keep one side, and remove the markers"),
    (r"^ *\xa0|(?<=[:=-])\xa0|\xa0(?==)", "a no-break space", "retype it as an ordinary space"),
]


def syntax_error(language: str, complaint: str, offset: int) -> Unreadable:
    cause, hint = next(
        (row[1:] for row in _WORDINGS[language] if re.search(row[0], complaint)),
        ("it cannot be read from here on", None),
    )
    return Unreadable("syntax", f"invalid {language}: {cause}", hint, offset)


def blame_paste(failure: Unreadable, text: str) -> Unreadable:
    """The failure, or its likelier cause if the text up to it holds what a paste or merge left."""
    if failure.problem.code != "syntax":
        return failure
    read = text[: failure.offset] + text[failure.offset :].partition("\n")[0]
    last_two_lines = read.rfind("\n", 0, max(read.rfind("\n"), 0)) + 1
    for pattern, cause, hint in _LEFTOVERS:
        if found := re.compile(pattern, re.MULTILINE).search(read, last_two_lines):
            return Unreadable("syntax", f"the file holds {cause}", hint, found.start())
    return failure


def duplicate_key(path: KeyPath) -> Problem:
    message = f"the key {quote(path[-1])} is given more than once"
    return error("duplicate-key", message, path, "keep one, or merge their values")


def not_json(what: str, path: KeyPath, hint: str | None = None) -> Problem:
    return error("invalid-value", f"{what} is not a value that JSON can hold", path, hint)
