"""The compilation algorithm of Volume 09, section 6. Only the resolver may read files."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from sitegen.diagnostics import Diagnostic, KeyPath, Problem, Vocabulary, error
from sitegen.documents import Document, as_document
from sitegen.documents.shapes import check_shape, wrong_type
from sitegen.pipelines import raw
from sitegen.pipelines.descriptors import DescriptorChecker
from sitegen.pipelines.grammar import Branch, Input, SemanticKnot, TopLevel
from sitegen.pipelines.knots import check_knot
from sitegen.pipelines.pipeline import Pipeline, Record
from sitegen.pipelines.schemas import Embedder, SchemaResolver

RECORDS = 50_000

_SECTIONS = {"inputs": "input", "branches": "branch", "knots": "knot", "descriptors": "descriptor"}
_REJECTED_WHOLE = ("unknown-key", "future-construct", "misplaced-key")

RecordChecker = Callable[[Any, KeyPath, list[Problem]], Any]


def compile_pipeline(
    source: str | Mapping[str, Any] | Document, resolve_schema: SchemaResolver | None = None
) -> Pipeline:
    """Compile YAML text or parsed data. Whatever is wrong with it comes back in `errors`.

    `resolve_schema` is given each `service.schema` reference: pass `schemas_in(folder)` for a
    package on disk, or `mapping.__getitem__` for schemas in memory.
    """
    document = as_document(source, "yaml", "pipeline.yaml")
    if refusal := _refusal(document):
        return Pipeline(document, (document.diagnose(refusal),))
    top, problems, embedder = document.data, list[Problem](), Embedder(resolve_schema)

    check_shape(TopLevel, top, (), problems)
    inputs = _check_section(top, "inputs", partial(check_shape, Input), problems)
    _check_section(top, "branches", partial(check_shape, Branch), problems)
    knots = _check_section(top, "knots", check_knot, problems)
    check_descriptor = DescriptorChecker(_declared_knots(document), embedder).check
    descriptors = _check_section(top, "descriptors", check_descriptor, problems)

    errors = [*map(document.diagnose, _one_per_cause([*problems, *document.problems]))]
    return Pipeline(
        document,
        errors=(*sorted(errors, key=_place), *embedder.errors),
        id=raw.name_at(top, "pipeline"),
        title=top["title"] if isinstance(top.get("title"), str) else None,
        inputs=_well_formed(inputs),
        knots=_well_formed(knots),
        descriptors=_well_formed(descriptors),
        records=(*inputs, *knots, *descriptors),
        schemas=embedder.files,
    )


def _refusal(document: Document) -> Problem | None:
    """Why the document cannot be compiled at all."""
    if not document.readable:
        return document.problems[0]
    if not isinstance(document.data, dict):
        problem = wrong_type("a mapping", document.data, ())
        return problem._replace(hint="a pipeline starts with 'pipeline: <id>'")
    if sum(len(_items(document.data, section)) for section in _SECTIONS) > RECORDS:
        return error("limit-exceeded", f"the pipeline has more than {RECORDS:,} records")
    return None


def _items(top: raw.Fields, section: str) -> list[Any]:
    items = top.get(section)
    return items if isinstance(items, list) else []


def _check_section(
    top: raw.Fields, section: str, check: RecordChecker, problems: list[Problem]
) -> list[Record]:
    noun = f"{_SECTIONS[section]} id"
    raw.check_unique(raw.mappings_at(top, section, ()), "id", noun, problems)
    return [
        Record((section, index), data, check(data, (section, index), problems))
        for index, data in enumerate(_items(top, section))
    ]


def _well_formed(records: list[Record]) -> tuple[Any, ...]:
    """The records that have their shape, and of those that share an id, the first."""
    by_id: dict[str, Any] = {}
    for record in records:
        if record.model:
            by_id.setdefault(record.model.id, record.model)
    return tuple(by_id.values())


def _declared_knots(document: Document) -> Vocabulary | None:
    """A broken knot is still declared. None if a broken section or a repeated key hides some."""
    top = document.data
    repeated = (each.path for each in document.problems if each.code == "duplicate-key")
    if any(path[0] == "knots" and path[2:] in ((), ("id",)) for path in repeated):
        return None
    if not isinstance(top.get("knots"), list | None):
        return None
    return Vocabulary(name for knot in _items(top, "knots") for name in _ids_meant(knot))


def _ids_meant(knot: Any) -> list[str]:
    """A knot's id or, where it has none, what may have been meant as one, as in `name: x`."""
    fields = raw.fields_of(knot)
    if "id" in fields:
        return [] if fields["id"] is None else [str(fields["id"])]
    stray = (value for key, value in fields.items() if key not in SemanticKnot.model_fields)
    return [name for name in (knot, *stray) if isinstance(name, str)]


def _one_per_cause(problems: list[Problem]) -> Iterator[Problem]:
    """The first problem at each path, and none below a key that is rejected as a whole."""
    rejected = {problem.path for problem in problems if problem.code in _REJECTED_WHOLE}
    seen: set[KeyPath] = set()
    for problem in sorted(problems, key=lambda each: each.code not in _REJECTED_WHOLE):
        above = (problem.path[:length] for length in range(len(problem.path)))
        if problem.path not in seen and rejected.isdisjoint(above):
            seen.add(problem.path)
            yield problem


def _place(diagnostic: Diagnostic) -> tuple[int, int]:
    return diagnostic.line, diagnostic.column
