"""The folders of mols and wisps. A file is replaced whole or not at all."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from sitegen.diagnostics import Vocabulary, quote
from sitegen.documents import Unreadable
from sitegen.documents.files import open_regular
from sitegen.errors import Refusal, SitegenError
from sitegen.molecules.molecule import Digest, Molecule
from sitegen.molecules.storage import format as file_format
from sitegen.molecules.storage.records import Damaged

Phase = Literal["mol", "wisp", "digest"]

FOLDER = ".sitegen"
FILE_BYTES = 256 * 2**20
LOCK_SECONDS = 60

_HOMES: tuple[Phase, ...] = ("mol", "wisp", "digest")
_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,99}")
_LONGEST_STEM = 40


class Unopenable(SitegenError):
    """A file is damaged or too new, and has been left as it is."""


class Stored(NamedTuple):
    id: str
    home: Phase
    """The folder that it is in. A killed `squash` may leave a digest where its molecule was."""
    content: Molecule | Digest

    @property
    def phase(self) -> Phase:
        return "digest" if isinstance(self.content, Digest) else self.home


def slug(name: str) -> str:
    """A formula's name as part of a file's."""
    return "-".join(re.findall("[a-z0-9]+", name.lower()))[:_LONGEST_STEM] or "formula"


class Store:
    def __init__(self, folder: str = FOLDER) -> None:
        self._folder = folder

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading to writing. A reader needs no lock."""
        from filelock import FileLock, Timeout

        os.makedirs(self._folder, exist_ok=True)
        try:
            with FileLock(os.path.join(self._folder, "molecules.lock"), timeout=LOCK_SECONDS):
                yield
        except Timeout:
            message = f"another sitegen has kept the molecules locked for {LOCK_SECONDS} seconds"
            raise SitegenError(message) from None

    def path(self, id_: str, home: Phase) -> str:
        return os.path.join(self._folder, f"{home}s", f"{id_}.json")

    def ids(self) -> dict[str, Phase]:
        found: dict[str, Phase] = {}
        for home in _HOMES:
            with suppress(FileNotFoundError):
                names = sorted(os.listdir(os.path.dirname(self.path("", home))))
                stems = (name.removesuffix(".json") for name in names if name.endswith(".json"))
                found |= dict.fromkeys(filter(_ID.fullmatch, stems), home)
        return found

    def home(self, id_: str) -> Phase | None:
        homes = _HOMES if _ID.fullmatch(id_) else ()
        return next((home for home in homes if os.path.lexists(self.path(id_, home))), None)

    def find(self, id_: str) -> Phase:
        if home := self.home(id_):
            return home
        hint = Vocabulary(self.ids()).hint(id_) or "start one with 'sitegen mol pour FORMULA'"
        raise SitegenError(f"there is no molecule {quote(id_)} in '{self._folder}'", hint)

    def new_id(self, formula: str) -> str:
        """Random, so that an id in an old script never means a new molecule."""
        while self.home(id_ := f"{slug(formula)}-{os.urandom(3).hex()[:5]}"):
            pass
        return id_

    def load(self, id_: str) -> Stored:
        home = self.find(id_)
        path = self.path(id_, home)
        try:
            with open_regular(path) as file:
                if os.fstat(file.fileno()).st_size > FILE_BYTES:
                    raise Damaged(f"it is larger than {FILE_BYTES // 2**20} MiB")
                return Stored(id_, home, file_format.read(json.loads(file.readall())))
        except file_format.TooNew as cause:
            raise Unopenable(f"cannot open '{path}': {cause}", "upgrade sitegen") from None
        except Unreadable as cause:
            raise Unopenable(f"cannot open '{path}': {cause}") from None
        except (Damaged, ValueError, RecursionError) as cause:
            hint = "restore the file, or delete it"
            raise Unopenable(f"'{path}' is damaged: {cause}", hint) from None

    def save(self, stored: Stored) -> None:
        text = json.dumps(file_format.write(stored.content), separators=(",", ":")) + "\n"
        if len(text) > FILE_BYTES:
            raise Refusal(f"the molecule's file would be larger than {FILE_BYTES // 2**20} MiB")
        path = self.path(stored.id, stored.home)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        staged = f"{path}.new"
        with suppress(FileNotFoundError):
            os.unlink(staged)
        with open(staged, "x", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(staged, path)

    def move(self, id_: str, home: Phase) -> None:
        os.makedirs(os.path.dirname(target := self.path(id_, home)), exist_ok=True)
        os.replace(self.path(id_, self.find(id_)), target)

    def remove(self, id_: str) -> None:
        os.unlink(self.path(id_, self.find(id_)))
