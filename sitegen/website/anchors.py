"""The named things on one page, so that a mention links to a thing exactly when it is there."""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from sitegen.website.abridging import abridged
from sitegen.website.urls import anchor


class Anchors:
    def __init__(self, things: Iterable[tuple[str, str]]) -> None:
        """`things` are the kinds and names that the page will `define`."""
        self._links = {(kind, name): _linked(kind, name, name) for kind, name in things}
        self._defined: set[str] = set()

    def define(self, kind: str, name: str) -> Markup:
        """The `id` attribute, for the first of the things that share a name."""
        target = anchor(kind, name)
        if target in self._defined:
            return Markup()
        self._defined.add(target)
        return Markup(f' id="{target}"')

    def link(self, kind: str, name: str, text: str | None = None) -> Markup:
        if text is None:
            return self._links.get((kind, name)) or _unlinked(name)
        return _linked(kind, name, text) if (kind, name) in self._links else _unlinked(text)

    def links(self, things: Iterable[tuple[str, str]]) -> Markup:
        return Markup(", ".join([self._links.get(each) or _unlinked(each[1]) for each in things]))


def links_into(page: str, things: Iterable[tuple[str, str]]) -> str:
    """As HTML, for another page than the one that defines them."""
    return ", ".join([_link(page, kind, name, name) for kind, name in things])


def _link(page: str, kind: str, name: str, text: str) -> str:
    return f'<a class="name" href="{page}#{anchor(kind, name)}">{escape(abridged(text))}</a>'


def _linked(kind: str, name: str, text: str) -> Markup:
    return Markup(_link("", kind, name, text))


def _unlinked(text: str) -> Markup:
    return Markup(f'<span class="name">{escape(abridged(text))}</span>')
