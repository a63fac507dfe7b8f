"""Molecules for people. Each function gives lines, in which authors' words are already inert."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from click import style

from sitegen.diagnostics import counted
from sitegen.molecules.evaluation import brief
from sitegen.molecules.events import Event
from sitegen.molecules.holds import Hold, summary
from sitegen.molecules.molecule import Digest
from sitegen.molecules.standing import Standing
from sitegen.molecules.verbs import Live
from sitegen.reports.entries import columns
from sitegen.reports.molecules import json
from sitegen.reports.terminal import inert, inert_lines

Lines = list[str]
Row = Sequence[str]

_ROWS_SHOWN = 20
_EVENTS = {
    "done": "Completed {step}",
    "repeated": "Its loop goes round again, {detail}",
    "exhausted": "{step}: {detail}",
    "opened": "Opened {step}: {detail}",
    "bonded": "Bonded {detail}",
}


def events(happened: Sequence[Event]) -> Lines:
    def sentence(event: Event) -> str:
        round_ = f" (round {event.round})" if event.kind == "done" and event.round > 1 else ""
        return inert(_EVENTS[event.kind].format(step=event.step, detail=event.detail) + round_)

    return _shortened([*map(sentence, happened)], "", everything=False)


def progress(
    live: Live, standing: Standing, *, queued: bool = False, everything: bool = False
) -> Lines:
    """`queued` also lists the steps that only wait their turn."""
    steps = live.run.state.steps
    ready = [
        (step, "" if steps[step].title == step else steps[step].title) for step in standing.ready
    ]
    closing = [("(completion)", summary(standing.closing))] if standing.closing else []
    sections = {"Ready": ready, "Blocked": [*_reasons(standing.stuck), *closing]}
    if queued or not (ready or sections["Blocked"]):
        sections["Waiting"] = _reasons(standing.queued)
    lines = [_headline(json.headline(live, standing))]
    for title, rows in sections.items():
        shown = _shortened(_table(rows, "  "), "  ", everything=everything)
        lines += ["", style(title, bold=True), *shown] if rows else []
    return lines


def whole(live: Live, standing: Standing) -> Lines:
    state, ready = live.run.state, set(standing.ready)

    def row(step: str) -> Row:
        if step in standing.stuck:
            word = "failed" if state.status(step) == "failed" else "blocked"
            return word, step, summary(standing.stuck[step])
        word = "ready" if step in ready else "waiting" if step in standing.queued else "complete"
        rounds, output = state.times_done[step], state.outputs.get(step)
        notes = [counted(rounds, "round")] if rounds > (word == "complete") else []
        return word, step, ", ".join(notes if output is None else [*notes, brief(output)])

    facts = [(f"{{{{{name}}}}}", brief(value)) for name, value in state.poured.variables.items()]
    facts += [("follows", other) for other in state.poured.after]
    facts += [("refers to", other) for other in state.poured.references]
    rows = [*map(row, state.steps), *(("left out", step, "") for step in state.left_out)]
    rows += [("blocked", "(completion)", hold.reason) for hold in standing.closing]
    return [_headline(json.headline(live, standing)), *_table(facts, "  "), "", *_table(rows, "  ")]


def step(live: Live, standing: Standing, id_: str) -> Lines:
    shown = json.step(live, id_)
    holds = standing.stuck.get(id_) or standing.queued.get(id_, [])
    facts = [("status", "ready" if id_ in standing.ready else shown["status"])]
    facts += [("title", shown["title"])] if shown["title"] != id_ else []
    facts += [("needs", ", ".join(shown["needs"]))] if shown["needs"] else []
    facts += [("gate", gate) for gate in shown["gates"]]
    facts += [("blocked", reason) for reason in dict.fromkeys(hold.reason for hold in holds)]
    facts += [("output", brief(shown["output"]))] if shown["rounds"] else []
    description = ["", *inert_lines(shown["description"])] if shown["description"] else []
    return [style(inert(id_), bold=True), *_table(facts, "  "), *description]


def digest(id_: str, record: Digest) -> Lines:
    rows = [
        (f"{place}.", step, "" if output is None else brief(output))
        for place, (step, output) in enumerate(record.history, 1)
    ]
    rows += [(status, step, "") for step, _, status in record.steps if status != "complete"]
    return [_headline(json.digest_headline(id_, record)), "", *_table(rows, "  ")]


def listing(headlines: Iterable[json.Json]) -> Lines:
    def row(each: json.Json) -> Row:
        steps = f"{each['complete']:,}/{each['total']:,}" if "total" in each else ""
        return each["id"], each["phase"], each["status"], steps, each.get("formula", "")

    if not (rows := [*map(row, headlines)]):
        return ["No molecules here. Start one with 'sitegen mol pour FORMULA'."]
    heading, *lines = _table([("ID", "PHASE", "STATUS", "STEPS", "FORMULA"), *rows], "")
    return [style(heading, bold=True), *lines]


def _headline(facts: json.Json) -> str:
    colour = {"finished": "green", "blocked": "yellow"}.get(facts["status"])
    subject = inert(f"{facts['id']} ({facts['phase']} of {facts['formula']})")
    steps = f"{facts['complete']:,} of {counted(facts['total'], 'step')} complete"
    return f"{subject}: {style(facts['status'], fg=colour, bold=True)}, {steps}"


def _reasons(blocked: Mapping[str, list[Hold]]) -> list[tuple[str, str]]:
    return [(step, summary(holds)) for step, holds in blocked.items()]


def _table(rows: Iterable[Row], indent: str) -> Lines:
    return [indent + line for line in columns(rows, coloured=None)]


def _shortened(lines: Lines, indent: str, *, everything: bool) -> Lines:
    if everything or len(lines) <= _ROWS_SHOWN:
        return lines
    unseen = f"and {len(lines) - _ROWS_SHOWN:,} more ('sitegen mol ready --all' lists them)"
    return [*islice(lines, _ROWS_SHOWN), indent + unseen]
