"""Reads a formula file one mapping at a time, keeping all that is not itself mistaken."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from sitegen.diagnostics import KeyPath, Problem, Severity, Vocabulary, error, listed, quote
from sitegen.documents.shapes import check_shape, unknown_key, wrong_type
from sitegen.formulas.conditions.tree import InvalidCondition, as_text
from sitegen.formulas.proto import Origin, Relation
from sitegen.formulas.reading import shapes
from sitegen.formulas.reading.shapes import CONVENTIONS, Keys
from sitegen.formulas.source import Named, Source, Unresolved, Use

KeysT = TypeVar("KeysT", bound=Keys)

_DIGITS = re.compile(r"(?<![\w.+-])-?[0-9]+(?:\.[0-9]+)?(?![\w.:])")


@dataclass(slots=True)
class Record(Generic[KeysT]):
    """A mapping, by the keys' plain spellings. A key whose value is `null` counts as absent."""

    value: KeysT
    """Without the keys that are mistaken."""
    path: KeyPath
    data: dict[str, Any]
    spellings: dict[str, str]
    kept: dict[str, Any]
    """Conventions, and the keys that the settings name."""
    is_sound: bool

    def __contains__(self, key: str) -> bool:
        return key in self.spellings

    def path_of(self, key: str) -> KeyPath:
        return (*self.path, self.spellings.get(key, key))


@cache
def keys_of(shape: type[Keys]) -> dict[str, Any]:
    return {field.alias or name: field for name, field in shape.model_fields.items()}


def _own_keys_first(shape: type[Keys]) -> list[str]:
    """A hint lists only the first few, and those kept for other tools matter least."""
    return sorted(keys_of(shape), key=lambda key: key not in shape.__annotations__)


