"""Reads built pages as a browser would."""

from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sitegen.website.urls import entry_page

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d4944415478da63f8cfc0f01f0005000201a5f645400000000049454e44ae426082"
)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path = Path(path)
        self.elements, self._text = [], []
        self.html = self.path.read_text("utf-8")
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._text.append(data)

    @property
    def text(self):
        return " ".join("".join(self._text).split())

    def values(self, *names):
        return [attrs[name] for _, attrs in self.elements for name in names if name in attrs]

    def classed(self, *classes):
        wanted = set(classes)
        return [attrs for _, attrs in self.elements if wanted <= {*attrs.get("class", "").split()}]


def page_of(ref, site="site"):
    return Page(Path(site, entry_page(ref)))


def broken_links(site):
    """Each local link that leads nowhere, and each id that is used twice."""
    site = Path(site).resolve()
    pages = {path: Page(path) for path in site.rglob("*.html") if path != site / "404.html"}
    ids = {path: Counter(page.values("id")) for path, page in pages.items()}
    assert pages
    faults = [(path, f"id={name}") for path in ids for name, uses in ids[path].items() if uses > 1]
    for path, page in pages.items():
        for link in page.values("href", "src"):
            scheme, _, file, _, anchor = urlsplit(link)
            target = (path.parent / unquote(file)).resolve() if file else path
            works = target.is_file() and target.is_relative_to(site)
            if not scheme and not (works and (not anchor or unquote(anchor) in ids[target])):
                faults.append((path, link))
    return faults
