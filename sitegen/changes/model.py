"""What a comparison finds. It is plain data, small enough to cross between processes."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sitegen.catalogue.listing import Kind
from sitegen.documents.values import ABSENT


class Change(NamedTuple):
    code: str
    """What sort of change it is, such as `input-removed`."""
    message: str
    breaking: bool = False
    values: dict[str, Any] | None = None
    """`before` and `after`, for a change to a value. A side that lacks the value is left out."""

    def between(self, before: Any, after: Any) -> "Change":
        sides = {"before": before, "after": after}
        return self._replace(values={k: v for k, v in sides.items() if v is not ABSENT})

    def as_json(self) -> dict[str, Any]:
        shown = {"code": self.code, "breaking": self.breaking, "message": self.message}
        return shown | (self.values or {})


def breaking(code: str, message: str) -> Change:
    return Change(code, message, breaking=True)


class EntryChanges(NamedTuple):
    ref: str
    kind: Kind
    id: str | None
    file: str
    status: Literal["added", "removed", "changed"]
    changes: Sequence[Change]
    """The breaking ones first."""

    @property
    def breaking(self) -> bool:
        return any(change.breaking for change in self.changes)


class Comparison(NamedTuple):
    root: str
    """The later catalogue's real path, from which entries name their files."""
    base: str
    """As the user named it."""
    catalogue: Sequence[Change]
    """To the catalogue as a whole, such as its settings."""
    entries: Sequence[EntryChanges]
    """Those that differ, the ones with breaking changes first."""
    fail_on: str | None = None

    @property
    def summary(self) -> dict[str, int]:
        """The entries of each status, and the changes that are breaking."""
        counts = {
            status: sum(entry.status == status for entry in self.entries)
            for status in ("added", "changed", "removed")
        }
        changes = (change for entry in self.entries for change in entry.changes)
        return {**counts, "breaking": sum(change.breaking for change in changes)}

    @property
    def failed(self) -> bool:
        return self.fail_on == "breaking" and any(entry.breaking for entry in self.entries)
