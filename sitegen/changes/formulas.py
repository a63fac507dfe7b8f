"""How one cooked formula differs from another. Where a step was written plays no part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sitegen.catalogue.catalogue import Catalogue
from sitegen.changes.callers import newly_left_out, newly_required
from sitegen.changes.formula_fields import header_fields, present, step_fields, variable_fields
from sitegen.changes.gates import gate_changes
from sitegen.changes.model import Change, breaking
from sitegen.changes.orderings import lost_orderings
from sitegen.changes.records import field_changes, record_changes
from sitegen.diagnostics import quote
from sitegen.formulas.proto import Proto, Step


def formula_changes(old: Proto, new: Proto, base: Catalogue, head: Catalogue) -> Iterator[Change]:
    before = _at_work(old, base)
    yield from _proto_changes(before, _at_work(new, head))
    if old.name == new.name:
        yield from _takeover(before, base, head)


def _takeover(before: Proto, base: Catalogue, head: Catalogue) -> Iterator[Change]:
    """A new file can take a formula's name, and so its callers, without touching it."""
    name, file = before.name, before.file
    for origin in (file, None):
        was, now = (each.formulas.find(name, origin) for each in (base, head))
        if was.file == file != now.file:
            yield _redirection(name, [file], [now.file] if now.file else now.rivals)
            if now.file:
                rival = _at_work(head.formulas.cook(now.file), head)
                for each in _proto_changes(before, rival):
                    if each.breaking:
                        yield each._replace(message=f"in {quote(now.file)}, {each.message}")
            return


def _at_work(proto: Proto, catalogue: Catalogue) -> Proto:
    """An expansion or aspect has no steps, so it is known by those that it gives a sample."""
    if not (shown := catalogue.formulas.demonstration(proto.file)):
        return proto
    extras = {**proto.extras, **present(pointcuts=list(shown.pointcuts))}
    return replace(proto, steps=shown.after.steps, gates=shown.after.gates, extras=extras)


def _proto_changes(before: Proto, after: Proto) -> Iterator[Change]:
    yield from _reference_changes(before, after)
    if not after.valid:
        if before.valid:
            yield breaking("entry-broken", "it no longer cooks")
        yield from field_changes("source", "the file", before.document.data, after.document.data)
        return
    if not before.valid:
        yield Change("entry-repaired", "it cooks now, and did not before")
    if before.type != after.type:
        message = f"its type was {quote(before.type)}, and is now {quote(after.type)}"
        yield Change("type-changed", message, not (before.is_runnable and after.is_runnable))
    yield from field_changes("formula", "the formula", header_fields(before), header_fields(after))
    yield from _variable_changes(before, after)
    yield from _step_changes(before, after)


def _reference_changes(before: Proto, after: Proto) -> Iterator[Change]:
    def resolved(proto: Proto) -> dict[str, list[str]]:
        files: dict[str, set[str]] = {}
        for each in proto.references:
            files.setdefault(each.name, set()).update([each.file] if each.file else [])
        return {name: sorted(found) for name, found in files.items() if found}

    old, new = resolved(before), resolved(after)
    for name in old:
        if name in new and old[name] != new[name]:
            yield _redirection(name, old[name], new[name])


def _redirection(name: str, before: Sequence[str], after: Sequence[str]) -> Change:
    files = "several files" if after[1:] else "another file"
    message = f"the name {quote(name)} now resolves to {files}"
    return Change("reference-changed", message).between("\n".join(before), "\n".join(after))


def _variable_changes(before: Proto, after: Proto) -> Iterator[Change]:
    yield from newly_required(before, after)
    old, new = ({v.name: variable_fields(v) for v in p.vars.values()} for p in (before, after))
    yield from record_changes("variable", old, new)


def _step_changes(before: Proto, after: Proto) -> Iterator[Change]:
    fields = ({step.id: step_fields(step) for step in proto.steps} for proto in (before, after))
    for change in record_changes("step", *fields):
        yield change._replace(breaking=change.code == "step-removed")
    yield from newly_left_out(before, after)
    for waiter, awaited in lost_orderings(before.steps, after.steps):
        message = f"the step {quote(waiter)} no longer waits for {quote(awaited)}"
        yield breaking("ordering-removed", message)
    yield from gate_changes(before, after)
    later = {step.id: step for step in after.steps}
    for step in before.steps:
        if step.id in later:
            yield from _fan_changes(step, later[step.id])


def _fan_changes(before: Step, after: Step) -> Iterator[Change]:
    if before.on_complete and not after.on_complete:
        message = f"the step {quote(before.id)} no longer bonds {quote(before.on_complete.bond)}"
        yield breaking("fan-out-removed", message)
    old, new = before.waits_for, after.waits_for
    if old and not (new and new.any_one <= old.any_one and set(old.steps) <= set(new.steps)):
        message = f"the step {quote(before.id)} no longer waits for {quote(old.text)} as it did"
        yield breaking("ordering-removed", message)
