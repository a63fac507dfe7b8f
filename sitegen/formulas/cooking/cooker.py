"""The order of a cook: lay out the written steps, apply each rule, resolve names, check."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from sitegen.formulas import limits, source
from sitegen.formulas.cooking import advising, checks, expanding, inserting, repeating, unrolling
from sitegen.formulas.cooking.bench import Need, Node
from sitegen.formulas.cooking.freezing import freeze
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.making import Heritage, Maker
from sitegen.formulas.cooking.wiring import connect
from sitegen.formulas.limits import LimitExceeded
from sitegen.formulas.proto import Loop, Origin, Proto
from sitegen.formulas.recipes import Recipe
from sitegen.formulas.source import Expand, InlineExpansions, Rule, StepLoops, Unroll

_WORTH_SHOWING = 20_000
"""The steps and needs of a refused formula that are kept. More would make the refusal slow."""


def _skip(kitchen: Kitchen, rule: source.Skipped) -> None:
    kitchen.lose(rule.words)
    kitchen.is_whole &= not rule.is_aspect


_RULES: dict[type, Callable[[Kitchen, Any], None]] = {
    source.InSequence: inserting.sequence,
    source.Insert: inserting.insert,
    source.Branch: inserting.branch,
    source.Guard: inserting.guard,
    source.Expand: expanding.expand,
    source.Map: expanding.map_over,
    source.Advise: advising.advise,
    source.Aspect: advising.apply_aspect,
    source.Repeat: repeating.repeat,
    source.Unroll: unrolling.unroll,
    source.Skipped: _skip,
}


class Cooker:
    """Stops at the first limit that would be passed."""

    def __init__(self, kitchen: Kitchen, *, expands_within: bool = True) -> None:
        self._kitchen = kitchen
        self._expands_within = expands_within
        self._has_stopped = False
        self._held: dict[tuple[type, str], list[Unroll | Expand]] = {}
        """Written steps' own `loop` and `expand`, until the turn of their kind and file."""

    def lay_out(self, recipe: Recipe) -> None:
        kitchen, steps = self._kitchen, recipe.steps.values()
        kitchen.is_whole &= recipe.is_whole
        kitchen.lose(id_ for each in recipe.sources for id_ in each.lost_ids)
        try:
            kitchen.bench.expect(steps=len(steps))
            batch = Maker(kitchen, Heritage(), {}).make(steps)
            kitchen.bench.expect(needs=len(batch.edges))
        except LimitExceeded as cause:
            self._stop(cause, Origin(recipe.source.file, 1, ("steps",)))
            return
        kitchen.bench.add(batch.nodes)
        connect(kitchen, batch)
        while kitchen.pending:
            self._hold(kitchen.pending.popleft())

    def lay_out_cooked(self, proto: Proto) -> None:
        """Start from a proto, to apply further rules to it."""
        bench = self._kitchen.bench
        loops: dict[tuple[str, ...], Loop] = {}
        for step in proto.steps:
            loop = step.loop and loops.setdefault(step.loop.body[:1], step.loop)
            bench.add([Node(step, gates=list(step.gates), loop=loop)])
        for node in bench:
            for each in node.step.conditional_needs:
                bench.link(node, each.step, Need(node.step.origin, (each.when,)))
            for needed in node.step.needs:
                if needed not in node.needs:
                    bench.link(node, needed, Need(node.step.origin))
        bench.gates += proto.gates

    def apply(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            if isinstance(rule, StepLoops):
                self._run(self._held.pop((Unroll, rule.origin.file), []), holding=True)
            elif isinstance(rule, InlineExpansions):
                self._run(self._held.pop((Expand, rule.origin.file), []))
            else:
                self._run([rule])

    def _hold(self, rule: Unroll | Expand) -> None:
        self._held.setdefault((type(rule), rule.origin.file), []).append(rule)

    def _run(self, rules: Sequence[Rule], *, holding: bool = False) -> None:
        """Each rule, and then the `loop` and `expand` of the steps that it made."""
        pending = self._kitchen.pending
        for rule in rules:
            self._run_one(rule)
            while pending:
                nested = pending.popleft()
                if isinstance(nested, Unroll) or (self._expands_within and not holding):
                    self._run_one(nested)
                else:
                    self._hold(nested)

    def _run_one(self, rule: Rule) -> None:
        try:
            if not self._has_stopped:
                _RULES[type(rule)](self._kitchen, rule)
        except LimitExceeded as cause:
            self._stop(cause, rule.origin)

    def _stop(self, cause: LimitExceeded, origin: Origin) -> None:
        self._kitchen.findings.error("limit-exceeded", str(cause), origin)
        self._kitchen.is_whole = False
        self._has_stopped = True

    def finish(self, proto: Proto, allowed_variables: Collection[str]) -> Proto:
        """`proto` with the cooked steps, gates and variables. Findings are left in the kitchen."""
        kitchen = self._kitchen
        is_too_wordy = sum(map(_mentions, kitchen.bench)) > limits.MENTIONS
        if is_too_wordy and not self._has_stopped:
            cause = f"its steps would repeat more than {limits.MENTIONS:,} characters of names"
            self._stop(LimitExceeded(cause), Origin(proto.file, 1))
        if is_too_wordy or (self._has_stopped and kitchen.bench.size > _WORTH_SHOWING):
            return replace(proto, steps=(), gates=(), vars=kitchen.vars)
        steps, gates = freeze(kitchen)
        checks.check_cycles(kitchen, steps)
        # A need that was skipped for a mistake may be the one that a gate relies on.
        if kitchen.is_whole and not kitchen.findings.has_errors:
            checks.check_gates(kitchen, steps)
        undeclared = checks.undeclared_variables(kitchen, steps, gates)
        checks.check_variables(kitchen, undeclared, allowed_variables)
        names = tuple(undeclared)
        return replace(proto, steps=steps, gates=gates, vars=kitchen.vars, undeclared=names)


def _mentions(node: Node) -> int:
    """These share one string in memory, but are spelt out each time that the proto is printed."""
    step, loop = node.step, node.loop
    size = len(step.origin.file) + len(step.parent or "") + sum(map(len, node.needs))
    for rule in step.origin.rules:
        size += len(rule.file) + len(rule.target or "") + len(rule.formula or "")
    for need in node.needs.values():
        size += sum(len(when.text) for when in need.when) if need.when else 0
    return size + (len(loop.until.text) + len(loop.on_max or "") if loop else 0)
