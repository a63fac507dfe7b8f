"""A whole molecule file, or the digest that replaces it."""

from collections.abc import Iterable
from typing import Any

from sitegen.diagnostics import quote
from sitegen.formulas.ordering import in_order, waits
from sitegen.formulas.proto_json import present
from sitegen.molecules.loops import circuits
from sitegen.molecules.molecule import Arm, Completion, Digest, Molecule
from sitegen.molecules.storage.conditions import read_gates, write_gates
from sitegen.molecules.storage.graphs import read_by_gates, read_graph, require_steps, write_graph
from sitegen.molecules.storage.records import Damaged, Record

FORMAT = 1


class TooNew(Exception):
    pass


def write(content: Molecule | Digest) -> dict[str, Any]:
    if isinstance(content, Digest):
        return {"format": FORMAT, "kind": "digest", **_write_digest(content)}
    return {"format": FORMAT, "kind": "molecule", **_write_molecule(content)}


def read(data: Any) -> Molecule | Digest:
    """Raises `TooNew` or `Damaged`."""
    record = Record(data, "the file")
    if (number := record.get("format", int)) > FORMAT:
        raise TooNew(f"its format is {number}, and this sitegen reads only up to {FORMAT}")
    record.choice("format", (FORMAT,))
    is_digest = record.choice("kind", ("molecule", "digest")) == "digest"
    return _read_digest(record) if is_digest else _read_molecule(record)


def _write_molecule(molecule: Molecule) -> dict[str, Any]:
    return write_graph(molecule.proto) | present(
        variables=dict(molecule.variables),
        left_out=molecule.left_out,
        bondable={file: write_graph(proto) for file, proto in molecule.bondable.items()},
        arms=[
            present(of=arm.of, formula=arm.formula, steps=arm.steps, gates=write_gates(arm.gates))
            for arm in molecule.arms
        ],
        after=molecule.after,
        references=molecule.references,
        statuses=dict(molecule.statuses),
        opened=sorted(molecule.opened),
        rounds=dict(molecule.rounds),
        history=_write_history(molecule.history),
    )


def _read_molecule(record: Record) -> Molecule:
    bondable, statuses, rounds = (
        Record(record.get(key, dict, {}), f"'{key}'") for key in ("bondable", "statuses", "rounds")
    )
    molecule = Molecule(
        read_graph(record),
        record.text_map("variables"),
        record.texts("left_out"),
        {file: read_graph(bondable.record(file)) for file in bondable.data},
        tuple(
            Arm(arm.get("of", str), arm.get("formula", str), arm.texts("steps"), read_gates(arm))
            for arm in record.records("arms")
        ),
        record.texts("after"),
        record.texts("references"),
        {step: statuses.choice(step, ("complete", "failed")) for step in statuses.data},
        frozenset(record.texts("opened")),
        {step: rounds.get(step, int) for step in rounds.data},
        _read_history(record),
    )
    _check(molecule)
    return molecule


def _check(molecule: Molecule) -> None:
    """What the engine takes for granted."""
    named = [*molecule.statuses, *molecule.opened, *molecule.rounds, *dict(molecule.history)]
    bonded: set[str] = set()
    for arm in reversed(molecule.arms):
        bonded.update(arm.steps)
        if arm.of in bonded:
            raise Damaged(f"an arm of {quote(arm.of)} comes before that step was bonded")
        named += [arm.of, *arm.steps, *read_by_gates(arm.gates)]
    require_steps(molecule.proto, named)
    for proto in (molecule.proto, *molecule.bondable.values()):
        moments = waits(proto.steps)
        if sum(1 for _ in in_order(moments)) < len(moments):
            raise Damaged("its steps wait for each other in a cycle")
        for hook in (step.on_complete for step in proto.steps if step.on_complete):
            if hook.file is not None and hook.file not in molecule.bondable:
                raise Damaged(f"it lacks the formula {quote(hook.bond)}")
    if failed := {step for step, status in molecule.statuses.items() if status == "failed"}:
        for step in failed.difference(*(each.steps for each in circuits(molecule.proto.steps))):
            raise Damaged(f"{quote(step)} has failed, and is in no loop")


def _write_digest(digest: Digest) -> dict[str, Any]:
    return {
        "formula": digest.formula,
        "finished": digest.finished,
        "variables": dict(digest.variables),
        "steps": [{"id": id_, "title": title, "status": to} for id_, title, to in digest.steps],
        "history": _write_history(digest.history),
    }


def _read_digest(record: Record) -> Digest:
    statuses = ("open", "complete", "failed")
    steps = tuple(
        (step.get("id", str), step.get("title", str), step.choice("status", statuses))
        for step in record.records("steps")
    )
    formula, finished = record.get("formula", str), record.get("finished", bool)
    return Digest(formula, finished, record.text_map("variables"), steps, _read_history(record))


def _write_history(history: Iterable[Completion]) -> list[dict[str, Any]]:
    return [{"step": step, "output": output} for step, output in history]


def _read_history(record: Record) -> tuple[Completion, ...]:
    done = record.records("history")
    return tuple(Completion(each.get("step", str), each.data.get("output")) for each in done)
