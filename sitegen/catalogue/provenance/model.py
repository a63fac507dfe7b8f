"""What verification finds. Nothing here is private to a run, so all of it may be published."""

from enum import StrEnum
from typing import Any, Literal, NamedTuple

from sitegen.diagnostics import KeyPath


class Status(StrEnum):
    """Declared worst first."""

    MISSING = "missing"
    CONTRADICTED = "contradicted"
    UNVERIFIED = "unverified"
    ATTESTED = "attested"
    VERIFIED = "verified"

    @property
    def rank(self) -> int:
        return list(Status).index(self)


class Check(NamedTuple):
    name: str
    claim: str
    result: Literal["passed", "failed", "skipped"]
    detail: str | None = None
    """Why it failed or could not be made."""
    path: KeyPath = ()
    """The place to blame in the template's pipeline; without one, the sidecar is to blame."""


class RunSummary(NamedTuple):
    id: str
    status: str
    started_at: str | None
    finished_at: str | None
    tuples: int | None
    failures: int | None
    unanswered: int | None

    def as_json(self) -> dict[str, Any]:
        keys = ("id", "status", "startedAt", "finishedAt", "tuples", "failures", "unanswered")
        return {key: value for key, value in zip(keys, self, strict=True) if value is not None}


class Change(NamedTuple):
    """One difference between two versions of a pipeline. A side that lacks the thing is None."""

    subject: str
    """Such as `knot 'intake'`."""
    field: str
    """Empty for the subject as a whole."""
    before: str | None
    after: str | None
    path: KeyPath = ()
    """Where it stands in the later version's document."""


class Provenance(NamedTuple):
    status: Status
    promoted_from: str | None = None
    source_run: str | None = None
    promoted_at: str | None = None
    digest: str | None = None
    run: RunSummary | None = None
    checks: tuple[Check, ...] = ()
    draft: Literal["same", "changed", "broken", "gone"] | None = None
    draft_changes: tuple[Change, ...] = ()
    """From the template to today's draft."""

    def as_json(self) -> dict[str, Any]:
        shown = {
            "status": self.status.value,
            "promotedFrom": self.promoted_from,
            "sourceRun": self.source_run,
            "promotedAt": self.promoted_at,
            "digest": self.digest,
            "run": self.run and self.run.as_json(),
            "checks": {check.name: check.result for check in self.checks},
            "draft": self.draft,
        }
        return {key: value for key, value in shown.items() if value}
