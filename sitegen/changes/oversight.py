"""Changes to how closely an entry is checked, and to what the checks find."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.entry import Entry
from sitegen.catalogue.ignores import find_ignores
from sitegen.changes.model import Change
from sitegen.changes.records import record_changes
from sitegen.diagnostics import Diagnostic, Severity, quote

# A finding that has only moved is the same finding.
_POSITION = re.compile(r"\b(line|column) \d+")


class Oversight(NamedTuple):
    """Each list is of identities, and of the words that tell a reader about them."""

    findings: Iterable[tuple[object, str]] = ()
    ignores: Iterable[tuple[object, str]] = ()
    rehearsals: Mapping[str, str] = {}
    """By name, what each expects."""

    @classmethod
    def of(cls, entry: Entry, catalogue: Catalogue) -> "Oversight":
        findings = [
            (_identity(each), f"{each.severity} {quote(each.code)}: {each.message}")
            for each in entry.diagnostics
            if each.severity is not Severity.NOTE
        ]
        rehearsals = {each.name: each.expected for each in entry.rehearsals}
        return cls(findings, list(_ignores(entry, catalogue)), rehearsals)


def oversight_changes(old: Oversight, new: Oversight) -> Iterator[Change]:
    yield from record_changes("rehearsal", old.rehearsals, new.rehearsals)
    for code, phrase, these, those in (
        ("ignore-added", "a new comment ignores {}", new.ignores, old.ignores),
        ("diagnostic-added", "a new {}", new.findings, old.findings),
        ("diagnostic-removed", "no longer the {}", old.findings, new.findings),
    ):
        spare = Counter(identity for identity, _ in those)
        for identity, words in these:
            spare[identity] -= 1
            if spare[identity] < 0:
                yield Change(code, phrase.format(words))


def _ignores(entry: Entry, catalogue: Catalogue) -> Iterator[tuple[object, str]]:
    """A comment is known by what it silences, so moving it onto another finding makes it new."""
    ignores = [each for source in entry.sources for each in find_ignores(source)]
    untuned = catalogue.load_untuned(entry.listing).diagnostics if ignores else ()
    found: dict[object, list[Diagnostic]] = {}
    for each in untuned:
        found.setdefault((each.file, each.line, each.code), []).append(each)
    for ignore in ignores:
        words = f"{quote(ignore.code)} on line {ignore.applies_to}"
        silenced = found.get((ignore.file, ignore.applies_to, ignore.code), [])
        yield from ((_identity(each), f"{words}: {each.message}") for each in silenced)
        if not silenced:
            yield ignore.code, words


def _identity(diagnostic: Diagnostic) -> object:
    return diagnostic.severity, diagnostic.code, _POSITION.sub("", diagnostic.message)
