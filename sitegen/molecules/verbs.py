"""What `sitegen mol` does to stored molecules. Each verb reads and writes under the lock."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sitegen.diagnostics import listed, quote
from sitegen.documents import Boundary, Unreadable
from sitegen.errors import Refusal
from sitegen.molecules.events import Event
from sitegen.molecules.molecule import Digest, Molecule
from sitegen.molecules.run import Run
from sitegen.molecules.storage.store import Phase, Store, Stored, Unopenable
from sitegen.molecules.world import World


class Live(NamedTuple):
    """A stored molecule that has not been squashed."""

    id: str
    phase: Phase
    run: Run

    @property
    def molecule(self) -> Molecule:
        return self.run.molecule()


def surroundings(store: Store) -> World:
    """The real environment, the working directory, and the other molecules."""
    here = Boundary(os.path.realpath("."), "working directory")

    def why_missing(path: str) -> str | None:
        try:
            return None if os.path.exists(here.resolve(path)) else "there is no such file"
        except Unreadable as cause:
            return str(cause)

    @cache
    def is_running(id_: str) -> bool:
        content = store.load(id_).content if store.home(id_) else None
        return isinstance(content, Molecule) and not Run(content, world).is_finished()

    world = World(os.environ, why_missing, is_running, env_is_secret=True)
    return world


def live(store: Store, stored: Stored) -> Live:
    if isinstance(stored.content, Digest):
        hint = f"'sitegen mol show {stored.id}' prints its digest"
        raise Refusal(f"{quote(stored.id)} has been squashed", hint)
    return Live(stored.id, stored.phase, Run(stored.content, surroundings(store)))


def keep(store: Store, id_: str, phase: Phase, molecule: Molecule) -> Live:
    """The caller holds the lock."""
    kept = live(store, stored := Stored(id_, phase, molecule))
    store.save(stored)
    return kept


def create(store: Store, molecule: Molecule, phase: Phase) -> Live:
    with store.locked():
        return keep(store, store.new_id(molecule.proto.name), phase, molecule)


def move(store: Store, id_: str, make: Callable[[Run], list[Event]]) -> tuple[Live, list[Event]]:
    store.find(id_)  # A mistyped id, or the wrong folder, leaves no lock file behind.
    with store.locked():
        found = live(store, store.load(id_))
        events = make(found.run)
        store.save(Stored(id_, found.phase, found.molecule))
    return found, events


def squash(store: Store, id_: str, *, force: bool) -> Stored:
    store.find(id_)
    with store.locked():
        found = live(store, store.load(id_))
        if not force:
            _spare_its_waiters(store, found)
        digest = found.run.digest()
        store.save(Stored(id_, found.phase, digest))
        store.move(id_, "digest")
    return Stored(id_, "digest", digest)


def burn(store: Store, id_: str, *, force: bool) -> Phase:
    store.find(id_)
    with store.locked():
        stored = store.load(id_)
        if not force:
            if stored.phase != "wisp":
                message = f"{quote(id_)} is a {stored.phase}, which is meant to be kept"
                raise Refusal(message, "'--force' discards it all the same")
            _spare_its_waiters(store, live(store, stored))
        store.remove(id_)
    return stored.phase


def _spare_its_waiters(store: Store, found: Live) -> None:
    if found.run.is_finished():
        return
    waiters = []
    for id_ in store.ids():
        with suppress(Unopenable):  # It cannot run either, so it waits for nothing.
            content = store.load(id_).content
            waiters += [id_] if isinstance(content, Molecule) and found.id in content.after else []
    if waiters:
        message = f"{quote(found.id)} has not finished, and holds back {listed(waiters, 'and')}"
        raise Refusal(message, "'--force' goes ahead, and ends the wait")
