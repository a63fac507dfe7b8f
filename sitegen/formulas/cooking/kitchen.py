"""What the rules of one cook share."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from sitegen.diagnostics import Vocabulary, listed, quote
from sitegen.formulas.cooking.bench import Bench, Node
from sitegen.formulas.cooking.journal import Event
from sitegen.formulas.findings import Findings
from sitegen.formulas.proto import Origin, Variable
from sitegen.formulas.recipes import Links, Recipe
from sitegen.formulas.source import Expand, Named, Unroll

_JOINT = re.compile(r"[.-]")
_LONGEST_ID = 1_000
_MOST_COMPARED = 2_000


@dataclass
class Kitchen:
    findings: Findings
    links: Links
    find_formula: Callable[[str, str], str | None]
    """The file that a name means when another file uses it."""
    lineage: Sequence[str]
    """The names of the formula and its ancestors, by which a pattern may start."""
    vars: dict[str, Variable]
    max_depth: int
    bench: Bench = field(default_factory=Bench)
    pending: deque[Unroll | Expand] = field(default_factory=deque)
    """The `loop` and `expand` of steps that rules have made."""
    copies: dict[str, list[str]] = field(default_factory=dict)
    """For an advice step's bare name, each step that was made from it."""
    journal: list[Event] = field(default_factory=list)
    is_whole: bool = True
    """False if a host, parent or aspect is missing, in which any step or variable may be."""
    is_missing_variables: bool = False
    """A template is missing, which may have declared any variable."""
    _lost: set[str] = field(default_factory=set)
    _lost_within: set[str] = field(default_factory=set)
    _hints_left: int = 20

    def adopt(self, recipe: Recipe) -> None:
        """An expansion's or aspect's variables join those of its host."""
        for name, variable in recipe.vars.items():
            self.vars.setdefault(name, variable)

    def lose(self, ids: Iterable[str]) -> None:
        """These steps, and any named after them, may be missing through a mistake reported."""
        self._lost.update(ids)

    def lose_within(self, *ids: str) -> None:
        """These steps were not replaced, through a mistake reported, so their parts are missing."""
        self._lost_within.update(ids)

    def is_excused(self, name: str) -> bool:
        if not self.is_whole:
            return True
        joints = [joint.start() for joint in _JOINT.finditer(name[:_LONGEST_ID])]
        heads, tails = [name[:at] for at in joints], [name[at + 1 :] for at in joints]
        is_lost = not self._lost.isdisjoint([name, *heads, *tails])
        return is_lost or not self._lost_within.isdisjoint(heads)

    def find(self, named: Named) -> Node | None:
        """The step as it stands now, or None after reporting that there is none."""
        node = self.bench.nodes.get(named.name)
        if node is None:
            self.unknown_step(*named)
        return node

    def unknown_step(self, name: str, origin: Origin) -> None:
        if name in self.bench.made:
            message = f"the step {quote(name)} has been replaced by then"
            self.findings.error("unknown-step", message, origin, self.hint(name))
        elif not self.is_excused(name):
            message = f"no step is named {quote(name)}"
            self.findings.error("unknown-step", message, origin, self.hint(name))

    def hint(self, name: str) -> str | None:
        """Only the first few mistakes get one, since each looks at every step."""
        self._hints_left -= 1
        if self._hints_left < 0:
            return None
        if name in self.bench.made:
            return f"it became {listed(self.bench.members(name, deep=False), 'and')}"
        return Vocabulary(islice(self.bench.nodes, _MOST_COMPARED)).did_you_mean(name)
