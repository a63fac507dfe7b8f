"""Finds the next ready step without looking again at those that are still blocked."""

import heapq
from collections.abc import Callable, Iterator

from sitegen.molecules.holds import Hold, holds
from sitegen.molecules.state import State
from sitegen.molecules.tallies import Signal


class Agenda:
    """A blocked step sleeps until a signal of the hold that stopped it."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._places: dict[str, int] = {}
        self._arms_seen = len(state.arms)
        self._awake: list[tuple[int, str]] = []
        self._queued: set[str] = set()
        self._sleepers: dict[Signal, list[str]] = {}
        self._unread: dict[str, Iterator[Hold]] = {}
        """The rest of each sleeper's holds, so that a step with many needs reads each once."""
        for step in state.steps:
            self._wake(step)

    def next(self, is_liftable: Callable[[str, Hold], bool]) -> tuple[str, Hold | None] | None:
        """The first step that is ready, or that has come to a hold which the caller can lift."""
        self._collect_signals()
        while self._awake:
            _, step = heapq.heappop(self._awake)
            self._queued.remove(step)
            if self._state.is_complete(step):
                continue
            hold = self._next_hold(step)
            if hold is None or is_liftable(step, hold):
                return step, hold
            for signal in hold.signals:
                self._sleepers.setdefault(signal, []).append(step)
        return None

    def _next_hold(self, step: str) -> Hold | None:
        hold = next(self._unread.get(step, iter(())), None)
        # What had lifted may have come back, and a gate is opened only when its turn has come.
        if hold is None or hold.kind == "gate":
            self._unread[step] = holds(self._state.steps[step], self._state)
            hold = next(self._unread[step], None)
        return hold

    def _collect_signals(self) -> None:
        state = self._state
        for arm in state.arms[self._arms_seen :]:
            for step in arm.steps:
                self._wake(step)
        self._arms_seen = len(state.arms)
        for signal in state.ledger.signals:
            if isinstance(signal, str):
                self._wake(signal)
            for step in self._sleepers.pop(signal, ()):
                self._wake(step)
        state.ledger.signals.clear()

    def _wake(self, step: str) -> None:
        if step not in self._queued:
            self._queued.add(step)
            place = self._places.setdefault(step, len(self._places))
            heapq.heappush(self._awake, (place, step))
