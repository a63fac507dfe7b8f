"""Gives a template its provenance status, and the diagnostics that go with it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import SIDECAR, Kind, Listing
from sitegen.catalogue.pipeline_entries import compile_file
from sitegen.catalogue.provenance.checks import Findings, make_checks
from sitegen.catalogue.provenance.comparison import pipeline_changes
from sitegen.catalogue.provenance.model import Provenance, Status
from sitegen.catalogue.provenance.runs import Run
from sitegen.catalogue.provenance.sidecar import check_sidecar
from sitegen.catalogue.settings import Settings
from sitegen.diagnostics import Diagnostic, Problem, counted, error, quote, warning
from sitegen.documents import Boundary, Document, read_document
from sitegen.pipelines.pipeline import Pipeline

_PROMOTE_HINT = "make templates with 'sitegen promote drafts/NAME --run RUN_ID'"
_EDIT_HINT = "undo the edit; to change a template, edit its draft, run that, and promote it anew"
_RERUN_HINT = "run the draft again, and promote it from a clean run"
_RESTORE_HINT = "restore the run's files as the machine or 'sitegen promote' wrote them"
_HINTS = {"digest": _EDIT_HINT, "metadata": _RESTORE_HINT, "records": _RESTORE_HINT}
_BLAMED_KEYS = {"source": "promotedFrom", "order": "promotedAt", "digest": "digest"}


def with_provenance(
    entry: Entry,
    catalogue: Boundary,
    runs: str | None,
    listings: Mapping[str, Listing],
    settings: Settings,
) -> Entry:
    pipeline, file = entry.pipeline, entry.listing.sidecar
    assert pipeline
    if file is None:
        problem = error("provenance-missing", f"this template has no {SIDECAR}", (), _PROMOTE_HINT)
        return _judged(entry, Provenance(Status.MISSING), [pipeline.document.diagnose(problem)])

    document = read_document(file, "json", file, catalogue)
    entry = replace(entry, sources=(*entry.sources, document))
    problems: list[Problem] = []
    if not (sidecar := check_sidecar(document, problems)):
        malformed = (document.diagnose(_malformed(problem)) for problem in problems)
        return _judged(entry, Provenance(Status.MISSING), list(malformed))

    run = Run(sidecar.source_run, catalogue, runs)
    findings = make_checks(pipeline, sidecar, run)
    provenance = Provenance(
        _status(findings),
        sidecar.promoted_from,
        sidecar.source_run,
        sidecar.promoted_at,
        sidecar.digest,
        findings.metadata.summary(sidecar.source_run) if findings.metadata else None,
        tuple(findings.checks.values()),
    )
    provenance = _with_draft(provenance, pipeline, listings.get(sidecar.promoted_from), catalogue)
    diagnostics = [
        *_contradictions(findings, pipeline.document, document),
        *map(document.diagnose, _shortcomings(provenance, settings, run.hint_if_absent)),
    ]
    return _judged(entry, provenance, diagnostics)


def _judged(entry: Entry, provenance: Provenance, diagnostics: list[Diagnostic]) -> Entry:
    return replace(entry, provenance=provenance, diagnostics=(*entry.diagnostics, *diagnostics))


def _malformed(problem: Problem) -> Problem:
    message = f"{SIDECAR} is malformed: {problem.message}"
    return error("provenance-missing", message, problem.path, problem.hint or _PROMOTE_HINT)


def _status(findings: Findings) -> Status:
    if findings.failures:
        return Status.CONTRADICTED
    if not findings.passed("metadata"):
        return Status.UNVERIFIED
    return Status.VERIFIED if findings.passed("records") else Status.ATTESTED


def _contradictions(
    findings: Findings, pipeline: Document, sidecar: Document
) -> Iterator[Diagnostic]:
    for check in findings.failures:
        path = check.path or (_BLAMED_KEYS.get(check.name, "sourceRun"),)
        hint = _EDIT_HINT if check.path else _HINTS.get(check.name, _PROMOTE_HINT)
        problem = error("provenance-contradicted", str(check.detail), path, hint)
        yield (pipeline if check.path else sidecar).diagnose(problem)


def _shortcomings(provenance: Provenance, settings: Settings, hint: str) -> Iterator[Problem]:
    status, run, path = provenance.status, provenance.run, ("sourceRun",)
    name = f"run {quote(provenance.source_run)}"
    required = settings.require_provenance
    if required and Status.CONTRADICTED.rank < status.rank < Status(required).rank:
        lack = f"{name} has no log" if run else f"there is no record of {name}"
        message = f"the settings require '{required}', but this template is '{status}': {lack}"
        yield error("provenance-insufficient", message, path, hint)
    elif status is Status.UNVERIFIED:
        yield warning("provenance-unverified", f"there is no record of {name}", path, hint)
    if run and run.status == "settled" and (run.failures or run.unanswered):
        counts = [(run.failures, "failure"), (run.unanswered, "unanswered intention")]
        left = " and ".join(counted(number, noun) for number, noun in counts if number)
        yield warning("provenance-unfinished", f"{name} settled with {left}", path, _RERUN_HINT)


def _with_draft(
    provenance: Provenance, template: Pipeline, listing: Listing | None, catalogue: Boundary
) -> Provenance:
    if listing is None or listing.file is None or listing.kind is not Kind.DRAFT:
        return provenance._replace(draft="gone")
    draft = compile_file(listing.file, catalogue)
    if draft.errors or template.errors:
        return provenance._replace(draft="broken")
    changes = tuple(pipeline_changes(template, draft))
    return provenance._replace(draft="changed" if changes else "same", draft_changes=changes)
