"""How one version of a pipeline differs from another."""

from collections.abc import Iterator

from sitegen.catalogue.entry import Entry
from sitegen.changes.facts import fact_changes
from sitegen.changes.model import Change, breaking
from sitegen.changes.records import field_changes, record_changes
from sitegen.diagnostics import quote
from sitegen.pipelines.analysis import Analysis
from sitegen.pipelines.pipeline import Pipeline
from sitegen.pipelines.seeds import DESCRIPTOR_DEFINED, KNOT_DEFINED, Json

_NOUNS = {KNOT_DEFINED: "knot", DESCRIPTOR_DEFINED: "descriptor"}


def pipeline_changes(old: Entry, new: Entry) -> Iterator[Change]:
    before, after = old.pipeline, new.pipeline
    assert before
    assert after
    if not after.errors:
        # Even a pipeline with errors has promised what its well-formed records say.
        yield from _input_changes(before, after)
        yield from fact_changes(before, after)
    if before.errors or after.errors:
        yield from _without_records(before, after)
        return
    titles = ({"title": each.title} if each.title else {} for each in (before, after))
    yield from field_changes("title", "the pipeline", *titles)
    for kind, noun in _NOUNS.items():
        records = _records(before, kind), _records(after, kind)
        yield from record_changes(noun, *records)
        orders = [
            [name for name in one if name in other] for one, other in (records, records[::-1])
        ]
        if orders[0] != orders[1]:
            yield Change("order-changed", f"the {noun}s are in another order").between(*orders)
    if (calls := _model_calls(old.analysis)) != (now := _model_calls(new.analysis)):
        message = f"the most model calls in a run went from {calls} to {now}"
        yield Change("model-calls-changed", message)


def _without_records(before: Pipeline, after: Pipeline) -> Iterator[Change]:
    if not before.errors:
        yield breaking("entry-broken", "it no longer compiles")
    elif not after.errors:
        yield Change("entry-repaired", "it compiles now, and did not before")
    else:
        yield from field_changes("source", "the file", before.document.data, after.document.data)


def _input_changes(before: Pipeline, after: Pipeline) -> Iterator[Change]:
    old, new = (
        {each.id: {"writes": each.writes, "field": each.field} for each in pipeline.inputs}
        for pipeline in (before, after)
    )
    for change in record_changes("input", old, new):
        yield change._replace(breaking=change.code != "input-added")


def _records(pipeline: Pipeline, kind: str) -> dict[str, Json]:
    payloads = (seed["payload"] for seed in pipeline.seeds if seed["kind"] == kind)
    return {payload["id"]: _as_authored(payload) for payload in payloads}


def _as_authored(payload: Json) -> Json:
    """Without the wrappers that only the compiled form has."""
    record: Json = {}
    for key, value in payload.items():
        if key in ("config", "operator", "actionConfig"):
            record |= value
        elif key != "id":
            record["on" if key == "subscribesTo" else key] = value
    return record


def _model_calls(analysis: Analysis | None) -> str:
    assert analysis
    limit, blame = analysis.model_calls
    return f"unbounded (by {quote(blame)})" if limit is None else f"{limit:,}"