class Reader:
    """Adds what it finds wrong, and each formula that is named, to `source`."""

    def __init__(
        self, source: Source, extra_keys: Collection[str], read_beside: Callable[[str], str]
    ) -> None:
        self.source = source
        self.problems = source.problems
        self.read_beside = read_beside
        """The text of a file named from the formula's folder. Raises `Unreadable`."""
        self._kept = {key.replace("-", "_") for key in (*CONVENTIONS, *extra_keys)}
        self._vocabularies: dict[type[Keys], Vocabulary] = {}

    def origin(self, path: KeyPath) -> Origin:
        return Origin(self.source.file, self.source.document.locate(path).line, path)

    def invalid(self, message: str, path: KeyPath, hint: str | None = None) -> None:
        self.problems.append(error("invalid-value", message, path, hint))

    def unread(self, path: KeyPath, hint: str | None, known: Vocabulary | None = None) -> None:
        """Warn of a key that means nothing here."""
        problem = unknown_key(path, known or Vocabulary(()))
        self.problems.append(problem._replace(severity=Severity.WARNING, hint=hint or problem.hint))

    def meow_only(self, path: KeyPath, what: str) -> None:
        self.source.meow_spellings.append((path, what))

    def record(self, shape: type[KeysT], data: Any, path: KeyPath) -> Record[KeysT] | None:
        """None if it is no mapping, or lacks a sound value for a required key."""
        if not isinstance(data, dict):
            self.problems.append(wrong_type("a mapping", data, path))
            return None
        known, spellings, kept = self._sorted_keys(shape, data, path)
        found: list[Problem] = []
        value = check_shape(shape, known, (), found)
        if value is None:
            for problem in found:
                key = str(problem.path[0])
                spelt = spellings.get(key, key)
                message = problem.message.replace(quote(key), quote(spelt), 1)
                where = (*path, spelt, *problem.path[1:])
                self.problems.append(problem._replace(path=where, message=message))
                known.pop(key, None)
            value = check_shape(shape, known, (), [])
        return Record(value, path, known, spellings, kept, not found) if value else None

    def nested(self, shape: type[KeysT], within: Record[Any], key: str) -> Record[KeysT] | None:
        if key not in within.data:
            return None
        return self.record(shape, within.data[key], within.path_of(key))

    def _sorted_keys(
        self, shape: type[Keys], data: dict[str, Any], path: KeyPath
    ) -> tuple[dict[str, Any], dict[str, str], dict[str, Any]]:
        keys, known, kept = keys_of(shape), {}, {}
        spellings: dict[str, str] = {}
        for spelt, value in data.items():
            key = spelt.replace("-", "_")
            key = shape.synonyms.get(key, key)
            if key in spellings:
                message = f"{quote(spelt)} means the same as {quote(spellings[key])}"
                self.invalid(message, (*path, spelt), "keep one")
            elif key not in keys and key in self._kept:
                kept[spelt] = value
            elif key not in keys:
                if shape not in self._vocabularies:
                    self._vocabularies[shape] = Vocabulary(_own_keys_first(shape))
                self.unread((*path, spelt), shape.hints.get(key), self._vocabularies[shape])
            elif value is not None:
                known[key], spellings[key] = value, spelt
                if key != spelt:
                    self.meow_only((*path, spelt), f"{quote(spelt)} for {quote(key)}")
        return known, spellings, kept

    def extras(self, shape: type[Keys], record: Record[Any]) -> dict[str, Any]:
        """The record's keys that `shape` has, or that are kept anywhere. Only keys are checked."""
        keys = keys_of(shape)
        found = {key: value for key, value in record.data.items() if key in keys}
        for key, value in found.items():
            held = (keys[key].json_schema_extra or {}).get("holds", ["text"])[0]
            if held != "text" and isinstance(value, dict):
                inner = getattr(shapes, held)
                if within := self.record(inner, value, record.path_of(key)):
                    self.extras(inner, within)
        return found | record.kept

    def items(
        self, record: Record[Any], key: str, *, bd_lists: bool = True
    ) -> Iterator[tuple[Any, KeyPath]]:
        """Each item of a list. One value stands for a list of one."""
        value, path = record.data.get(key, []), record.path_of(key)
        if isinstance(value, list) != bd_lists and key in record.data:
            written = "one value for the list" if bd_lists else "a list for"
            self.meow_only(path, f"{written} {quote(key)}")
        if isinstance(value, list):
            yield from ((item, (*path, index)) for index, item in enumerate(value))
        else:
            yield value, path

    def name(self, value: Any, path: KeyPath) -> Named | None:
        if isinstance(value, str) and value.strip():
            return Named(value, self.origin(path))
        self.problems.append(wrong_type("a name", value, path))
        return None

    def names(self, record: Record[Any], key: str) -> list[Named]:
        return [name for item in self.items(record, key) if (name := self.name(*item))]

    def named(self, record: Record[Any], key: str) -> Named:
        return Named(record.data[key], self.origin(record.path_of(key)))

    def scalar(self, value: Any, path: KeyPath) -> str | None:
        """A number or truth value as text, since that is all that a variable holds."""
        if type(value) in (int, float) and self.source.dialect == "meow":
            # YAML needs no quotes around text, so 3.10 and 007 are meant as they are written.
            written = _DIGITS.findall(self.source.document.text_from(path))
            return next((each for each in written if float(each) == value), as_text(value))
        if isinstance(value, str | int | float):
            return as_text(value)
        self.problems.append(wrong_type("text", value, path))
        return None

    def scalars(self, record: Record[Any], key: str) -> dict[str, str]:
        path, given = record.path_of(key), record.data.get(key, {})
        found = {name: self.scalar(value, (*path, name)) for name, value in given.items()}
        return {name: text for name, text in found.items() if text is not None}

    def one_of(self, record: Record[Any], *keys: str) -> str | None:
        """The one of `keys` that the record has, where it must have exactly one."""
        present = [key for key in keys if key in record]
        if len(present) > 1:
            self.invalid(f"{listed(present, 'and')} cannot be used together", record.path)
        elif not present:
            message = f"one of {listed(keys)} is required"
            self.problems.append(error("missing-key", message, record.path))
        return present[0] if len(present) == 1 else None

    def use(self, named: Named, relation: Relation, values: dict[str, str] | None = None) -> Use:
        self.source.uses.append(use := Use(named.name, relation, named.origin, values or {}))
        return use

    def condition(self, record: Record[Any], key: str) -> Unresolved | None:
        # Most formulas have no condition, and so need not import the parser.
        from sitegen.formulas.conditions.parsing import parse_test

        text, origin = self.named(record, key)
        try:
            return Unresolved(text, parse_test(text), origin)
        except InvalidCondition as cause:
            self.problems.append(error("invalid-condition", cause.message, origin.path, cause.hint))
            return None
