"""The named things on one page, so that a mention links to a thing exactly when it is there."""

from collections.abc import Iterable

from markupsafe import Markup, escape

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
        return Markup(", ".join([self.link(kind, name) for kind, name in things]))


def _linked(kind: str, name: str, text: str) -> Markup:
    return Markup(f'<a class="name" href="#{anchor(kind, name)}">{escape(text)}</a>')


def _unlinked(text: str) -> Markup:
    return Markup(f'<span class="name">{escape(text)}</span>')
