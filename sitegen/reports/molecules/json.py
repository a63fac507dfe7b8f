"""Molecules for scripts."""

from collections.abc import Iterable
from typing import Any

from sitegen.molecules.events import Event
from sitegen.molecules.holds import Hold
from sitegen.molecules.molecule import Completion, Digest
from sitegen.molecules.standing import Standing
from sitegen.molecules.verbs import Live

Json = dict[str, Any]


def headline(live: Live, standing: Standing) -> Json:
    state = live.run.state
    return {
        "id": live.id,
        "phase": live.phase,
        "formula": state.poured.proto.name,
        "status": standing.status,
        "complete": sum(map(state.is_complete, state.steps)),
        "total": len(state.steps),
    }


def progress(live: Live, standing: Standing, events: Iterable[Event] | None = None) -> Json:
    blocked = standing.stuck | standing.queued
    shown = headline(live, standing) | {
        "ready": standing.ready,
        "blocked": [{"id": step, "by": _holds(holds)} for step, holds in blocked.items()],
        "closing": _holds(standing.closing),
    }
    if events is not None:
        shown["events"] = [
            {"kind": each.kind, "step": each.step, "round": each.round, "detail": each.detail}
            for each in events
        ]
    return shown


def whole(live: Live, standing: Standing) -> Json:
    state = live.run.state
    return progress(live, standing) | {
        "variables": dict(state.poured.variables),
        "after": state.poured.after,
        "references": state.poured.references,
        "left_out": state.left_out,
        "steps": [step(live, id_) for id_ in state.steps],
        "history": _history(state.history),
    }


def step(live: Live, id_: str) -> Json:
    state = live.run.state
    found, arm = state.steps[id_], state.arm_with.get(id_)
    return {
        "id": id_,
        "title": found.title,
        "description": found.description,
        "status": state.status(id_),
        "needs": found.needs,
        "gates": [str(gate) for gate in found.gates],
        "parent": found.parent,
        "bonded_to": arm and arm.of,
        "rounds": state.times_done[id_],
        "output": state.outputs.get(id_),
    }


def digest_headline(id_: str, digest: Digest) -> Json:
    return {
        "id": id_,
        "phase": "digest",
        "formula": digest.formula,
        "status": "finished" if digest.finished else "unfinished",
        "complete": sum(status == "complete" for _, _, status in digest.steps),
        "total": len(digest.steps),
    }


def whole_digest(id_: str, digest: Digest) -> Json:
    return digest_headline(id_, digest) | {
        "variables": dict(digest.variables),
        "steps": [{"id": step, "title": title, "status": to} for step, title, to in digest.steps],
        "history": _history(digest.history),
    }


def _holds(holds: Iterable[Hold]) -> list[Json]:
    return [
        {"kind": kind, "reason": reason} for kind, reason in dict.fromkeys(h[:2] for h in holds)
    ]


def _history(history: Iterable[Completion]) -> list[Json]:
    return [each._asdict() for each in history]
