"""A draft, and the records of a run of it."""

import json

from sitegen import compile_pipeline
from tests.support import PIPELINE

RUN = "2026-07-14T09-30-00-000Z-1"
PRIVATE = "my-card-ends-4417"
SIDECAR = {"promotedFrom": "drafts/triage", "sourceRun": RUN, "promotedAt": "2026-07-15T08:00:00Z"}


def run_files(folder="catalogue/runs", pipeline=PIPELINE, **changes):
    metadata = {
        "id": RUN,
        "pipelineRef": "drafts/triage",
        "pipelineId": "triage",
        "key": PRIVATE,
        "finishedAt": "2026-07-14T09:31:00Z",
        "status": "settled",
        "failures": 0,
        "unanswered": 0,
    }
    said = {"kind": "domain.fact", "key": "k", "payload": {"text": PRIVATE}}
    lines = [*compile_pipeline(pipeline).seeds, said]
    log = "".join(json.dumps(line | {"offset": offset}) + "\n" for offset, line in enumerate(lines))
    return {
        f"{folder}/{RUN}.meta.json": json.dumps(metadata | changes),
        f"{folder}/{RUN}.jsonl": log,
    }


def template_files(**changes):
    return {
        "catalogue/templates/triage/pipeline.yaml": PIPELINE,
        "catalogue/templates/triage/template.json": json.dumps(SIDECAR | changes),
    }
