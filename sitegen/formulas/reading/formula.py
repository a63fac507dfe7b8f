"""A whole file: its header, and the parts that its type calls for."""

from collections.abc import Callable, Collection
from typing import Any, get_args

from sitegen.diagnostics import listed, quote
from sitegen.documents import Document
from sitegen.documents.shapes import missing_key, not_a_choice
from sitegen.formulas.naming import formula_name, formula_syntax, is_bare_toml
from sitegen.formulas.proto import Dialect, FormulaType
from sitegen.formulas.reading import rule_shapes, shapes
from sitegen.formulas.reading.dialects import beads_rules, meow_rules
from sitegen.formulas.reading.records import Reader, Record
from sitegen.formulas.reading.rules import read_advice
from sitegen.formulas.reading.selectors import selectors
from sitegen.formulas.reading.steps import StepList
from sitegen.formulas.reading.variables import read_variables
from sitegen.formulas.source import Source
from sitegen.formulas.texts import texts_in

Header = Record[shapes.Formula]

FORMULA_TYPES: tuple[FormulaType, ...] = get_args(FormulaType)

_RUNNABLE = ("workflow", "convoy")
_ONLY_IN = {
    "steps": _RUNNABLE,
    "sequence": _RUNNABLE,
    "compose": _RUNNABLE,
    "advice": (*_RUNNABLE, "aspect"),
    "pointcuts": (*_RUNNABLE, "aspect"),
    "template": ("expansion",),
    "inputs": ("convoy",),
    "legs": ("convoy",),
    "synthesis": ("convoy",),
}
_ESSENCE = {"expansion": "template", "aspect": "advice"}


def read_source(
    document: Document, extra_keys: Collection[str], read_beside: Callable[[str], str]
) -> Source:
    """Never raises. `read_beside` gives the text of a `description_file`."""
    source = Source(document, formula_name(document), _dialect(document))
    source.problems += document.problems
    reader = Reader(source, extra_keys, read_beside)
    header = reader.record(shapes.Formula, document.data, ()) if document.readable else None
    if header is None:
        source.is_whole = False
        return source
    source.type = _type(reader, header)
    _read_header(reader, header)
    _drop_misplaced(reader, header, source.type)
    source.vars = read_variables(reader, header, "inputs") | read_variables(reader, header, "vars")
    _read_steps(reader, header)
    _read_advices(reader, header)
    if source.type in _RUNNABLE:
        source.rules += (meow_rules if source.dialect == "meow" else beads_rules)(reader, header)
    return source


def _dialect(document: Document) -> Dialect:
    if formula_syntax(document.file) == "yaml":
        return "meow"
    keys = document.data.keys() if isinstance(document.data, dict) else set()
    return "gas-city" if is_bare_toml(document.file) or keys & {"contract", "requires"} else "beads"


def _read_header(reader: Reader, header: Header) -> None:
    source, shape = reader.source, header.value
    if "formula" not in header:
        hint = f"add one, such as {quote(source.name)}, for other formulas to know it by"
        reader.problems.append(missing_key(("formula",), hint))
    source.description, source.version = shape.description, shape.version
    source.extras = reader.extras(shapes.FormulaExtras, header)
    if cooking := reader.nested(shapes.Cooking, header, "cooking"):
        source.max_expansion_depth = cooking.value.max_expansion_depth
    parents = [reader.name(*item) for item in reader.items(header, "extends")]
    for parent in filter(None, parents):
        reader.use(parent, "extends")
    lost_variables = any(key in header and key not in header.data for key in ("vars", "inputs"))
    source.is_whole = all(parents) and not lost_variables


def _type(reader: Reader, header: Header) -> FormulaType:
    written: Any = header.value.type
    if header.spellings.get("formula") == "aspect":
        if written not in (None, "aspect"):
            reader.invalid(f"an aspect cannot have the type {quote(written)}", ("type",))
        return "aspect"
    if "type" not in header:
        return "workflow"
    if written in FORMULA_TYPES:
        return FORMULA_TYPES[FORMULA_TYPES.index(written)]
    if written is not None and reader.source.dialect != "meow":
        return "workflow"  # Runners add types of their own, and each has steps.
    if written is not None:
        reader.problems.append(not_a_choice(FORMULA_TYPES, written, ("type",)))
    # The type is mistaken. Going by the keys spares a second report on each of them.
    if "steps" in header:
        return "workflow"
    return "expansion" if "template" in header else "aspect" if "advice" in header else "workflow"


def _drop_misplaced(reader: Reader, header: Header, type_: FormulaType) -> None:
    for key, types in _ONLY_IN.items():
        if key in header.data and type_ not in types:
            hint = f"it is for the type {listed(types)}, and this formula's is {quote(type_)}"
            reader.unread(header.path_of(key), hint)
            del header.data[key]
    if type_ in _ESSENCE and "extends" not in header:
        key = _ESSENCE[type_]
        if key not in header.data:
            reader.problems.append(missing_key((key,), f"every {type_} has one"))
        elif header.data[key] == []:
            reader.invalid(f"{quote(key)} may not be empty", (key,))


def _read_steps(reader: Reader, header: Header) -> None:
    steps = StepList(reader)
    steps.read(reader.items(header, "steps")).read(reader.items(header, "template"))
    steps.read(reader.items(header, "legs"), shapes.Leg)
    if "synthesis" in header.data:
        steps.read([(header.data["synthesis"], ("synthesis",))], shapes.Synthesis)
    reader.source.steps = steps.steps


def _read_advices(reader: Reader, header: Header) -> None:
    source = reader.source
    source.pointcuts = selectors(reader, header, "pointcuts") or []
    needs_target = source.type != "aspect" and "pointcuts" not in header
    for data, path in reader.items(header, "advice"):
        record = reader.record(rule_shapes.Advice, data, path)
        if advice := record and read_advice(reader, record, needs_target=needs_target):
            source.advices.append(advice)
        else:
            source.lost_ids += texts_in(data)
