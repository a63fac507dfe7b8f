"""Where things stand on the site. A URL depends on a name alone, so other entries never move it.

URLs are paths from the site's root, made only of characters that need no escaping.
"""

import hashlib
import re
from functools import lru_cache
from urllib.parse import quote

HOME = "index.html"
DIAGNOSTICS = "diagnostics/index.html"
PROVENANCE = "provenance/index.html"
FACTS = "fact-types/index.html"
CODES = "codes/index.html"
ROOT_FROM_FACTS = "../../"
"""The pages of namespaces and of types are equally deep, so that they can share their links."""

_LONGEST_PATH = 160
# Lower case, since some file systems fold it; and no name that Windows keeps for a device.
_PLAIN_FILE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\b)[a-z0-9][a-z0-9._-]{0,79}(?<!\.)")
_PLAIN_ANCHOR = re.compile(r"[A-Za-z0-9._-]{1,120}")
_WORD = re.compile(r"[a-z0-9]+")


def entry_page(ref: str) -> str:
    return f"{_entry_stem(ref)}.html"


def compiled_json(ref: str) -> str:
    return f"{_entry_stem(ref)}.compiled.json"


def flat_export(ref: str) -> str:
    # Not `*.formula.json`, or a site inside its catalogue would be taken for more formulas.
    return f"{_entry_stem(ref)}.flat.json"


def code_page(code: str) -> str:
    return f"codes/{code}.html"


def namespace_of(fact_type: str) -> str:
    return fact_type.partition(".")[0]


def namespace_page(namespace: str) -> str:
    return f"fact-types/in/{_file_name(namespace)}.html"


def fact_row(fact_type: str) -> str:
    return f"{namespace_page(namespace_of(fact_type))}#{anchor('fact', fact_type)}"


def fact_page(fact_type: str) -> str:
    """Only a type with too many uses for its namespace's page has one."""
    return f"fact-types/of-{_folder_name(fact_type)}/index.html"


def numbered(first_page: str, number: int) -> str:
    return first_page if number == 1 else first_page.replace("index.html", f"page-{number}.html")


def escaped(path: str) -> str:
    return quote(path, errors="surrogateescape")


def root_from(url: str) -> str:
    """The way from a page back to the site's root."""
    return "../" * url.count("/")


@lru_cache(maxsize=4096)
def anchor(kind: str, name: str) -> str:
    return f"{kind}-{name if _PLAIN_ANCHOR.fullmatch(name) else _disguised(name)}"


@lru_cache(maxsize=256)
def _entry_stem(ref: str) -> str:
    *folders, name = ref.split("/")
    path = "/".join([*map(_folder_name, folders), _file_name(name)])
    return f"entries/{path if len(path) <= _LONGEST_PATH else _disguised(ref)}"


def _file_name(name: str) -> str:
    return name if _PLAIN_FILE.fullmatch(name) else _disguised(name)


def _folder_name(name: str) -> str:
    """A folder must not take the name of a file beside it."""
    return _disguised(name) if name.endswith((".html", ".json")) else _file_name(name)


def _disguised(name: str) -> str:
    """What is readable of a name, and a hash that keeps it apart from every other."""
    readable = "-".join(_WORD.findall(name[:40].lower())) or "x"
    return f"{readable}~{hashlib.sha256(name.encode(errors='surrogatepass')).hexdigest()[:16]}"
