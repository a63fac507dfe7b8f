"""`bond`: which row of the table its operands choose, and what is stored as a result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sitegen.diagnostics import quote
from sitegen.errors import Refusal
from sitegen.formulas.library import Library
from sitegen.formulas.proto import Proto
from sitegen.molecules import bonding, verbs
from sitegen.molecules.molecule import Molecule
from sitegen.molecules.pouring import pour, variable_names
from sitegen.molecules.storage.store import Phase, Store
from sitegen.molecules.supplies import runnable, sound, stocked
from sitegen.molecules.verbs import Live

Operand = Proto | str
"""A formula, or the id of a molecule."""


class Modifier(NamedTuple):
    """An aspect or an expansion, and the pattern of the steps to apply it to."""

    formula: Proto
    target: str | None


@dataclass(frozen=True)
class Bond:
    store: Store
    library: Library
    given: Mapping[str, str]
    aspects: Sequence[Proto] = ()
    phase: Phase | None = None
    """What `--pour` or `--wisp` forces."""
    parallel: bool = False
    target: str | None = None

    def of(self, operands: Sequence[Operand]) -> tuple[Proto | Live, str]:
        """One operand or two, bonded, and a sentence about it. A proto is not stored yet."""
        ids = [each for each in operands if isinstance(each, str)]
        protos = [sound(each, self.library) for each in operands if isinstance(each, Proto)]
        workflows = [each for each in protos if each.is_runnable]
        modifiers = [Modifier(each, self.target) for each in protos if not each.is_runnable]
        modifiers += self._aspects(None if modifiers else self.target)
        self._check(len(ids) + len(workflows), modifiers)
        if not ids:
            return self._of_formulas(workflows, modifiers)
        if expansion := next((each for each, _ in modifiers if each.type == "expansion"), None):
            message = f"the expansion {quote(expansion.name)} applies to a formula, not a molecule"
            raise Refusal(message, "bond it to the formula, with '--pour' or '--wisp'")
        with self.store.locked():
            running = [verbs.live(self.store, self.store.load(each)) for each in ids]
            if workflows:
                guest_first = isinstance(operands[0], Proto)
                return self._attach(running[0], workflows[0], modifiers, guest_first=guest_first)
            return self._of_molecules(running, modifiers)

    def _aspects(self, target: str | None) -> list[Modifier]:
        for each in self.aspects:
            if sound(each, self.library).type != "aspect":
                raise Refusal(f"{quote(each.name)} is not an aspect")
        return [Modifier(each, target) for each in self.aspects]

    def _check(self, hosts: int, modifiers: Sequence[Modifier]) -> None:
        if not hosts:
            runnable(modifiers[0].formula, self.library)
        if self.target is not None and not modifiers:
            raise Refusal("'--target' needs an aspect or an expansion to apply")

    def _of_formulas(
        self, workflows: Sequence[Proto], modifiers: Sequence[Modifier]
    ) -> tuple[Proto | Live, str]:
        proto = workflows[0]
        if workflows[1:]:
            proto = bonding.compound(proto, workflows[1], parallel=self.parallel)
        for modifier, target in modifiers:
            proto = bonding.transformed(proto, modifier, self.library, target)
        if self.phase:
            made = verbs.create(self.store, self._poured(proto, self.given), self.phase)
            return made, f"Created the {made.phase} {made.id}"
        if self.given:
            raise Refusal("'--var' is for pouring", "add '--pour' or '--wisp'")
        name = "-".join([proto.name, *(each.name for each, _ in modifiers)])
        return replace(proto, name=name), f"Bonded the proto {name}"

    def _attach(
        self, host: Live, proto: Proto, aspects: Sequence[Modifier], *, guest_first: bool
    ) -> tuple[Live, str]:
        if self.phase and self.phase != host.phase:
            for aspect, target in aspects:
                proto = bonding.transformed(proto, aspect, self.library, target)
            guest = replace(self._poured(proto, self.given), references=(host.id,))
            made = verbs.keep(self.store, self.store.new_id(proto.name), self.phase, guest)
            return made, f"Created the {made.phase} {made.id}, which refers to {host.id}"
        own = {name: self.given[name] for name in variable_names(proto) if name in self.given}
        guest = self._poured(proto, own if aspects else self.given)
        whole = bonding.attach(
            host.molecule, guest, guest_first=guest_first, parallel=self.parallel
        )
        kept = verbs.keep(self.store, host.id, host.phase, self._advised(whole, aspects))
        return kept, f"Attached {proto.name} to {host.id}"

    def _of_molecules(
        self, running: Sequence[Live], aspects: Sequence[Modifier]
    ) -> tuple[Live, str]:
        """Only the last is changed, so that one file is written."""
        first, last = running[0], running[-1]
        if self.phase and any(each.phase != self.phase for each in running):
            raise Refusal(f"this bond creates nothing, so it cannot force a {self.phase}")
        molecule = self._advised(last.molecule, aspects)
        if first is last:
            said = f"Advised {last.id} with {', '.join(each.name for each, _ in aspects)}"
        elif first.id == last.id:
            raise Refusal(f"{quote(first.id)} cannot be bonded to itself")
        elif self.parallel or first.phase != last.phase:
            molecule = replace(molecule, references=_adding(molecule.references, first.id))
            said = f"Linked {last.id} to {first.id} by reference"
        else:
            self._refuse_a_cycle(first, last)
            molecule = replace(molecule, after=_adding(molecule.after, first.id))
            said = f"Linked {last.id} to follow {first.id}"
        return verbs.keep(self.store, last.id, last.phase, molecule), said

    def _refuse_a_cycle(self, first: Live, last: Live) -> None:
        awaited = list(first.molecule.after)
        for id_ in awaited:
            if id_ == last.id:
                raise Refusal(f"{quote(first.id)} already waits for {quote(last.id)}")
            content = self.store.load(id_).content if self.store.home(id_) else None
            if isinstance(content, Molecule):
                awaited += [each for each in content.after if each not in awaited]

    def _poured(self, proto: Proto, given: Mapping[str, str]) -> Molecule:
        return stocked(pour(runnable(proto, self.library), given), self.library)

    def _advised(self, molecule: Molecule, aspects: Sequence[Modifier]) -> Molecule:
        for aspect, target in aspects:
            molecule = bonding.advised(molecule, aspect, self.library, self.given, target)
        if unknown := self.given.keys() - molecule.variables.keys():
            raise Refusal(f"nothing in this bond has the variable {quote(min(unknown))}")
        return stocked(molecule, self.library) if aspects else molecule


def _adding(ids: Sequence[str], id_: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*ids, id_]))
