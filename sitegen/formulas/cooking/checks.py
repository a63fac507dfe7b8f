"""What can be wrong with a whole cooked graph."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from sitegen.diagnostics import Vocabulary, quote
from sitegen.formulas.conditions import Aggregate, StepTest
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.ordering import Moment, Start, in_order, waits
from sitegen.formulas.proto import Gate, Origin, Step
from sitegen.formulas.texts import VARIABLE, gate_texts, step_texts
from sitegen.graphs import cycles, shortest_cycle

_LONGEST_CYCLE = 20


def check_cycles(kitchen: Kitchen, steps: Sequence[Step]) -> None:
    graph = waits(steps)
    for component in cycles(graph):
        way = shortest_cycle(graph, component)
        message = f"these steps wait for each other: {_spelled(way)}"
        is_nested = any(isinstance(moment, Start) for moment in way) or any(
            needed not in kitchen.bench.nodes[step].needs for step, needed in pairwise(_ids(way))
        )
        hint = "a child starts when its parent may, and a parent completes after its children"
        origin = _closing_need(kitchen, way)
        kitchen.findings.error("dependency-cycle", message, origin, hint if is_nested else None)


def _ids(way: Sequence[Moment]) -> list[str]:
    return [moment.step if isinstance(moment, Start) else moment for moment in way]


def _spelled(way: Sequence[Moment]) -> str:
    names = [quote(id_) for id_, _ in groupby(_ids(way))]
    if len(names) > _LONGEST_CYCLE + 2:
        names[_LONGEST_CYCLE:-1] = [f"{len(names) - _LONGEST_CYCLE - 1:,} more"]
    return " -> ".join(names)


def _closing_need(kitchen: Kitchen, way: Sequence[Moment]) -> Origin:
    """The need most likely to be the mistake: the last written in the formula's own file."""
    nodes, own = kitchen.bench.nodes, kitchen.findings.document.file
    needs = (nodes[step].needs.get(needed) for step, needed in pairwise(_ids(way)))
    origins = [need.origin for need in needs if need]
    return max(origins, key=lambda origin: (origin.file == own, origin.line))


def check_gates(kitchen: Kitchen, steps: Sequence[Step]) -> None:
    """A gate should read only steps that are sure to have completed before its own starts."""
    parents = {step.parent for step in steps}
    doubts: dict[Moment, list[tuple[str, Gate, str]]] = {}
    for step in steps:
        if step.gates:
            sure = set(step.needs) - {need.step for need in step.conditional_needs}
            reads = [(g, x) for g in step.gates for x in _read_by(g)]
            if unsure := [(step.id, gate, read) for gate, read in reads if read not in sure]:
                doubts[Start(step.id) if step.id in parents else step.id] = unsure
    if not doubts:
        return
    read = {each[2] for unsure in doubts.values() for each in unsure}
    bits = {id_: bit for bit, id_ in enumerate(step.id for step in steps if step.id in read)}
    for moment, upstream in _upstream(waits(steps, certain=True), bits):
        for gated, gate, id_ in doubts.get(moment, ()):
            if not upstream >> bits[id_] & 1:
                _report_gate(kitchen, gated, gate, id_)


def _read_by(gate: Gate) -> Sequence[str]:
    test = gate.condition.test if gate.condition else None
    if isinstance(test, Aggregate):
        return test.steps or test.of  # With no members yet, they are to be bonded to these.
    return test.steps if isinstance(test, StepTest) else ()


def _upstream(
    graph: Mapping[Moment, Sequence[Moment]], bits: Mapping[str, int]
) -> Iterator[tuple[Moment, int]]:
    """Each moment, with a bit set for each of those steps that has completed by then."""
    waiting = Counter(each for before in graph.values() for each in before)
    completed: dict[Moment, int] = {}
    for moment in in_order(graph):
        upstream = 0
        for each in graph[moment]:
            waiting[each] -= 1
            upstream |= completed[each] if waiting[each] else completed.pop(each)
        yield moment, upstream
        if waiting[moment]:
            is_read = isinstance(moment, str) and moment in bits
            completed[moment] = upstream | 1 << bits[str(moment)] if is_read else upstream


def _report_gate(kitchen: Kitchen, gated: str, gate: Gate, read: str) -> None:
    if read == gated:
        message = f"the gate before {quote(gated)} reads that same step, which has not run yet"
        hint = "gate the next step, or use a loop with 'until'"
    else:
        message = f"the gate before {quote(gated)} reads {quote(read)}, which need not have run"
        hint = f"make {quote(gated)} need {quote(read)}, or read an earlier step"
    kitchen.findings.warning("gate-not-upstream", message, gate.origin.within("condition"), hint)


def undeclared_variables(
    kitchen: Kitchen, steps: Sequence[Step], gates: Sequence[Gate]
) -> dict[str, Origin]:
    """Each variable that is used and not declared, with its first use."""
    found: dict[str, Origin] = {}

    def fresh(text: str) -> list[str]:
        return [x for x in VARIABLE.findall(text) if x not in kitchen.vars and x not in found]

    for gate in (*(gate for step in steps for gate in step.gates), *gates):
        for text in gate_texts(gate):
            found |= dict.fromkeys(fresh(text), gate.origin)
    for step in steps:
        for key, text in step_texts(step):
            if "{{" in text and (names := fresh(text)):
                origin = step.loop.origin if step.loop and key == "loop" else None
                found |= dict.fromkeys(names, origin or kitchen.bench.nodes[step.id].at(key))
    return found


def check_variables(
    kitchen: Kitchen, undeclared: Mapping[str, Origin], allowed: Collection[str]
) -> None:
    if not kitchen.is_whole or kitchen.is_missing_variables:
        return
    declared = Vocabulary(kitchen.vars)
    for name, origin in undeclared.items():
        if name not in allowed:
            message = f"the variable {quote(name)} is used but not declared"
            hint = declared.did_you_mean(name) or "declare it under 'vars'"
            kitchen.findings.warning("undeclared-variable", message, origin, hint, about=name)
