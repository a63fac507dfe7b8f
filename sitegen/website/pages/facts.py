"""Fact types across the catalogue: an index, and each namespace's writers and collectors."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sitegen.website import urls
from sitegen.website.entries import Published
from sitegen.website.output import File
from sitegen.website.pages.paging import paged
from sitegen.website.site import Site

_USES_SHOWN = 20
_TYPES_SHOWN = 12


def fact_pages(site: Site, entries: Sequence[Published]) -> Iterator[File]:
    uses: dict[str, list[tuple[str, str, str, str]]] = {}
    for entry in entries:
        for name, writers, collectors in entry.facts:
            uses.setdefault(name, []).append((entry.url, entry.verdict.ref, writers, collectors))

    index = []
    ordered = sorted(uses, key=lambda name: (urls.namespace_of(name), name))
    for namespace, members in groupby(ordered, urls.namespace_of):
        names = list(members)
        index.append((namespace, names[:_TYPES_SHOWN], len(names)))
        types = [(name, uses[name][:_USES_SHOWN], len(uses[name])) for name in names]
        url = urls.namespace_page(namespace)
        yield site.page("namespace.html", url, namespace=namespace, types=types)
        for name in names:
            if len(uses[name]) > _USES_SHOWN:
                yield from paged(site, "fact.html", urls.fact_page(name), uses[name], name=name)
    yield from paged(site, "facts.html", urls.FACTS, index, total=len(uses))
