"""Which steps go round with an `until` loop."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sitegen.errors import Refusal
from sitegen.formulas.ordering import Moment, Start, in_order, waits
from sitegen.formulas.proto import Loop, Step
from sitegen.graphs.algorithms import reachable

CARRY_ON, ESCALATE = "continue", "escalate"
"""The values of `on-max` that do anything but stop."""
SPANNED = 1_000_000
"""Loops may overlap, so this is not bounded by the number of steps."""


@dataclass(frozen=True, slots=True, eq=False)
class Circuit:
    """A loop's body, with its children and whatever lies between two of its steps."""

    loop: Loop
    steps: Mapping[str, None]

    @property
    def name(self) -> str:
        return self.loop.body[0]


def circuits(steps: Sequence[Step]) -> Iterator[Circuit]:
    loops = {step.loop.body[0]: step.loop for step in steps if step.loop}
    if not loops:
        return
    earlier = waits(steps)
    rank = {moment: place for place, moment in enumerate(in_order(earlier))}
    later: dict[Moment, list[Moment]] = {moment: [] for moment in earlier}
    for moment, awaited in earlier.items():
        for each in awaited:
            later[each].append(moment)
    spanned = 0
    for loop in loops.values():
        ends: list[Moment] = [*loop.body, *(Start(s) for s in loop.body if Start(s) in rank)]
        within = _earlier_within(ends, later, rank)
        if (spanned := spanned + len(within)) > SPANNED:
            raise Refusal(f"the molecule's loops span more than {SPANNED:,} steps in all")
        between = reachable(within, ends)
        inside = sorted((each for each in between if isinstance(each, str)), key=rank.__getitem__)
        yield Circuit(loop, dict.fromkeys(inside))


def _earlier_within(
    ends: list[Moment], later: Mapping[Moment, list[Moment]], rank: Mapping[Moment, int]
) -> dict[Moment, list[Moment]]:
    """The waits among all that follows one of `ends`, looking no further than the last of them."""
    last = max(rank[each] for each in ends)
    earlier: dict[Moment, list[Moment]] = {each: [] for each in ends}
    found = list(earlier)
    for moment in found:
        for follower in later[moment]:
            if rank[follower] <= last:
                if follower not in earlier:
                    found.append(follower)
                earlier.setdefault(follower, []).append(moment)
    return earlier
