"""A formula's page."""

import json
import posixpath
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from markupsafe import Markup

from sitegen.catalogue.entry import Entry
from sitegen.diagnostics import counted
from sitegen.formulas.diagram import graph
from sitegen.formulas.export import Export, beads_export
from sitegen.formulas.ordering import waves
from sitegen.formulas.proto import Reference, Step
from sitegen.formulas.proto_json import proto_json
from sitegen.website import urls
from sitegen.website.abridging import abridged
from sitegen.website.anchors import Anchors
from sitegen.website.diagram import draw
from sitegen.website.markdown import as_written, render_description
from sitegen.website.pages.entry import EntryPage, Section, compact_json
from sitegen.website.site import Site
from sitegen.website.source_view import line_anchor

DETAILED_STEPS = 5_000
"""Later steps are listed by id alone, and are not in the search index."""
MARKDOWN_A_PAGE = 2_000_000
"""Once this many characters are rendered, further descriptions are shown as written."""

_LONGEST_BLURB = 140
_LONGEST_LIST = 40


class FormulaPage(EntryPage):
    template = "formula.html"
    detailed_steps = DETAILED_STEPS

    def __init__(self, site: Site, entry: Entry) -> None:
        super().__init__(site, entry)
        assert entry.proto
        self._library = site.catalogue.formulas
        self._markdown_left = MARKDOWN_A_PAGE
        self.proto = entry.proto
        self.used_by = self._library.used_by(self.proto.file)
        self.demonstration = self._library.demonstration(self.proto.file)
        self.shown = self.demonstration.after if self.demonstration else self.proto
        """Whose steps the page shows: an expansion or an aspect has none of its own."""
        self.flat_url = urls.flat_export(entry.ref)

    def made_from(self) -> Iterator[object]:
        yield from super().made_from()
        yield from (self._cooked, self.proto.vars, self.proto.lineage, self.used_by)
        yield self.entry.rehearsals
        if sample := self.demonstration:
            yield from (sample.targets, sample.pointcuts, compact_json(proto_json(sample.after)))

    def depends_on(self) -> Iterator[str]:
        yield from super().depends_on()
        yield from self._library.files_read(self.proto.file)

    def downloads(self) -> dict[str, Callable[[], str]]:
        made = {urls.compiled_json(self.entry.ref): lambda: self._cooked}
        if self.can_be_poured:
            made[self.flat_url] = lambda: json.dumps(self.export.data, indent=2, ensure_ascii=False)
        return made

    def blurb(self) -> str:
        """The description's first sentence."""
        opening = self.proto.description.strip()[: 2 * _LONGEST_BLURB]
        sentence = " ".join(re.split(r"\.\s|\.$|\n\n", opening)[0].split()).lstrip("# ")
        return sentence if len(sentence) <= _LONGEST_BLURB else f"{sentence[:_LONGEST_BLURB]}…"

    def size(self) -> str:
        if not self.proto.document.readable:
            return ""
        return counted(len(self.proto.steps), "step") if self.proto.is_runnable else self.proto.type

    def search_terms(self) -> Iterator[tuple[str, str, str]]:
        for step in self.proto.steps[:DETAILED_STEPS]:
            target = urls.anchor("step", step.id)
            yield from (("step", text, target) for text in dict.fromkeys([step.id, step.title]))

    @property
    def can_be_poured(self) -> bool:
        return self.proto.valid and self.proto.is_runnable

    @cached_property
    def export(self) -> Export:
        return beads_export(self.proto)

    @property
    def pour_command(self) -> str:
        proto = self.proto
        needed = [name for name, each in proto.vars.items() if each.default is None]
        options = [
            word for name in (*needed, *proto.undeclared) for word in ("--var", f"{name}=...")
        ]
        words = [*options, "--", proto.name] if proto.name[:1] == "-" else [proto.name, *options]
        return shlex.join(["bd", "mol", "pour", *words])

    @cached_property
    def parallel(self) -> list[list[str]]:
        """The ids in each wave that has several steps to do."""
        parents = {step.parent for step in self.shown.steps}
        doable = (
            [step.id for step in wave if step.id not in parents] for wave in waves(self.shown)
        )
        return [wave for wave in doable if len(wave) > 1]

    @cached_property
    def uses(self) -> list[Reference]:
        return list({(each.relation, each.name): each for each in self.proto.references}.values())

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(("step", step.id) for step in self.shown.steps)

    def steps(self, ids: Sequence[str]) -> Markup:
        links = self.anchors.links(("step", each) for each in ids[:_LONGEST_LIST])
        rest = len(ids) - _LONGEST_LIST
        return links + f" and {rest:,} more" if rest > 0 else links

    def formula(self, name: str, file: str | None) -> Markup:
        name = abridged(name)
        if file not in self.site.catalogue.by_ref:
            return Markup('<span class="name">{}</span>').format(name)
        return Markup('<a class="name" href="{}">{}</a>').format(self._page_of(file), name)

    def formula_named(self, name: str) -> Markup:
        return self.formula(name, self._files_by_name.get(name))

    def is_sample(self, step: Step) -> bool:
        return bool(self.demonstration) and not step.origin.rules

    def place(self, file: str, line: int) -> Markup:
        """`file:line`, linked to that line on this page or on the file's own."""
        text = f"{posixpath.basename(file)}:{line}"
        href = self.line_href(file, line)
        if not href and file in self.site.catalogue.by_ref:
            href = f"{self._page_of(file)}#{line_anchor(0, line)}"
        link = '<a class="name" href="{1}">{0}</a>' if href else '<span class="name">{0}</span>'
        return Markup(link).format(text, href)

    def markdown(self, text: str, top_heading: int) -> Markup:
        self._markdown_left -= len(text)
        return (
            render_description(text, top_heading) if self._markdown_left > 0 else as_written(text)
        )

    @cached_property
    def _files_by_name(self) -> dict[str, str | None]:
        return {each.name: each.file for each in reversed(self.uses)}

    @cached_property
    def _cooked(self) -> str:
        return compact_json(self.entry.compiled(_without_outside_folders))

    def _page_of(self, file: str) -> str:
        return urls.root_from(self.url) + urls.entry_page(file)

    def _own_sections(self) -> list[Section]:
        return [
            ("description", "Description", None if self.proto.description else 0),
            ("variables", "Variables", len(self.proto.vars)),
            ("run", "Run it", None if self.can_be_poured else 0),
            ("relations", "Related", len(self.uses) + len(self.used_by)),
            ("steps", "Steps", len(self.shown.steps)),
            ("parallel", "In parallel", len(self.parallel)),
            ("rehearsals", "Rehearsals", len(self.entry.rehearsals)),
        ]

    def _context(self) -> dict[str, Any]:
        return super()._context() | {"proto": self.proto, "diagram": draw(graph(self.shown))}


def _without_outside_folders(file: str) -> str:
    """Where a search path lies on the building machine is no business of the site's."""
    return posixpath.basename(file) if file.startswith("../") else file
