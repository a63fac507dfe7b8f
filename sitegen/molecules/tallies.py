"""Counts that are kept up to date, so that no question about many steps is answered twice."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

Signal = Hashable
"""Names a change that a blocked step may be waiting for: a step's id, or a tally's turn."""


class Tally:
    """Which of its members pass a test."""

    def __init__(self, test: Callable[[Any], bool], ledger: "Ledger") -> None:
        self.passing: dict[Any, None] = {}
        self.failing: dict[Any, None] = {}
        self._test = test
        self._ledger = ledger

    def __len__(self) -> int:
        return len(self.passing) + len(self.failing)

    def reaches(self, count: int) -> Signal:
        """Sent when this many members come to pass."""
        return self, count

    @property
    def turns(self) -> Signal:
        """Sent when it starts or ceases to be so that all members pass."""
        return self

    def admit(self, members: Iterable[Hashable]) -> None:
        for member in members:
            if member not in self.passing and member not in self.failing:
                self._ledger.readers.setdefault(member, []).append(self)
                self.retest(member)

    def retest(self, member: Hashable) -> None:
        sides = self.passing, self.failing
        joined, left = sides if self._test(member) else reversed(sides)
        if member in joined:
            return
        all_passed = not self.failing
        joined[member] = left.pop(member, None)
        self._ledger.signals.append(self.reaches(len(self.passing)))
        if all_passed != (not self.failing):
            self._ledger.signals.append(self.turns)


class Ledger:
    """The tallies of one run, and the signals that nobody has collected yet."""

    def __init__(self) -> None:
        self.readers: dict[Hashable, list[Tally]] = {}
        self.signals: list[Signal] = []
        self._tallies: dict[Hashable, Tally] = {}

    def tally(
        self, key: Hashable, test: Callable[[Any], bool], fill: Callable[[Tally], object]
    ) -> Tally:
        """The tally known as `key`. The first time, `fill` admits its members."""
        if key not in self._tallies:
            self._tallies[key] = Tally(test, self)
            fill(self._tallies[key])
        return self._tallies[key]

    def touch(self, member: Hashable) -> None:
        """Say that a member has changed."""
        self.signals.append(member)
        for tally in self.readers.get(member, ()):
            tally.retest(member)
