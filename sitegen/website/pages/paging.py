"""A long list as several pages."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sitegen.website import urls
from sitegen.website.output import File
from sitegen.website.site import Site

PAGE_SIZE = 200
_NEIGHBOURS = 2


class Pager(NamedTuple):
    number: int
    last: int
    first_page: str

    @property
    def links(self) -> dict[int, str]:
        """The ends, and the pages around this one."""
        near = range(self.number - _NEIGHBOURS, self.number + _NEIGHBOURS + 1)
        numbers = sorted({1, self.last, *(each for each in near if 1 <= each <= self.last)})
        return {number: urls.numbered(self.first_page, number) for number in numbers}


def paged(
    site: Site, template: str, first_page: str, rows: Sequence[Any], **context: Any
) -> Iterator[File]:
    """An empty list has one page too."""
    starts = range(0, len(rows) or 1, PAGE_SIZE)
    for number, start in enumerate(starts, 1):
        pager = Pager(number, len(starts), first_page)
        shown = rows[start : start + PAGE_SIZE]
        url = urls.numbered(first_page, number)
        yield site.page(template, url, rows=shown, pager=pager, **context)
