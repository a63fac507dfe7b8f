"""Turns a draft that a run has proved into a template, wholly or not at all."""

import json
import os
import posixpath
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.listing import DRAFTS, RUNS, SIDECAR, TEMPLATES, Kind, Listing
from sitegen.catalogue.pipeline_entries import compile_file
from sitegen.catalogue.provenance.checks import Findings, make_checks
from sitegen.catalogue.provenance.runs import Run
from sitegen.catalogue.provenance.sidecar import Sidecar, digest_of, is_run_id
from sitegen.catalogue.provenance.staging import (
    copy_file,
    copy_folder,
    move_into_place,
    staging_folder,
)
from sitegen.diagnostics import counted, quote
from sitegen.documents import Boundary
from sitegen.errors import Refusal
from sitegen.pipelines.pipeline import Pipeline

_TEMPLATE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")


class Promotion(NamedTuple):
    ref: str
    excerpt: list[str]
    """The files written under `runs/`."""
    log_checked: bool
    hidden: list[str]
    """The draft's hidden files and folders, which were not copied."""


def promote(
    catalogue: Catalogue, source: Listing, run_id: str, name: str | None = None
) -> Promotion:
    """Raises `Refusal`, with the catalogue as it was, unless the run proves the draft."""
    draft = _sound_draft(catalogue, source)
    default_name = posixpath.basename(source.ref)
    if name is None:
        name = default_name if source.is_package else posixpath.splitext(default_name)[0]
    ref = _free_ref(catalogue, name)
    if not is_run_id(run_id):
        raise Refusal(f"{quote(run_id)} is no run id: it must be a plain file name")
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    sidecar = Sidecar(
        promotedFrom=source.ref, sourceRun=run_id, promotedAt=now, digest=digest_of(draft)
    )

    run = Run(run_id, catalogue.boundary, catalogue.runs)
    findings = _proof(draft, sidecar, run)
    if not findings.passed("metadata"):
        raise Refusal(f"there is no record of run {quote(run_id)}", run.hint_if_absent)
    # CI will see only the catalogue's own records, so those must agree too.
    _proof(draft, sidecar, run._replace(outside=None))
    excerpt = {
        file: text
        for file, text in _excerpt(run, findings, draft).items()
        if not os.path.lexists(os.path.join(catalogue.root, file))
    }

    with staging_folder(catalogue.boundary) as staging:
        hidden = _copy_draft(source, draft, catalogue.boundary, staging / ref)
        for file, text in {**excerpt, f"{ref}/{SIDECAR}": sidecar.as_text()}.items():
            (staging / file).parent.mkdir(exist_ok=True)
            (staging / file).write_bytes(text.encode())
        # The template goes last: its rename is the moment of promotion.
        move_into_place([*excerpt, ref], staging, catalogue.boundary)
    return Promotion(ref, list(excerpt), findings.passed("records"), hidden)


def _sound_draft(catalogue: Catalogue, source: Listing) -> Pipeline:
    if source.kind is not Kind.DRAFT or source.ref == DRAFTS:
        raise Refusal(
            f"{quote(source.ref)} is no draft", f"only what is under {DRAFTS}/ is promoted"
        )
    entry = catalogue.load_untuned(source)
    errors = [each for each in entry.diagnostics if each.is_error]
    if errors or not entry.pipeline:
        message = f"{quote(source.ref)} has {counted(len(errors), 'error')}"
        first = f"{errors[0].file}:{errors[0].line}: {errors[0].message}"
        raise Refusal(message, f"the first is at {first}")
    if nested := next((r for r in catalogue.by_ref if r.startswith(f"{source.ref}/")), None):
        message = (
            f"{quote(source.ref)} holds another entry, {quote(nested)}, that no run has proved"
        )
        raise Refusal(message, "move it out of the draft")
    return entry.pipeline


def _free_ref(catalogue: Catalogue, name: str) -> str:
    if not _TEMPLATE_NAME.fullmatch(name):
        hint = (
            "give '--name' with letters, digits, '.', '_' and '-', starting with a letter or digit"
        )
        raise Refusal(f"{quote(name)} cannot name a template", hint)
    ref = f"{TEMPLATES}/{name}"
    if os.path.lexists(os.path.join(catalogue.root, ref)):
        raise Refusal(f"the template {quote(ref)} exists already", "choose another with '--name'")
    return ref


def _proof(draft: Pipeline, sidecar: Sidecar, run: Run) -> Findings:
    findings = make_checks(draft, sidecar, run)
    if findings.failures:
        failure = findings.failures[0]
        hint = "run the draft as it is now, and promote it with that run" if failure.path else None
        raise Refusal(f"cannot promote {quote(sidecar.promoted_from)}: {failure.detail}", hint)
    return findings


def _excerpt(run: Run, findings: Findings, draft: Pipeline) -> dict[str, str]:
    """What CI needs to verify the template, and nothing that anyone said."""
    assert findings.metadata
    metadata = findings.metadata.model_dump(by_alias=True, exclude_none=True)
    excerpt = {f"{RUNS}/{run.metadata_name}": json.dumps(metadata, indent=2) + "\n"}
    if findings.passed("records"):
        lines = (json.dumps({**seed, "offset": i}) + "\n" for i, seed in enumerate(draft.seeds))
        excerpt[f"{RUNS}/{run.log_name}"] = "".join(lines)
    return excerpt


def _copy_draft(source: Listing, draft: Pipeline, catalogue: Boundary, copy: Path) -> list[str]:
    """Returns what was left behind. A loose draft becomes a package, with the schemas it names."""
    hidden = []
    if source.is_package:
        main = posixpath.basename(draft.document.file)
        hidden = copy_folder(source.folder, catalogue, copy)
    else:
        main = "pipeline.yaml"
        copy_file(draft.document.file, catalogue, copy / main)
        for schema in draft.schemas:
            copy_file(f"{source.folder}/{schema}", catalogue, copy / schema)
    if digest_of(compile_file(main, Boundary(str(copy)))) != digest_of(draft):
        raise Refusal(f"a copy of {quote(source.ref)} does not compile to the same records")
    return hidden
