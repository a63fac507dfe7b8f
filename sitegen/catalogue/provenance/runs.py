"""Run records. They hold people's messages, so no message from here quotes what it read."""

import io
import json
import os
import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, NonNegativeInt

from sitegen.catalogue.listing import RUNS
from sitegen.catalogue.provenance.model import RunSummary
from sitegen.catalogue.provenance.sidecar import Timestamp
from sitegen.diagnostics import Problem, format_path, quote
from sitegen.documents import Boundary, Unreadable, parse, read_text
from sitegen.documents.files import open_regular
from sitegen.documents.shapes import Shape, check_shape
from sitegen.documents.values import plain_number
from sitegen.pipelines.seeds import Json

_DEFINITION = re.compile(r"sys\.\w+\.defined")
_DEFINITION_KIND = re.compile(rf'"kind"\s*:\s*"{_DEFINITION.pattern}"')
_LINE_ALLOWANCE = 2**16
_BLANK_LINES = 1000

_Tally = Annotated[NonNegativeInt, BeforeValidator(plain_number)]


class Metadata(Shape):
    model_config = ConfigDict(extra="ignore")

    id: str
    pipeline_ref: str = Field(alias="pipelineRef")
    pipeline_id: str | None = Field(alias="pipelineId")
    status: Literal["running", "settled", "defect"]
    started_at: Timestamp | None = Field(None, alias="startedAt")
    finished_at: Timestamp | None = Field(None, alias="finishedAt")
    tuples: _Tally | None = None
    failures: _Tally | None = None
    unanswered: _Tally | None = None

    def summary(self, run_id: str) -> RunSummary:
        times, counts = (self.started_at, self.finished_at), (self.failures, self.unanswered)
        return RunSummary(run_id, self.status, *times, self.tuples, *counts)


class DamagedRecord(Exception):
    """A run's file is there, but proves nothing."""


class Run(NamedTuple):
    """A run's files, in the folder given by `--runs`, or else in the catalogue's `runs/`.

    Never in both: an excerpt that an author wrote must not stand in for the machine's own records.
    """

    id: str
    catalogue: Boundary
    outside: str | None = None

    @property
    def metadata_name(self) -> str:
        return f"{self.id}.meta.json"

    @property
    def log_name(self) -> str:
        return f"{self.id}.jsonl"

    @property
    def hint_if_absent(self) -> str:
        if self.outside:
            return "with '--runs', only that folder is searched"
        return f"commit the run's excerpt under {RUNS}/, or name the run's folder with '--runs'"

    def read_metadata(self) -> Metadata | None:
        try:
            if not (path := self._find(self.metadata_name)):
                return None
            document = parse(read_text(path), "json")
        except Unreadable as cause:
            raise DamagedRecord(cause.naming(self.metadata_name).problem.message) from None
        if document.problems:
            line = document.locate(document.problems[0].path).line
            raise DamagedRecord(f"{quote(self.metadata_name)} is not valid JSON, at line {line}")
        problems: list[Problem] = []
        if not (metadata := check_shape(Metadata, document.data, (), problems)):
            place = quote(format_path(problems[0].path)) if problems[0].path else "metadata"
            raise DamagedRecord(f"{quote(self.metadata_name)} holds no valid {place}")
        return metadata

    def read_opening(self, expected: list[Json]) -> list[Json] | None:
        """The log's leading seeds, or None without a log. Stops one past the number expected."""
        try:
            if not (path := self._find(self.log_name)):
                return None
            with io.BufferedReader(open_regular(path)) as file:
                log = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), "replace")
                return _leading_seeds(log, expected)
        except Unreadable as cause:
            raise DamagedRecord(cause.naming(self.log_name).problem.message) from None

    def _find(self, name: str) -> str | None:
        boundary, path = self.catalogue._replace(private=()), f"{RUNS}/{name}"
        if self.outside:
            boundary, path = Boundary(self.outside, "runs folder"), name
        is_there = os.path.lexists(os.path.join(boundary.root, path))
        return boundary.resolve(path) if is_there else None


def _leading_seeds(log: io.TextIOBase, expected: list[Json]) -> list[Json]:
    # Room for any honest spelling of the longest seed, but not for a huge private message.
    longest = _LINE_ALLOWANCE + 6 * max((len(json.dumps(seed)) for seed in expected), default=0)
    seeds: list[Json] = []
    for number, line in enumerate(iter(lambda: log.readline(longest), ""), 1):
        if number > 2 * len(seeds) + _BLANK_LINES:
            raise DamagedRecord(f"the log opens with over {_BLANK_LINES:,} blank lines")
        if line.isspace():
            continue
        record = parse(line, "json")
        # What follows the seeds may be anything, such as a line that is still being written.
        is_due = len(seeds) < len(expected) and len(line) < longest
        if record.problems and (is_due or _DEFINITION_KIND.search(line)):
            fault = "is not one JSON record" if len(line) < longest else "is longer than any seed"
            raise DamagedRecord(f"line {number} of the log {fault}")
        if not _is_seed(record.data):
            break
        seeds.append({key: record.data.get(key) for key in ("kind", "key", "payload")})
        if len(seeds) > len(expected):
            break
    return seeds


def _is_seed(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and isinstance(record.get("payload"), dict)
        and _DEFINITION.fullmatch(str(record.get("kind"))) is not None
        and record.get("emittedBy") is None
        and record["payload"].get("emittedBy") is None
    )
