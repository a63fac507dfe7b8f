"""After the last rule: which cooked steps each name in a condition means."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sitegen.diagnostics import quote
from sitegen.formulas import limits
from sitegen.formulas.conditions import Aggregate, Condition, StepTest, Test
from sitegen.formulas.conditions.tree import step_field
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.source import Unresolved

_MOST_PARTS = 1_000


class Resolver:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._bench = kitchen.bench
        self._done: dict[int, tuple[Condition, Condition | None]] = {}
        self._steps_read = 0

    def resolve(self, condition: Condition) -> Condition | None:
        """None after reporting a mistake. Raises `LimitExceeded`."""
        if id(condition) not in self._done:
            test = self._test(condition)
            self._done[id(condition)] = condition, Condition(condition.text, test) if test else None
        resolved = self._done[id(condition)][1]
        # Each step that a condition reads is listed with it, and costs as much as a need.
        self._steps_read += len(resolved.steps) if resolved else 0
        limits.require(self._steps_read, limits.NEEDS, "references from conditions to steps")
        return resolved

    def present(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(x for id_ in ids for x in self._bench.standing_for(id_)))

    def _test(self, condition: Condition) -> Test | None:
        test = condition.test
        if isinstance(test, Aggregate):
            return self._aggregate(condition, test)
        if not isinstance(test, StepTest):
            return test
        if isinstance(condition, Unresolved):
            return self._field(condition, test)
        return replace(test, steps=self.present(test.steps))

    def _aggregate(self, condition: Condition, test: Aggregate) -> Test | None:
        of: Sequence[str] = test.of
        if isinstance(condition, Unresolved) and not (of := self._named(condition, test.of[0])):
            self._report(condition, test.of[0], test.of[0])
            return None
        deep = test.relation == "descendants"
        members = [x for id_ in of for x in self._bench.members(id_, deep=deep)]
        steps = tuple(dict.fromkeys([*self.present(test.steps), *members]))
        is_replaced = test.is_replaced or any(id_ in self._bench.made for id_ in of)
        return replace(test, of=self.present(of), steps=steps, is_replaced=is_replaced)

    def _field(self, condition: Unresolved, test: StepTest) -> Test | None:
        """Ids hold dots, so the longest start of the field that names a step is that step."""
        field = test.steps[0]
        parts = tuple(field.split(".", _MOST_PARTS))
        for length in range(len(parts) - 1, -1, -1):
            name = ".".join(parts[:length]) or ("step" if parts[0] == "output" else "")
            if ids := self._named(condition, name):
                comparison = replace(test.comparison, path=step_field(parts[length:]))
                return StepTest(self.present(ids), comparison)
        ends = [at for at, part in enumerate(parts) if part in ("output", "status")]
        self._report(condition, ".".join(parts[: ends[0] if ends else -1]) or "step", field)
        return None

    def _named(self, condition: Unresolved, name: str) -> Sequence[str]:
        if name in condition.scope:
            return [condition.scope[name]]
        if name == "step" and condition.subject:
            return condition.subject
        return [name] if self._bench.knows(name) else self._kitchen.copies.get(name, ())

    def _report(self, condition: Unresolved, name: str, field: str) -> None:
        findings = self._kitchen.findings
        if name == "step":
            message = "this gate is before no step, so its condition must name the one it reads"
            findings.error("unknown-step", message, condition.origin)
        elif self._named(condition, field):
            message, hint = f"{quote(field)} is a step, not a field", f"write '{field}.status'"
            findings.error("invalid-condition", message, condition.origin, hint)
        else:
            self._kitchen.unknown_step(name, condition.origin)
