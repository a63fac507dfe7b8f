"""Authors' Markdown as HTML that runs no script and makes no request."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_MARKDOWN = 200_000
"""A longer text is shown as it is written."""
_ADDRESS_GROWTH = 10
"""An address that is defined once can be used many times, up to this many times the text's size."""
_TABLE_RULE = re.compile(r"[\s>|:-]+")
_EXTERNAL = re.compile(r"https?://|mailto:", re.IGNORECASE)


class LocalLinks(Protocol):
    """From an address that an author wrote to one that works on the page, or to None."""

    def link(self, address: str) -> str | None: ...

    def image(self, address: str) -> str | None: ...


def render_markdown(text: str, top_heading: int, local: LocalLinks | None = None) -> Markup:
    """Without `local`, only external links are kept and headings get no anchors."""
    if len(text) > LONGEST_MARKDOWN:
        return as_written(text)
    parser = _parser(tables=_cells_at_most(text) <= len(text))
    tokens = parser.parse(text)
    if _address_characters(tokens) > _ADDRESS_GROWTH * len(text):
        return as_written(text)
    _nest_headings(tokens, top_heading)
    if local:
        _name_headings(tokens)
    for token in tokens:
        if token.type == "table_open":
            token.attrSet("tabindex", 0)  # A wide one scrolls, which a keyboard must be able to do.
        if token.children:
            token.children = list(_safe_inlines(token.children, local))
    return Markup(parser.renderer.render(tokens, parser.options, {}))


render_description = lru_cache(maxsize=1024)(render_markdown)
"""For the texts that expansions and parents repeat."""


def as_written(text: str) -> Markup:
    return Markup(f"<pre>{escape(text)}</pre>")


def heading_anchor(fragment: str) -> str:
    """Headings are named as on GitHub, behind a prefix that keeps them off our own anchors."""
    return "readme-" + re.sub(r"[^\w -]", "", fragment.lower()).replace(" ", "-")


@cache
def _parser(*, tables: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["strikethrough"] + ["table"] * tables)


def _cells_at_most(text: str) -> int:
    """Short rows are filled up, so a table can have far more cells than characters."""
    cells = columns = 0
    for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n"):
        if not line:
            columns = 0
        elif _TABLE_RULE.fullmatch(line):
            columns = max(columns, line.count("|"))
        cells += columns
    return cells


def _address_characters(tokens: Sequence[Token]) -> int:
    inlines = (child.attrs for token in tokens for child in token.children or ())
    return sum(len(str(attrs.get("href") or attrs.get("src", ""))) for attrs in inlines if attrs)


def _nest_headings(tokens: Sequence[Token], top: int) -> None:
    """Put headings under the page's own, skipping no level."""
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(top + len(above) - 1, 6)}"


def _name_headings(tokens: Sequence[Token]) -> None:
    seen: Counter[str] = Counter()
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            name = heading_anchor("".join(child.content for child in inline.children or ()))
            token.attrSet("id", f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1


def _safe_inlines(tokens: Sequence[Token], local: LocalLinks | None) -> Iterator[Token]:
    link: Token | None = None
    for token in tokens:
        if token.type == "image":
            yield from _image(token, local, within_link=link is not None)
            continue
        if token.type == "link_open":
            link, href = token, _href(str(token.attrs["href"]), local)
            token.tag, token.attrs = ("a", {"href": href}) if href else ("span", {})
        elif token.type == "link_close" and link:
            token.tag, link = link.tag, None
        yield token


def _href(address: str, local: LocalLinks | None) -> str | None:
    if _EXTERNAL.match(address):
        return address
    return local.link(address) if local else None


def _image(token: Token, local: LocalLinks | None, *, within_link: bool) -> list[Token]:
    """An image that is not the site's own becomes its description, linked where that can be."""
    from markdown_it.token import Token

    address = str(token.attrs["src"])
    if local and (src := local.image(address)):
        token.attrs = {"src": src, "alt": "", "loading": "lazy"}
        return [token]
    words = Token("text", "", 0, content=token.content or "image")
    if within_link or not (href := _href(address, local)):
        return [words]
    return [Token("link_open", "a", 1, {"href": href}), words, Token("link_close", "a", -1)]
