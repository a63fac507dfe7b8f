"""Which sources a rule accepts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sitegen.pipelines.analysis.actors import Feed, Source
from sitegen.pipelines.analysis.directory import Allowance, Directory
from sitegen.pipelines.analysis.values import (
    VARYING,
    Indexed,
    Symbol,
    Truth,
    Value,
    at_index,
    can_differ,
    can_equal,
    value_of,
)
from sitegen.pipelines.grammar import Clause

Fields = Mapping[str, Value]


class Test(NamedTuple):
    """A `where` clause, as far as it is known before a run."""

    field: Value
    negated: bool
    value: Value

    @classmethod
    def of(cls, clause: Clause, last: float | None) -> "Test":
        return cls(value_of(clause.field, last), clause.negated, value_of(clause.value, last))

    def actual(self, fields: Fields) -> Value:
        return fields.get(str(self.field), Symbol.INCOMPARABLE)


def passes(tests: Sequence[Test], fields: Fields) -> Truth:
    """Whether one fact can pass every test."""
    verdict = Truth.SURELY
    indexed: list[tuple[Test, Value]] = []
    for test in tests:
        if not isinstance(test.field, str):
            verdict = Truth.MAYBE
            continue
        actual = test.actual(fields)
        verdict = min(verdict, (can_differ if test.negated else can_equal)(actual, test.value))
        if not verdict:
            return Truth.NO
        if Indexed in (type(actual), type(test.value)) and can_equal(actual, test.value):
            indexed.append((test, actual))
    if len(indexed) > 1 or any(not t.negated and type(a) is not Indexed for t, a in indexed):
        return _passes_for_one_item(tests, fields, indexed)
    return verdict


def _passes_for_one_item(
    tests: Sequence[Test], fields: Fields, indexed: list[tuple[Test, Value]]
) -> Truth:
    """A test may single out an item, for which the other tests must then hold too.

    A match that only some pairs of items have is never sure: it need not close a cycle.
    """
    for test, actual in indexed:
        if test.negated:
            continue
        if isinstance(actual, Indexed) and (index := actual.index_of(test.value)):
            named = (str(each.field) for each in tests)
            fields = {name: at_index(fields[name], index) for name in named if name in fields}
        elif isinstance(test.value, Indexed) and (index := test.value.index_of(actual)):
            tests = [each._replace(value=at_index(each.value, index)) for each in tests]
        else:
            continue
        return min(Truth.MAYBE, passes(tests, fields))
    return Truth.MAYBE


def _contradict(tests: Sequence[Test]) -> bool:
    """Whatever a run puts in a field, it is one value."""
    known = [t for t in tests if isinstance(t.field, str) and not isinstance(t.value, VARYING)]
    wanted = {test.field: test.value for test in known if not test.negated}
    return any((t.value == wanted[t.field]) == t.negated for t in known if t.field in wanted)


class Pool:
    """The sources of one fact type."""

    def __init__(self, sources: list[Source], allowance: Allowance) -> None:
        self.sources = sources
        self._allowance = allowance
        self._feeds: dict[tuple[tuple[Test, ...], str | None], Feed] = {}
        self._directories: dict[Value, Directory[Source]] = {}
        allowance.earn(len(sources))

    def feed(self, tests: tuple[Test, ...] = (), field: str | None = None) -> Feed:
        """The sources that can pass the tests, and that have `field`."""
        if (feed := self._feeds.get((tests, field))) is None:
            feed = self._having(field, self.feed(tests)) if field else self._passing(tests)
            self._feeds[tests, field] = feed
        return feed

    def _passing(self, tests: tuple[Test, ...]) -> Feed:
        if not tests:
            return Feed(self.sources, self.sources)
        if _contradict(tests):
            return Feed((), ())
        candidates, complete = self._candidates(tests)
        if not self._allowance.spend(len(candidates) * len(tests)):
            return Feed((), (), complete=False)
        verdicts = [(source, passes(tests, source.fields)) for source in candidates]
        certain = [source for source, verdict in verdicts if verdict is Truth.SURELY]
        return Feed([source for source, verdict in verdicts if verdict], certain, complete)

    def _having(self, field: str, feed: Feed) -> Feed:
        if not self._allowance.spend(len(feed.sources)):
            return Feed((), (), complete=False)
        sources = [source for source in feed.sources if field in source.fields]
        if len(sources) == len(feed.sources):
            return feed
        return Feed(sources, [s for s in feed.certain if field in s.fields], feed.complete)

    def _candidates(self, tests: tuple[Test, ...]) -> tuple[list[Source], bool]:
        """Where each of many knots picks out one of many lanes, each looks at its own alone."""
        for field, negated, value in tests if len(self.sources) > 1 else ():
            if negated or not isinstance(field, str) or isinstance(value, VARYING):
                continue
            if field not in self._directories:
                if not self._allowance.spend(len(self.sources)):
                    break
                having = ((s.fields[field], s) for s in self.sources if field in s.fields)
                self._directories[field] = Directory(having, self._allowance)
            return self._directories[field].find(value)
        return self.sources, True
