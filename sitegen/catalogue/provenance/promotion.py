"""Turns a draft that a run has proved into a template, wholly or not at all."""

import json
import os
import posixpath
import re
import shutil
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.listing import DRAFTS, RUNS, SIDECAR, TEMPLATES, Kind, Listing
from sitegen.catalogue.pipeline_entries import compile_file
from sitegen.catalogue.provenance.checks import Findings, make_checks
from sitegen.catalogue.provenance.runs import Run
from sitegen.catalogue.provenance.sidecar import Sidecar, digest_of, is_run_id
from sitegen.diagnostics import counted, quote
from sitegen.documents import Boundary, Unreadable
from sitegen.errors import Refusal
from sitegen.pipelines.pipeline import Pipeline

_TEMPLATE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")


class Promotion(NamedTuple):
    ref: str
    excerpt: list[str]
    """The files written under `runs/`."""
    log_checked: bool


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
        hint = f"put {run.metadata_name} in {RUNS}/, or pass the folder that holds it with '--runs'"
        raise Refusal(f"there is no record of run {quote(run_id)}", hint)
    # CI will see only the catalogue's own records, so those must agree too.
    _proof(draft, sidecar, run._replace(outside=None))
    excerpt = {
        file: text
        for file, text in _excerpt(run, findings, draft).items()
        if not os.path.lexists(os.path.join(catalogue.root, file))
    }

    # Hidden, so that it is no entry; within the catalogue, so that a rename can move it into place.
    with tempfile.TemporaryDirectory(prefix=".promoting-", dir=catalogue.root) as staging:
        _stage_package(catalogue, source, draft, Path(staging, ref))
        for file, text in {**excerpt, f"{ref}/{SIDECAR}": sidecar.as_text()}.items():
            Path(staging, file).parent.mkdir(exist_ok=True)
            Path(staging, file).write_bytes(text.encode())
        _move_into_place([*excerpt, ref], Path(staging), catalogue.boundary)
    return Promotion(ref, list(excerpt), findings.passed("records"))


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
    for failure in findings.failures:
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


def _stage_package(catalogue: Catalogue, source: Listing, draft: Pipeline, staged: Path) -> None:
    folder = Path(catalogue.root, source.folder)
    main = posixpath.basename(draft.document.file) if source.is_package else "pipeline.yaml"
    try:
        if source.is_package:
            shutil.copytree(folder, staged, symlinks=True)
        else:
            own_name = posixpath.basename(draft.document.file)
            for name, copy in {own_name: main, **{ref: ref for ref in draft.schemas}}.items():
                (staged / copy).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(folder / name, staged / copy)
    except shutil.Error as failure:
        raise Refusal(f"cannot copy {quote(source.ref)}: {failure.args[0][0][2]}") from None
    if digest_of(compile_file(main, Boundary(str(staged)))) != digest_of(draft):
        hint = "replace its absolute or outward symlinks with copies"
        raise Refusal(f"a copy of {quote(source.ref)} does not compile to the same records", hint)


def _move_into_place(paths: list[str], staging: Path, catalogue: Boundary) -> None:
    """The last path is the template, whose rename is the moment of promotion."""
    with ExitStack() as undo:
        for path in paths:
            try:
                target = Path(catalogue._replace(private=()).resolve(path))
            except Unreadable as cause:
                raise Refusal(f"cannot write {quote(path)}: {cause}") from None
            if not target.parent.exists():
                target.parent.mkdir()
                undo.callback(target.parent.rmdir)
            undo.callback(_move_back, target, staging / path)
            (staging / path).rename(target)
        undo.pop_all()


def _move_back(target: Path, staged: Path) -> None:
    if not staged.exists():
        target.rename(staged)
