"""How one version of a pipeline's compiled records differs from another."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sitegen.catalogue.provenance.model import Change
from sitegen.diagnostics import KeyPath, format_path, quote
from sitegen.documents.values import ABSENT, Difference, differences
from sitegen.pipelines.pipeline import Pipeline
from sitegen.pipelines.seeds import Json

_Records = dict[tuple[str, str, int], tuple[KeyPath, Json]]
_WRAPPERS = ("config", "operator", "actionConfig")


def pipeline_changes(before: Pipeline, after: Pipeline) -> Iterator[Change]:
    for field, old, new in (("id", before.id, after.id), ("title", before.title, after.title)):
        if old != new:
            yield Change("the pipeline", field, _shown(old), _shown(new))
    yield from _changes(
        *(_keyed([("input", i) for i in p.compiled_inputs]) for p in (before, after))
    )
    yield from seed_changes(before.seeds, after.seeds)


def seed_changes(before: list[Json], after: list[Json]) -> Iterator[Change]:
    """Records are paired by id. Those that only `before` has come first."""
    return _changes(*(_keyed([*map(_noun_and_payload, seeds)]) for seeds in (before, after)))


def _noun_and_payload(seed: Json) -> tuple[str, Json]:
    # A seed belongs to no run. That one does is worth saying; which run's key it has is private.
    keyed = {} if seed["key"] is None else {"key": "a run's key"}
    return seed["kind"].split(".")[1], {**seed["payload"], **keyed}


def _keyed(records: list[tuple[str, Json]]) -> _Records:
    keyed: _Records = {}
    seen: Counter[Any] = Counter()
    for noun, record in records:
        name = str(record.get("id"))
        keyed[noun, name, seen[noun, name]] = ((f"{noun}s", seen[noun]), record)
        seen.update([noun, (noun, name)])
    return keyed


def _changes(before: _Records, after: _Records) -> Iterator[Change]:
    def subject(key: tuple[str, str, int]) -> str:
        return f"{key[0]} {quote(key[1])}"

    yield from (Change(subject(key), "", "present", None) for key in before if key not in after)
    for key, (path, record) in after.items():
        if key not in before:
            yield Change(subject(key), "", None, "present", path)
            continue
        for found in differences(before[key][1], record):
            if not _is_alias(found):
                place = (*path, *_as_authored(found.path))
                field = format_path(found.path)
                yield Change(subject(key), field, _shown(found.before), _shown(found.after), place)
    orders = [key for key in before if key in after], [key for key in after if key in before]
    for place_before, (was, now) in enumerate(zip(*orders, strict=True), 1):
        if was != now:
            places = str(orders[0].index(now) + 1), str(place_before)
            yield Change(subject(now), "its place in the order", *places, after[now][0])
            break


def _is_alias(found: Difference) -> bool:
    """Other loaders may keep a rule's `latest`, which we write as `overwrite`."""
    in_rule = found.path[-5:-2] == ("config", "wind", "collect") and found.path[-1] == "reduce"
    return in_rule and all(side in ("latest", "overwrite") for side in (found.before, found.after))


def _as_authored(path: KeyPath) -> KeyPath:
    if "schema" in path:
        path = path[: path.index("schema") + 1]
    return tuple("on" if key == "subscribesTo" else key for key in path if key not in _WRAPPERS)


def _shown(value: Any) -> str | None:
    if value is ABSENT:
        return None
    return json.dumps(value, ensure_ascii=False)
