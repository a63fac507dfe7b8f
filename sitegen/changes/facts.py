"""The facts that a pipeline publishes, which are what others build on."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sitegen.changes.model import Change, breaking
from sitegen.changes.promises import ANYTHING, broken_promises
from sitegen.diagnostics import quote
from sitegen.pipelines.grammar import ClosingService, EmitDescriptor, Knot, SemanticKnot, Service
from sitegen.pipelines.pipeline import Pipeline
from sitegen.pipelines.schemas import Schema


class _Outlet(NamedTuple):
    name: str
    is_fact: bool = True
    """Otherwise it is the result that the descriptor of this name unfolds."""

    def __str__(self) -> str:
        return f"the {'fact' if self.is_fact else 'unfolding descriptor'} {quote(self.name)}"


class _Content(NamedTuple):
    """What a writer puts in a fact, besides the fields that say who wrote it."""

    fields: Collection[str]
    result: Schema | None = None


_Writers = dict[str, _Content]
"""By descriptor."""


def fact_changes(before: Pipeline, after: Pipeline) -> Iterator[Change]:
    old, new = _outlets(before), _outlets(after)
    for outlet in old:
        if outlet.is_fact and outlet not in new:
            yield breaking("fact-removed", f"{outlet} is no longer published")
    for outlet, writers in new.items():
        if outlet in old:
            lost = (each for name in writers for each in _lost(old[outlet], name, writers[name]))
            for promise in dict.fromkeys(lost):
                yield breaking("result-loosened", f"in {outlet}, {promise}")
        elif outlet.is_fact:
            yield Change("fact-added", f"{outlet} is now published")


def _lost(earlier: _Writers, name: str, content: _Content) -> list[str]:
    """A writer is held to its own word. A new one may keep that of any earlier writer."""
    if name in earlier:
        return _lost_since(earlier[name], content)
    closest = _lost_since(next(iter(earlier.values())), content)
    return closest if all(_lost_since(each, content) for each in earlier.values()) else []


def _lost_since(old: _Content, new: _Content) -> list[str]:
    if not (old.result and new.result):
        return [f"there may now be no {quote(f)}" for f in old.fields if f not in new.fields]
    lost = list(broken_promises(old.result, new.result))
    return ["'result' no longer has a schema"] if lost and new.result is ANYTHING else lost


def _outlets(pipeline: Pipeline) -> dict[_Outlet, _Writers]:
    outlets: dict[_Outlet, _Writers] = {}
    for outlet, writer, content in _publications(pipeline):
        outlets.setdefault(outlet, {})[writer] = content
    return outlets


def _understanding(knot: Knot) -> _Content:
    is_semantic = isinstance(knot, SemanticKnot)
    parts = ("state", "grade") if is_semantic else (rule.slot for rule in knot.wind.collect)
    return _Content(dict.fromkeys(f"understanding.{part}" for part in parts))


def _publications(pipeline: Pipeline) -> Iterator[tuple[_Outlet, str, _Content]]:
    def result_of(service: Service | ClosingService) -> _Content:
        file = pipeline.schemas.get(service.schema_ref or "")
        return _Content(["result"], (file and file.schema) or ANYTHING)

    understandings = {knot.id: _understanding(knot) for knot in pipeline.knots}
    for each in pipeline.descriptors:
        if isinstance(each, EmitDescriptor):
            yield _Outlet(each.writes), each.id, understandings.get(each.on, _Content(()))
        elif unfold := each.service.emit.unfold:
            close = unfold.close
            yield _Outlet(each.id, is_fact=False), each.id, result_of(each.service)
            yield _Outlet(unfold.head.writes), each.id, _Content(unfold.head.data)
            yield _Outlet(close.service.emit.writes), close.id, result_of(close.service)
        elif each.service.emit.writes:
            yield _Outlet(each.service.emit.writes), each.id, result_of(each.service)
