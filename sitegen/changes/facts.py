"""The facts that a pipeline publishes, which are what others build on."""

from collections.abc import Iterator
from typing import NamedTuple

from sitegen.changes.model import Change, breaking
from sitegen.changes.promises import ANYTHING, broken_promises
from sitegen.diagnostics import quote
from sitegen.pipelines.grammar import ClosingService, EmitDescriptor, Service
from sitegen.pipelines.pipeline import Pipeline
from sitegen.pipelines.schemas import Schema


class _Outlet(NamedTuple):
    name: str
    is_fact: bool = True
    """Otherwise it is the result that the descriptor of this name unfolds."""

    def __str__(self) -> str:
        return f"the {'fact' if self.is_fact else 'unfolding descriptor'} {quote(self.name)}"


_Writers = dict[str, Schema | None]
"""By descriptor, the schema of the result. None for one that publishes no result."""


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


def _lost(earlier: _Writers, name: str, result: Schema | None) -> list[str]:
    """A reader had to accept what any earlier writer published, so one match is enough."""
    closest = _lost_since(earlier.get(name, next(iter(earlier.values()))), result)
    return closest if closest and all(_lost_since(e, result) for e in earlier.values()) else []


def _lost_since(old: Schema | None, new: Schema | None) -> list[str]:
    if old is None:
        return []
    if new is None:
        return ["there may now be no 'result'"]
    lost = list(broken_promises(old, new))
    return ["'result' no longer has a schema"] if lost and new is ANYTHING else lost


def _outlets(pipeline: Pipeline) -> dict[_Outlet, _Writers]:
    outlets: dict[_Outlet, _Writers] = {}
    for outlet, writer, result in _publications(pipeline):
        outlets.setdefault(outlet, {})[writer] = result
    return outlets


def _publications(pipeline: Pipeline) -> Iterator[tuple[_Outlet, str, Schema | None]]:
    def result_of(service: Service | ClosingService) -> Schema:
        file = pipeline.schemas.get(service.schema_ref or "")
        return (file and file.schema) or ANYTHING

    for each in pipeline.descriptors:
        if isinstance(each, EmitDescriptor):
            yield _Outlet(each.writes), each.id, None
        elif unfold := each.service.emit.unfold:
            close = unfold.close
            yield _Outlet(each.id, is_fact=False), each.id, result_of(each.service)
            yield _Outlet(unfold.head.writes), each.id, None
            yield _Outlet(close.service.emit.writes), close.id, result_of(close.service)
        elif each.service.emit.writes:
            yield _Outlet(each.service.emit.writes), each.id, result_of(each.service)
