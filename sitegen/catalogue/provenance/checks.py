"""The claims that a sidecar makes, each put to the test. Promotion makes the same checks."""

from typing import NamedTuple

from sitegen.catalogue.listing import DRAFTS
from sitegen.catalogue.provenance.comparison import seed_changes
from sitegen.catalogue.provenance.model import Change, Check
from sitegen.catalogue.provenance.runs import DamagedRecord, Metadata, Run
from sitegen.catalogue.provenance.sidecar import Sidecar, digest_of, moment_of
from sitegen.diagnostics import KeyPath, quote
from sitegen.pipelines.pipeline import Pipeline

_CLAIMS = {
    "source": "It was promoted from a draft",
    "metadata": "The run is on record",
    "settled": "The run settled",
    "ref": "It was a run of that draft",
    "id": "It was a run of a pipeline with this id",
    "order": "It finished no later than the promotion",
    "records": "The log opens with exactly these knots and descriptors",
    "digest": "The records and inputs are unchanged since the promotion",
}
_LONGEST_VALUE = 60


class Findings(NamedTuple):
    checks: dict[str, Check]
    metadata: Metadata | None

    @property
    def failures(self) -> list[Check]:
        """Without the digest's when the log tells of the same edit, and says where it is."""
        failed = {name: check for name, check in self.checks.items() if check.result == "failed"}
        return [
            check for name, check in failed.items() if name != "digest" or "records" not in failed
        ]

    def passed(self, name: str) -> bool:
        return self.checks[name].result == "passed"


def make_checks(pipeline: Pipeline, sidecar: Sidecar, run: Run) -> Findings:
    try:
        metadata = run.read_metadata()
        about_run = _check_metadata(metadata, pipeline, sidecar)
    except DamagedRecord as damage:
        metadata, about_run = None, [_check("metadata", str(damage))]
    made = [
        _check_source(sidecar),
        *about_run,
        _check_log(pipeline, run),
        _check_digest(pipeline, sidecar),
    ]
    by_name = {check.name: check for check in made}
    checks = {name: by_name.get(name) or _skipped(name, "there is no metadata") for name in _CLAIMS}
    return Findings(checks, metadata)


def _check(name: str, failure: str | None, path: KeyPath = ()) -> Check:
    return Check(name, _CLAIMS[name], "failed" if failure else "passed", failure, path)


def _unless(holds: bool, name: str, failure: str, path: KeyPath = ()) -> Check:
    return _check(name, None if holds else failure, path)


def _skipped(name: str, reason: str) -> Check:
    return Check(name, _CLAIMS[name], "skipped", reason)


def _check_source(sidecar: Sidecar) -> Check:
    folder, *names = sidecar.promoted_from.split("/")
    is_draft = folder == DRAFTS and bool(names) and all(n and n[0] != "." for n in names)
    return _unless(
        is_draft, "source", f"'promotedFrom' is {quote(sidecar.promoted_from)}, which is no draft"
    )


def _check_metadata(run: Metadata | None, pipeline: Pipeline, sidecar: Sidecar) -> list[Check]:
    if run is None:
        return []
    name = f"run {quote(sidecar.source_run)}"
    other = f"{name} is of another pipeline"
    checks = [
        _unless(
            run.id == sidecar.source_run, "metadata", f"the metadata of {name} has another 'id'"
        ),
        _unless(
            run.status == "settled",
            "settled",
            f"{name} has not settled: its status is '{run.status}'",
        ),
        _unless(
            run.pipeline_ref == sidecar.promoted_from,
            "ref",
            f"{other}: its 'pipelineRef' is not {quote(sidecar.promoted_from)}",
        ),
        _unless(
            run.pipeline_id == pipeline.id,
            "id",
            f"{other}: its 'pipelineId' is not {quote(pipeline.id)}",
            ("pipeline",),
        )
        if pipeline.id
        else _skipped("id", "the template has no valid id"),
    ]
    if run.finished_at:
        in_order = moment_of(run.finished_at) <= moment_of(sidecar.promoted_at)
        times = f"'finishedAt' is {run.finished_at}, and 'promotedAt' {sidecar.promoted_at}"
        return [
            *checks,
            _unless(in_order, "order", f"{name} finished after the promotion: {times}"),
        ]
    if run.status == "settled":
        return [*checks, _check("order", f"{name} has no 'finishedAt'")]
    return [*checks, _skipped("order", "the run has not finished")]


def _check_log(pipeline: Pipeline, run: Run) -> Check:
    try:
        opening = run.read_opening(pipeline.seeds)
    except DamagedRecord as damage:
        return _check("records", str(damage))
    if opening is None:
        return _skipped("records", "there is no log")
    if pipeline.errors:
        return _check("records", "it has errors, so it cannot be what ran", ("pipeline",))
    if pipeline.seeds and not opening:
        return _check("records", f"the log of run {quote(run.id)} does not open with any records")
    change = next(seed_changes(opening, pipeline.seeds), None)
    if change is None:
        return _check("records", None)
    return _check("records", _told(change), change.path or ("pipeline",))


def _told(change: Change) -> str:
    if not change.field:
        what = "is not among the records that ran" if change.after else "ran, but is gone"
        return f"{change.subject} {what}"
    before, after = (_brief(side) for side in (change.before, change.after))
    return f"{change.subject} has changed since the run: {change.field} was {before} and is {after}"


def _brief(value: str | None) -> str:
    if value is None:
        return "absent"
    return value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}..."


def _check_digest(pipeline: Pipeline, sidecar: Sidecar) -> Check:
    if sidecar.digest is None:
        return _skipped("digest", "the sidecar has no digest")
    failure = "its records or inputs have changed since the promotion: the 'digest' differs"
    return _unless(sidecar.digest == digest_of(pipeline), "digest", failure)
