"""The rows of the bond table that change a graph."""

from collections.abc import Container, Mapping
from dataclasses import replace
from itertools import count

from sitegen.diagnostics import quote
from sitegen.errors import Refusal
from sitegen.formulas.library import Library
from sitegen.formulas.proto import Proto, Step
from sitegen.molecules.budget import Budget
from sitegen.molecules.grafting import exits, following, renamed, without
from sitegen.molecules.molecule import Molecule
from sitegen.molecules.pouring import pour, variable_names
from sitegen.molecules.supplies import sound


def compound(first: Proto, second: Proto, *, parallel: bool) -> Proto:
    """proto + proto. Of two variables with one name, the first wins."""
    first_ids, second_ids = _ids(first), _ids(second)
    first = _apart(first, second_ids, second_ids)
    second = _apart(second, first_ids, _ids(first))
    variables = {**first.vars, **second.vars, **first.vars}
    undeclared = dict.fromkeys([*first.undeclared, *second.undeclared])
    order = "beside" if parallel else "and then"
    return replace(
        _joined(first, second, parallel=parallel),
        name=f"{first.name}-{second.name}",
        type="workflow",
        description=f"{first.name} {order} {second.name}.",
        vars=variables,
        undeclared=tuple(name for name in undeclared if name not in variables),
        extras={},
    )


def attach(host: Molecule, guest: Molecule, *, guest_first: bool, parallel: bool) -> Molecule:
    """proto + mol, or proto + wisp: `guest` is newly poured. The host's steps keep their ids."""
    taken = _ids(host.proto)
    added = _apart(guest.proto, taken, taken)
    pair = (added, host.proto) if guest_first else (host.proto, added)
    done = {step for step, status in host.statuses.items() if status == "complete"}
    joined = _joined(*pair, parallel=parallel, done=done)
    return replace(
        host,
        proto=replace(joined, name=host.proto.name, description=host.proto.description),
        variables={**guest.variables, **host.variables},
        left_out=(*host.left_out, *guest.left_out),
        bondable={**guest.bondable, **host.bondable},
    )


def transformed(proto: Proto, by: Proto, library: Library, target: str | None = None) -> Proto:
    """expansion + workflow, or aspect + proto. It is refused if it would change nothing."""
    result = sound(library.apply(proto, sound(by, library).file, target), library)
    for each in result.diagnostics:
        if each.code == "matches-nothing":
            message = f"{quote(by.name)} would change nothing: {each.message}"
            raise Refusal(message, each.hint or "choose its steps with '--target PATTERN'")
    return result


def advised(
    molecule: Molecule,
    aspect: Proto,
    library: Library,
    given: Mapping[str, str],
    target: str | None = None,
) -> Molecule:
    """aspect + mol, or aspect + wisp. A step that has been done is past advising."""
    before = {step.id: step for step in molecule.proto.steps}
    woven = transformed(molecule.proto, aspect, library, target)
    targets = {s.id: s.origin.rules[0].target for s in woven.steps if s.id not in before}
    too_late = {step for step, advises in targets.items() if advises in molecule.statuses}
    if targets and len(too_late) == len(targets):
        raise Refusal(f"{quote(aspect.name)} matches only steps that are already done")

    def unless_done(step: Step) -> Step:
        return before[step.id] if step.id in molecule.statuses else step

    woven = without(replace(woven, steps=tuple(map(unless_done, woven.steps))), too_late)
    values = {**molecule.variables, **given}
    poured = pour(woven, {name: values[name] for name in variable_names(woven) if name in values})
    arm_with = {step: arm for arm in molecule.arms for step in arm.steps}
    members: dict[object, list[str]] = {}
    for step in poured.proto.steps:
        members.setdefault(arm_with.get(targets.get(step.id) or step.id), []).append(step.id)
    return replace(
        molecule,
        proto=poured.proto,
        variables={**poured.variables, **molecule.variables},
        left_out=(*molecule.left_out, *poured.left_out),
        arms=tuple(replace(arm, steps=tuple(members.get(arm, ()))) for arm in molecule.arms),
    )


def _ids(proto: Proto) -> set[str]:
    return {step.id for step in proto.steps}


def _apart(proto: Proto, clashing: set[str], taken: set[str]) -> Proto:
    """Each clashing id gets the formula's name in front, and a number if that is taken too."""
    own = _ids(proto)
    ids, used = own & clashing, own | taken
    prefixes = (f"{proto.name}-{n}." if n > 1 else f"{proto.name}." for n in count(1))
    prefix = next(each for each in prefixes if used.isdisjoint(each + step for step in ids))
    return renamed(proto, lambda step: prefix + step if step in ids else step)


def _joined(first: Proto, second: Proto, *, parallel: bool, done: Container[str] = ()) -> Proto:
    """Unless they run side by side, the second also waits for the gates that close the first."""
    budget = Budget().spend(first.steps).spend(second.steps)
    later = second.steps
    if not parallel:
        later = following(later, exits(first.steps), first.gates, budget, done)
    return replace(
        first,
        steps=(*first.steps, *later),
        gates=(*first.gates, *second.gates),
        lineage=tuple(dict.fromkeys([*first.lineage, *second.lineage])),
        max_expansion_depth=max(first.max_expansion_depth, second.max_expansion_depth),
    )
