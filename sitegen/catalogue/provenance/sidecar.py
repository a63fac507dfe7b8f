"""`template.json`: which draft a template was, and which run proved it."""

import hashlib
import json
import re
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field

from sitegen.diagnostics import Problem
from sitegen.documents import Boundary, Document, read_document
from sitegen.documents.shapes import Name, Omittable, Shape, check_shape
from sitegen.documents.values import canonical_json
from sitegen.pipelines.pipeline import Pipeline


def moment_of(timestamp: str) -> datetime:
    """A time with no zone is UTC, so that every machine reads it alike."""
    try:
        moment = datetime.fromisoformat(timestamp)
    except ValueError:
        raise ValueError("must be an ISO 8601 time, such as '2026-07-14T09:30:00Z'") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def is_run_id(name: str) -> bool:
    return bool(re.fullmatch(r"[^./\\\x00-\x1f][^/\\\x00-\x1f]*", name))


def _timestamp(text: str) -> str:
    moment_of(text)
    return text


def _run_id(name: str) -> str:
    if not is_run_id(name):
        raise ValueError("must be a run's id, which is a plain file name")
    return name


Timestamp = Annotated[str, AfterValidator(_timestamp)]


class Sidecar(Shape):
    """The format is shared with other Nest tools, so keys that we do not know are let be."""

    model_config = ConfigDict(extra="ignore")

    promoted_from: Name = Field(alias="promotedFrom")
    source_run: Annotated[str, AfterValidator(_run_id)] = Field(alias="sourceRun")
    promoted_at: Timestamp = Field(alias="promotedAt")
    digest: Omittable[str] = None

    def as_text(self) -> str:
        return json.dumps(self.model_dump(by_alias=True), indent=2, ensure_ascii=False) + "\n"


def check_sidecar(document: Document, problems: list[Problem]) -> Sidecar | None:
    problems += document.problems
    return None if problems else check_shape(Sidecar, document.data, (), problems)


def claimed_source(file: str, catalogue: Boundary) -> str | None:
    """The draft that a well-formed sidecar names."""
    sidecar = check_sidecar(read_document(file, "json", file, catalogue), [])
    return sidecar.promoted_from if sidecar else None


def digest_of(pipeline: Pipeline) -> str:
    """Stored in sidecars, so what goes into it may never change."""
    compiled = {"seeds": pipeline.seeds, "inputs": pipeline.compiled_inputs}
    return hashlib.sha256(canonical_json(compiled).encode()).hexdigest()
