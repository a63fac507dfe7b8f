"""The graph while it is being cooked. Each change costs only the steps and needs it touches."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from sitegen.formulas import limits
from sitegen.formulas.conditions import Condition
from sitegen.formulas.cooking.id_index import IdIndex
from sitegen.formulas.proto import Gate, Loop, Origin, Step
from sitegen.formulas.source import WrittenStep

_RANK_GAP = 2**120
"""Room between neighbours' ranks, which a step put between them shares out."""


class Need(NamedTuple):
    origin: Origin
    when: tuple[Condition, ...] = ()
    """It counts while any of these is true. With none, it always does."""


@dataclass(slots=True, eq=False)
class Node:
    """A step whose wiring can still change. Nodes form a ring, in step order."""

    step: Step
    written: WrittenStep | None = None
    text: int = 0
    """Its share of the limit on text."""
    gates: list[Gate] = field(default_factory=list)
    loop: Loop | None = None
    needs: dict[str, Need] = field(default_factory=dict)
    dependents: dict[str, None] = field(default_factory=dict)
    rank: int = 0
    """It grows along the ring, unless steps have been put where there was no room left."""
    previous: "Node" = field(init=False, repr=False)
    next: "Node" = field(init=False, repr=False)

    @property
    def id(self) -> str:
        return self.step.id

    def at(self, key: str) -> Origin:
        return self.written.at(key) if self.written else self.step.origin


class Bench:
    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.index = IdIndex()
        self.gates: list[Gate] = []
        self.children: dict[str, dict[str, None]] = {}
        self.made: dict[str, list[str]] = {}
        """For a step that was expanded or unrolled, the outermost steps that replaced it."""
        self._exits: dict[str, Sequence[str]] = {}
        self._needs = self._text = 0
        self._is_ranked = True
        self._ends = Node(Step("", "", "", Origin("", 0)))
        self._ends.previous = self._ends.next = self._ends

    def __iter__(self) -> Iterator[Node]:
        node = self._ends.next
        while node is not self._ends:
            yield node
            node = node.next

    @property
    def size(self) -> int:
        return len(self.nodes) + self._needs

    def in_order(self, ids: Collection[str]) -> list[Node]:
        if len(ids) > 1 and not self._is_ranked:
            for place, node in enumerate(self, 1):
                node.rank = place * _RANK_GAP
            self._is_ranked = True
        return sorted(map(self.nodes.__getitem__, ids), key=attrgetter("rank"))

    def expect(self, *, steps: int = 0, needs: int = 0, text: int = 0) -> None:
        """Raises `LimitExceeded` if there is no room for this much more."""
        limits.require(len(self.nodes) + steps, limits.STEPS, "steps")
        limits.require(self._needs + needs, limits.NEEDS, "needs")
        limits.require(self._text + text, limits.TEXT, "characters of text")

    def spend_text(self, length: int) -> None:
        self._text += length
        if self._text > limits.TEXT:
            self.expect()

    def add(self, nodes: Sequence[Node], before: Node | None = None) -> None:
        """By default, at the end."""
        following = before or self._ends
        room = following.rank - following.previous.rank
        gap = _RANK_GAP if following is self._ends else room // (len(nodes) + 1)
        self._is_ranked &= gap > 0
        for node in nodes:
            node.rank = following.previous.rank + gap
            node.previous, node.next = following.previous, following
            node.previous.next = following.previous = node
            self.nodes[node.step.id] = node
            self.index.add(node.step.id)
            if node.step.parent is not None:
                self.children.setdefault(node.step.parent, {})[node.step.id] = None

    def remove(self, node: Node, made: Sequence[str], exits: Sequence[str]) -> None:
        """Take out a step that has no needs or dependents left, noting what stands for it."""
        node.previous.next, node.next.previous = node.next, node.previous
        del self.nodes[node.id]
        if node.step.parent is not None:
            del self.children[node.step.parent][node.id]
        self.made.setdefault(node.id, []).extend(made)
        self._exits[node.id] = exits

    def link(self, node: Node, needed: str, need: Need) -> None:
        earlier = node.needs.get(needed)
        if earlier is None:
            self._needs += 1
            node.needs[needed] = need
            self.nodes[needed].dependents[node.step.id] = None
        elif earlier.when:
            node.needs[needed] = need._replace(when=need.when and earlier.when + need.when)

    def unlink(self, node: Node, needed: str) -> Need:
        self._needs -= 1
        del self.nodes[needed].dependents[node.step.id]
        return node.needs.pop(needed)

    def take_needs(self, node: Node) -> dict[str, Need]:
        return {needed: self.unlink(node, needed) for needed in list(node.needs)}

    def take_dependents(self, node: Node) -> dict[str, Need]:
        return {id_: self.unlink(self.nodes[id_], node.step.id) for id_ in list(node.dependents)}

    def knows(self, id_: str) -> bool:
        return id_ in self.nodes or id_ in self.made

    def standing_for(self, id_: str) -> list[str]:
        """The step itself or, once it has been replaced, its exits."""
        return [id_] if id_ in self.nodes else self._present([id_], self._exits)

    def nested_in(self, id_: str) -> list[str]:
        """A step's children and theirs, each after its parent."""
        found = list(self.children.get(id_, ()))
        for child in found:
            found += self.children.get(child, ())
        return found

    def members(self, id_: str, *, deep: bool) -> list[str]:
        """The steps nested in one, and those that it was expanded into."""
        found = dict.fromkeys(self._members(id_))
        pending = list(found) if deep else []
        while pending:
            fresh = [each for each in self._members(pending.pop()) if each not in found]
            found |= dict.fromkeys(fresh)
            pending += fresh
        found.pop(id_, None)
        return list(found)

    def _members(self, id_: str) -> list[str]:
        return [*self.children.get(id_, ()), *self._present(self.made.get(id_, []), self.made)]

    def _present(self, ids: Sequence[str], successors: Mapping[str, Sequence[str]]) -> list[str]:
        """These steps, with each that is gone replaced by its successors."""
        found, seen, pending = [], set(), list(reversed(ids))
        while pending:
            if (id_ := pending.pop()) not in seen:
                seen.add(id_)
                if id_ in self.nodes:
                    found.append(id_)
                else:
                    pending += reversed(successors.get(id_, ()))
        return found
