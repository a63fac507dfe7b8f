"""Entries for a terminal: `list`'s table, and `show`'s account of one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from click import style

from sitegen.catalogue.entry import Entry, Verdict
from sitegen.reports.report import ShowFile
from sitegen.reports.terminal import inert
from sitegen.reports.text import diagnostic_text

if TYPE_CHECKING:
    from sitegen.catalogue.provenance.model import Provenance
    from sitegen.formulas.proto import Demonstration
    from sitegen.pipelines.analysis import Analysis
    from sitegen.pipelines.grammar import Descriptor, Knot
    from sitegen.pipelines.pipeline import Pipeline

_COLOURS = {
    "errors": "red",
    "failed": "red",
    "warnings": "yellow",
    "ok": "green",
    "passed": "green",
}
_WIDEST_COLUMN = 48


def table_text(verdicts: Sequence[Verdict]) -> str:
    rows = [(v.ref, v.kind.value, v.standing, v.title or v.id or "") for v in verdicts]
    header, *lines = columns([("ENTRY", "KIND", "VERDICT", "NAME"), *rows], coloured=2)
    return "\n".join([style(header, bold=True), *lines])


def entry_text(entry: Entry, show_file: ShowFile, demonstration: Demonstration | None) -> str:
    standing = entry.verdict.standing
    title = f": {entry.title}" if entry.title else ""
    place = inert(show_file(entry.listing.file or entry.ref))
    name = style(inert(f"{entry.id or entry.ref}{title}"), bold=True)
    where = f"{place} ({entry.kind}, {style(standing, fg=_COLOURS.get(standing))})"
    blocks = [where if entry.proto else f"{name}\n{where}"]  # An outline starts with the name.
    if entry.pipeline and entry.analysis:
        blocks += _pipeline_blocks(entry.pipeline, entry.analysis)
    if entry.proto:
        from sitegen.reports.outline import outline

        blocks.append(outline(entry.proto, demonstration))
        results = [
            ("passed" if r.passed else "failed", r.name, r.outcome) for r in entry.rehearsals
        ]
        blocks.append(_block("Rehearsals", results, coloured=0))
    if entry.provenance:
        blocks.append(_provenance_block(entry.provenance))
    blocks += [diagnostic_text(each, show_file) for each in entry.diagnostics]
    return "\n\n".join(filter(None, blocks))


def _pipeline_blocks(pipeline: Pipeline, analysis: Analysis) -> Iterator[str]:
    yield _block("Inputs", [(i.id, f"writes {i.writes} ({i.field})") for i in pipeline.inputs])
    yield _block("Knots", [row for knot in pipeline.knots for row in _knot_rows(knot)])
    yield _block("Descriptors", [row for each in pipeline.descriptors for row in _rows(each)])
    if not pipeline.errors:
        limit, blame = analysis.model_calls
        calls = f"unbounded, because of {blame}" if limit is None else f"at most {limit:,}"
        ends = ", ".join(analysis.ends_in) or "no fact"
        yield _block("Flow", [("ends in", ends), ("model calls", "none" if limit == 0 else calls)])


def _knot_rows(knot: Knot) -> Iterator[tuple[str, str]]:
    if isinstance(condition := knot.condition, str):
        yield knot.id, f"ready when {condition}"
    else:
        yield knot.id, f"ready at grade {condition.threshold_grade:g}"
        yield from (("", f"asks: {question}") for question in condition.questions)
    yield from (("", f"collects {rule.fact_type} as {rule.slot}") for rule in knot.wind.collect)


def _rows(descriptor: Descriptor) -> Iterator[tuple[str, str]]:
    if descriptor.action == "emit":
        yield descriptor.id, f"emits {descriptor.writes} on {descriptor.on}"
        return
    yield descriptor.id, f"operator, waits for {', '.join(descriptor.scope.values()) or 'nothing'}"
    yield from (("", f"gated on {g.scope} >= {g.min_grade:g}") for g in descriptor.gates)
    service = descriptor.service
    if unfold := service.emit.unfold:
        yield "", f"sows {unfold.knot.id} for each of {unfold.for_each}"
        yield "", f"closes with {unfold.close.id}, which writes {unfold.close.service.emit.writes}"
    else:
        schema = f" ({service.schema_ref})" if service.schema_ref else ""
        yield "", f"writes {service.emit.writes}{schema}"


def _provenance_block(provenance: Provenance) -> str:
    rows = [("status", provenance.status.value)]
    if provenance.promoted_from:
        rows += [
            ("draft", f"{provenance.promoted_from} ({provenance.draft})"),
            ("run", str(provenance.source_run)),
            ("promoted", str(provenance.promoted_at)),
        ]
    rows += [(c.result, c.claim + (f": {c.detail}" if c.detail else "")) for c in provenance.checks]
    return _block("Provenance", rows, coloured=0)


def _block(heading: str, rows: Sequence[Sequence[str]], coloured: int | None = None) -> str:
    lines = [f"  {line}" for line in columns(rows, coloured)]
    return "\n".join([style(heading, bold=True), *lines]) if lines else ""


def columns(rows: Iterable[Sequence[str]], coloured: int | None) -> Iterator[str]:
    """`coloured` is the column that holds verdicts."""
    cells = [[*map(inert, row)] for row in rows]
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        if coloured is not None and (colour := _COLOURS.get(row[coloured])):
            padded[coloured] = style(padded[coloured], fg=colour)
        yield "  ".join(padded).rstrip()
