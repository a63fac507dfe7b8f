"""What every page of one build shares."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.images import Image
from sitegen.catalogue.listing import Kind
from sitegen.version import __version__
from sitegen.website import urls
from sitegen.website.abridging import abridged
from sitegen.website.fingerprints import fingerprint, own_fingerprint
from sitegen.website.output import File
from sitegen.website.repository import source_base, source_url
from sitegen.website.theme import Theme


class Look(NamedTuple):
    """Templates know it as `site`."""

    title: str
    url: str | None
    repository: str | None
    logo: str | None
    accent: str | None
    version: str = __version__


@dataclass(frozen=True)
class Site:
    catalogue: Catalogue
    theme: Theme
    look: Look
    source_base: str | None
    promotions: Mapping[str, list[str]]
    """For a draft's ref, the templates that say that they were promoted from it."""
    key: str
    """The part of every fingerprint that covers our code, the templates and the look."""

    @classmethod
    def of(cls, catalogue: Catalogue, templates: str | None = None) -> Site:
        settings, theme = catalogue.settings, Theme.load(templates)
        logo = catalogue.logo and image_file(catalogue.logo).path
        title = abridged(settings.title)
        look = Look(title, settings.url, settings.repository, logo, settings.accent)
        base = source_base(settings.repository, catalogue.root)
        key = fingerprint(own_fingerprint(), theme.fingerprint, look, base)
        return cls(catalogue, theme, look, base, _promotions(catalogue), key)

    def source_url(self, file: str) -> str | None:
        return self.source_base and source_url(self.source_base, file)

    def render(self, template: str, url: str, **context: Any) -> str:
        shared = {"site": self.look, "url": url, "root": urls.root_from(url)}
        return self.theme.render(template, shared | context)

    def page(self, template: str, url: str, **context: Any) -> File:
        """A page that shows nothing but its context, which must be plain data."""
        made_from = fingerprint(self.key, template, context)
        return File(url, made_from, lambda: self.render(template, url, **context))


def image_file(image: Image) -> File:
    name = fingerprint(image.content)
    return File(f"images/{name}.{image.extension}", name, lambda: image.content)


def text_file(url: str, text: str) -> File:
    return File(url, fingerprint(text), lambda: text)


def _promotions(catalogue: Catalogue) -> dict[str, list[str]]:
    promotions: dict[str, list[str]] = {}
    for listing in catalogue.listings:
        if listing.kind is Kind.TEMPLATE and listing.sidecar:
            from sitegen.catalogue.provenance.sidecar import claimed_source

            if draft := claimed_source(listing.sidecar, catalogue.boundary):
                promotions.setdefault(draft, []).append(listing.ref)
    return promotions
