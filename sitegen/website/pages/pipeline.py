"""A pipeline's page."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import RUNS
from sitegen.diagnostics import KeyPath, counted
from sitegen.pipelines.grammar import (
    Close,
    DeterministicKnot,
    EmitDescriptor,
    Input,
    Knot,
    Operator,
    SemanticKnot,
)
from sitegen.pipelines.pipeline import Record
from sitegen.website import urls
from sitegen.website.anchors import Anchors, links_into
from sitegen.website.diagram import draw
from sitegen.website.pages.entry import EntryPage, FactRow, Section, compact_json
from sitegen.website.schema_tree import Row, schema_rows
from sitegen.website.site import Site
from sitegen.website.source_view import file_anchor

SCHEMA_ROWS = 10_000
"""For all of a page's schemas together."""

_KINDS = {
    Input: "input",
    DeterministicKnot: "knot",
    SemanticKnot: "knot",
    EmitDescriptor: "emit",
    Operator: "operator",
    Close: "operator",
}
_SLOT_NAME = re.compile(r"([A-Za-z_][\w.]*)(?=\s*[!=]=)")


class Broken(NamedTuple):
    """A record that is not well-formed."""

    kind: str
    name: str
    text: str


class SchemaView(NamedTuple):
    reference: str
    rows: list[Row]
    has_more_rows: bool
    source: str
    """The anchor of its raw JSON."""
    users: list[tuple[str, str]]


class PipelinePage(EntryPage):
    template = "pipeline.html"

    def __init__(self, site: Site, entry: Entry) -> None:
        super().__init__(site, entry)
        assert entry.pipeline
        assert entry.analysis
        self.pipeline = entry.pipeline
        self.analysis = entry.analysis
        self.inputs, self.knots, self.descriptors = (
            [record for record in self.pipeline.records if record.path[0] == section]
            for section in ("inputs", "knots", "descriptors")
        )

    def depends_on(self) -> Iterator[str]:
        yield from super().depends_on()
        yield from (each.document.file for each in self.pipeline.schemas.values())
        if provenance := self.entry.provenance:
            yield from filter(None, [provenance.promoted_from, RUNS, self.site.catalogue.runs])

    def downloads(self) -> dict[str, Callable[[], str]]:
        return {urls.compiled_json(self.entry.ref): lambda: compact_json(self.pipeline.as_json())}

    def size(self) -> str:
        if not self.pipeline.document.readable:
            return ""
        return f"{counted(len(self.knots), 'knot')}, {counted(len(self.descriptors), 'descriptor')}"

    def search_terms(self) -> Iterator[tuple[str, str, str]]:
        for model in self._models:
            kind = _KINDS[type(model)]
            yield kind, model.id, (target := urls.anchor(kind, model.id))
            if isinstance(model, SemanticKnot):
                yield from (("question", text, target) for text in model.condition.questions)
        yield from (("fact", name, urls.anchor("fact", name)) for name in self.analysis.facts)

    def fact_rows(self) -> list[FactRow]:
        page = urls.ROOT_FROM_FACTS + self.url
        return [
            FactRow(name, links_into(page, writers), links_into(page, collectors))
            for name, (writers, collectors) in self.analysis.facts.items()
        ]

    def line(self, path: KeyPath) -> Markup:
        document = self.pipeline.document
        return self.line_link(document.file, document.locate(path).line)

    def broken(self, record: Record) -> Broken:
        return Broken(*_broken_name(record), json.dumps(record.data, indent=2, ensure_ascii=False))

    def define_slot(self, knot: Knot, name: str) -> Markup:
        return self.anchors.define("slot", _slot(knot, name))

    def condition(self, knot: DeterministicKnot) -> Markup:
        """As written, with each slot a link."""
        slots = {rule.slot for rule in knot.wind.collect}
        parts = [*map(escape, _SLOT_NAME.split(knot.condition))]
        for place in range(1, len(parts), 2):
            if (name := str(parts[place])) in slots:
                target = urls.anchor("slot", _slot(knot, name))
                parts[place] = Markup(f'<a href="#{target}">{name}</a>')
        return Markup("".join(parts))

    @cached_property
    def schemas(self) -> list[SchemaView]:
        users: dict[str | None, list[tuple[str, str]]] = {}
        for model in self._models:
            if isinstance(model, Operator | Close):
                users.setdefault(model.service.schema_ref, []).append(("operator", model.id))
        views, rows_left = [], SCHEMA_ROWS
        for reference, file in self.pipeline.schemas.items():
            if isinstance(file.document.data, dict):
                rows = schema_rows(file.document.data)
                shown = [*islice(rows, max(rows_left, 1))]
                rows_left -= len(shown)
                source = file_anchor(self._places[file.document.file])
                views.append(
                    SchemaView(reference, shown, any(rows), source, users.get(reference, []))
                )
        return views

    @cached_property
    def wakes(self) -> dict[str, list[tuple[str, str]]]:
        """For a knot's id, the descriptors that wait for it."""
        woken: dict[str, list[tuple[str, str]]] = {}
        for model in self._models:
            for knot in dict.fromkeys(_awaited(model)):
                woken.setdefault(knot, []).append((_KINDS[type(model)], model.id))
        return woken

    @cached_property
    def _models(self) -> list[Input | Knot | EmitDescriptor | Operator | Close]:
        """The well-formed records, and those that they sow."""
        pipeline = self.pipeline
        emits = (each.service.emit for each in pipeline.descriptors if isinstance(each, Operator))
        sown = (part for e in emits if e.unfold for part in (e.unfold.knot, e.unfold.close))
        return [*pipeline.inputs, *pipeline.knots, *pipeline.descriptors, *sown]

    @cached_property
    def dead(self) -> set[tuple[str, str]]:
        return {(node.kind, node.name) for node in self.analysis.graph.nodes if node.dead}

    @cached_property
    def anchors(self) -> Anchors:
        records = (*self.inputs, *self.knots, *self.descriptors)
        return Anchors(
            [
                *((_KINDS[type(model)], model.id) for model in self._models),
                *(_broken_name(record) for record in records if not record.model),
                *(("fact", name) for name in self.analysis.facts),
                *(("schema", schema.reference) for schema in self.schemas),
            ]
        )

    def _own_sections(self) -> list[Section]:
        return [
            ("inputs", "Inputs", len(self.inputs)),
            ("knots", "Knots", len(self.knots)),
            ("descriptors", "Descriptors", len(self.descriptors)),
            ("schemas", "Schemas", len(self.schemas)),
            ("facts", "Facts", len(self.analysis.facts)),
        ]

    def _context(self) -> dict[str, Any]:
        return super()._context() | {
            "analysis": self.analysis,
            "diagram": draw(self.analysis.graph),
            "define": self.anchors.define,
            "link": self.anchors.link,
            "links": self.anchors.links,
            "fact_row": urls.fact_row,
        }


def _slot(knot: Knot, name: str) -> str:
    """A slot's name among those of all the knots."""
    return f"{urls.anchor('knot', knot.id).removeprefix('knot-')}--{name}"


def _awaited(model: object) -> list[str]:
    if isinstance(model, EmitDescriptor):
        return [model.on]
    if isinstance(model, Operator):
        return list(model.scope.values())
    return [model.demands_from_items.knot] if isinstance(model, Close) else []


def _broken_name(record: Record) -> tuple[str, str]:
    section, place = record.path
    name = record.data.get("id") if isinstance(record.data, dict) else None
    kind = str(section).removesuffix("s")
    return kind, name if isinstance(name, str) else f"{section}[{place}]"
