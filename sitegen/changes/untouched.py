"""Proves, without compiling it, that an entry is the same in two catalogues."""

import os

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.listing import RUNS, Kind, Listing
from sitegen.documents import Unreadable, read_bytes


class Untouched:
    """A pipeline depends only on the settings and its own folder, and a template on the runs too.

    When in doubt the answer is no, which costs only time.
    """

    def __init__(self, base: Catalogue, head: Catalogue) -> None:
        self._base, self._head = base, head
        self._same_settings = base.settings == head.settings
        self._folders: dict[tuple[str, str], bool] = {}

    def __contains__(self, listing: Listing) -> bool:
        if not self._same_settings or listing.kind is Kind.FORMULA:
            return False
        if self._base.by_ref.get(listing.ref) != self._head.by_ref.get(listing.ref):
            return False
        if listing.kind is Kind.TEMPLATE and not (
            self._base.runs == self._head.runs and self._same_at(RUNS)
        ):
            return False
        return self._same_at(listing.folder)

    def _same_at(self, folder: str) -> bool:
        one, other = (os.path.join(each.root, folder) for each in (self._base, self._head))
        if not os.path.lexists(one) and not os.path.lexists(other):
            return True
        return not os.path.islink(one) and not os.path.islink(other) and self._same(one, other)

    def _same(self, one: str, other: str) -> bool:
        if (one, other) not in self._folders:
            try:
                these, those = _visible(one), _visible(other)
                self._folders[one, other] = these.keys() == those.keys() and all(
                    self._same_item(these[name], those[name]) for name in these
                )
            except (OSError, Unreadable, RecursionError):
                self._folders[one, other] = False
        return self._folders[one, other]

    def _same_item(self, one: os.DirEntry[str], other: os.DirEntry[str]) -> bool:
        if one.is_symlink() or other.is_symlink():
            return False
        if one.is_dir() and other.is_dir():
            return self._same(one.path, other.path)
        return read_bytes(one.path) == read_bytes(other.path)


def _visible(folder: str) -> dict[str, os.DirEntry[str]]:
    with os.scandir(folder) as items:
        return {item.name: item for item in items if item.name[0] != "." or item.name == ".beads"}
