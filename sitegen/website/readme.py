"""A README, with its relative links and images pointed at what the site has."""

import posixpath
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import unquote

from markupsafe import Markup

from sitegen.catalogue.images import read_image
from sitegen.catalogue.listing import Listing
from sitegen.documents import Unreadable
from sitegen.website import urls
from sitegen.website.markdown import heading_anchor, render_markdown
from sitegen.website.output import File
from sitegen.website.site import Site, image_file
from sitegen.website.source_view import file_anchor

_TOP_HEADING = 2


class Readme:
    def __init__(
        self, site: Site, text: str, folder: str, url: str, sources: Sequence[str] = ()
    ) -> None:
        """`url` is the page that shows it, and `sources` the files which that page shows."""
        self._site, self._text, self._folder, self._sources = site, text, folder, sources
        self._root = urls.root_from(url)
        self._images: dict[str, File | None] = {}

    @cached_property
    def html(self) -> Markup:
        return render_markdown(self._text, _TOP_HEADING, self)

    @property
    def made_from(self) -> str:
        """Only links and images depend on other files, so a text without any is not parsed."""
        return self.html if "]" in self._text else self._text

    @property
    def images(self) -> dict[str, File | None]:
        """By the path of each that it asks for. One that cannot be published is None."""
        return self._images if self.made_from else {}  # Rendering is what finds them.

    def image(self, address: str) -> str | None:
        if (path := self._path(address)) is None:
            return None
        if path not in self._images:
            try:
                self._images[path] = image_file(read_image(path, self._site.catalogue.boundary))
            except Unreadable:
                self._images[path] = None
        file = self._images[path]
        return file and self._root + file.path

    def link(self, address: str) -> str | None:
        target, _, fragment = address.partition("#")
        heading = f"#{heading_anchor(unquote(fragment))}" if fragment else ""
        if not target:
            return heading or None
        if (path := self._path(target)) is None:
            return None
        if path in self._sources:
            return f"#{file_anchor(self._sources.index(path))}"
        if page := self._page_of(path, heading):
            return self._root + page
        return self.image(target) or self._site.source_url(path)

    def _path(self, address: str) -> str | None:
        """From the catalogue's root, if the address is a relative one."""
        written = address.partition("#")[0].partition("?")[0]
        if written.startswith("/") or ":" in written.partition("/")[0]:
            return None
        return posixpath.normpath(posixpath.join(self._folder, unquote(written)))

    def _page_of(self, path: str, heading: str) -> str | None:
        catalogue = self._site.catalogue
        if path == "." or path.lower() == "readme.md":
            return urls.HOME + heading
        if owner := self._owner(path):
            is_readme = owner.readme and path in (owner.ref, owner.readme)
            return urls.entry_page(owner.ref) + (heading if is_readme else "")
        if path in catalogue.folders:
            return f"{urls.HOME}?folder={urls.escaped(path)}#entries"
        return None

    def _owner(self, path: str) -> Listing | None:
        """The entry that is at `path`, or whose page shows the file there."""
        by_ref = self._site.catalogue.by_ref
        folder = posixpath.dirname(path)
        for ref in (path, folder, posixpath.dirname(folder)):
            if listing := by_ref.get(ref):
                schemas = (f"{ref}/{schema}" for schema in listing.schemas)
                shown = (ref, listing.file, listing.readme, listing.sidecar, *schemas)
                return listing if path in shown else None
        return None
