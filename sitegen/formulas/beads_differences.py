"""Where `bd` would not run a Beads file as it is cooked here. Observed on `bd` 0.62 and 1.0.5."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sitegen.diagnostics import quote
from sitegen.formulas.cooking import journal
from sitegen.formulas.cooking.advising import TARGET_ID, advice_steps
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.findings import Findings
from sitegen.formulas.naming import formula_syntax
from sitegen.formulas.proto import Origin, Proto
from sitegen.formulas.recipes import Recipe
from sitegen.formulas.source import Aspect, Branch, Guard, Source, WrittenStep
from sitegen.formulas.texts import VARIABLE, step_texts


class Difference(NamedTuple):
    """What `bd` does, with a `{}` for the subject, and how to avoid it."""

    message: str
    remedy: str = "run the flat export instead: 'sitegen cook --format beads'"


Met = Iterator[tuple[Difference, Origin, str]]

EARLY_ADVICE = Difference("bd starts the advice before {} at once, ahead of what that step needs")
LATE_ADVICE = Difference("bd lets nothing wait for the advice after {}")
KEPT_ADVICE = Difference("bd keeps the advice on {} even when its condition leaves that step out")
BARE_ADVICE = Difference("bd keeps the bare id {} for every copy", "put '{step.id}' in the id")
QUALIFIED = Difference("bd matches ids alone, so it finds no step by {}", "match the step's own id")
LAST_EXIT = Difference("bd makes what needed {} wait only for the template's last step")
DANGLING = Difference("bd leaves what needed {} waiting for a step that is no longer there")
REUSED_ID = Difference("bd moves the template's own needs on {} to the template's last step")
LOOP_NEEDS = Difference("bd drops the needs of the loop {}")
LOOP_CHAIN = Difference("bd chains the rounds of {} by the body's first and last steps only")
LOST_KEYS = Difference("bd loses the gate, labels and condition of {} when it replaces it")
TEMPLATE_KEY = Difference("bd loses {} in a template")
TEMPLATE_VARIABLE = Difference("bd fills the inner braces of {} from the template's default")
MAP_CHAIN = Difference("bd wires a map over connected steps, such as {}, differently on each run")
MAP_PARENT = Difference("bd's map also replaces {}, and loses its children")
LABEL_GATE = Difference("bd only labels {} with this gate, which then blocks nothing")
WITH_EXTENDS = Difference("bd drops {} from a formula that extends another")
TWO_COMPOSE = Difference("bd drops {} when both a parent and its child have 'compose'")
DIAMOND = Difference("bd refuses a formula that extends {} by two ways")
SPELLING = Difference("bd ignores or refuses MEOW's spelling: {}")
UNTITLED = Difference("bd refuses the file, since the step {} has no title", "give it a title")
UNKNOWN_TYPE = Difference(
    "bd refuses the type {}, which is cooked here as a workflow",
    "write 'workflow', 'expansion', 'aspect' or 'convoy'",
)
RANGE_VARIABLE = Difference("bd refuses a variable in the range {}")
BARE_DEFAULT = Difference("bd refuses a bare default in JSON for {}", 'write {"default": ...}')
TYPED_DEFAULT = Difference("bd drops the default of {}, which is not text", "put quotes around it")
REQUIRED_DEFAULT = Difference("bd refuses {}, both required and with a default", "remove one")
NOT_OPTIONAL = Difference("bd demands {}, though it is not required", "give it an empty default")
UNFILLED = Difference("bd does not fill a variable in {}", "put it in the title or description")
CUT_ORDER = Difference(
    "when its condition leaves {} out, bd lets the steps after it start at once",
    "make those steps need what it needs, too",
)
WAITS_AND_NEEDS = Difference(
    "bd fails to pour {}, which has both 'waits_for' and 'needs'",
    "name the step in waits_for, as 'children-of(step)', and remove 'needs'",
)
WAITS_FOR_NOTHING = Difference(
    "bd has no step whose children {} could wait for", "name one, as 'children-of(step)'"
)

_UNMERGED = {Aspect: "aspects", Guard: "gate", Branch: "branch"}


def report_differences(
    proto: Proto, recipe: Recipe, sources: Sequence[Source], kitchen: Kitchen
) -> None:
    """`sources` are all that `proto` is cooked from. Other dialects have other runners."""
    if proto.dialect != "beads" or proto.type == "convoy":
        return
    sources = [each for each in sources if each.dialect != "meow" and each.type]
    met = [each for source in sources for each in _as_written(source)]
    met += _in_lineage(recipe)
    if proto.is_runnable:
        met += (each for event in kitchen.journal for each in _as_wired(event))
        optional = {name for source in sources for name in _not_required(source)}
        met += as_poured(proto, optional)
    report(met, kitchen.findings)


def report(met: Iterable[tuple[Difference, Origin, str]], findings: Findings) -> None:
    """Each difference once for a file, where it is first met."""
    groups: dict[tuple[Difference, str], dict[str, Origin]] = {}
    for difference, origin, subject in met:
        groups.setdefault((difference, origin.file), {}).setdefault(subject, origin)
    for (difference, _), subjects in groups.items():
        subject, origin = next(iter(subjects.items()))
        message = difference.message.format(subject if difference is SPELLING else quote(subject))
        if len(subjects) > 1:
            message += f" (and {len(subjects) - 1:,} more like it)"
        findings.warning("beads-differs", message, origin, difference.remedy, about=message)


def _at(source: Source, *path: str | int) -> Origin:
    return Origin(source.file, source.document.locate(path).line, path)


def _as_written(source: Source) -> Met:
    data = source.document.data
    for path, what in source.meow_spellings:
        yield SPELLING, _at(source, *path), what
    if isinstance(data.get("type"), str) and data["type"] != source.type:
        yield UNKNOWN_TYPE, _at(source, "type"), data["type"]
    for rule in source.rules:
        if isinstance(rule, Guard):
            yield LABEL_GATE, rule.origin, rule.target.name if rule.target else source.name
    for written in advice_steps(source.advices):
        if TARGET_ID not in written.step.id:
            yield BARE_ADVICE, written.at("id"), written.step.id
    for written in source.steps:
        yield from (
            _in_template(source, written) if source.type == "expansion" else _in_step(written)
        )
    yield from _in_variables(source)


def _in_step(written: WrittenStep) -> Met:
    if not written.keys.keys() & {"title", "expand"}:
        yield UNTITLED, written.step.origin, written.step.id
    loops = [written.loop] if written.loop else []
    for loop in loops:
        loops += [each.loop for each in loop.body if each.loop]
        if loop.range and "{" in loop.range.name:
            yield RANGE_VARIABLE, loop.range.origin, loop.range.name


def _in_template(source: Source, written: WrittenStep) -> Met:
    for key in ("gate", "condition", "expand"):
        if key in written.keys:
            yield TEMPLATE_KEY, written.at(key), key
    for key, text in step_texts(written.step):
        for use in VARIABLE.finditer(text):
            if use[1] in source.vars and source.vars[use[1]].default is not None:
                yield TEMPLATE_VARIABLE, written.at(key), use[0]


def _written_variables(source: Source) -> dict[str, Any]:
    written = source.document.data.get("vars")
    return written if isinstance(written, dict) else {}


def _in_variables(source: Source) -> Met:
    for name, data in _written_variables(source).items():
        is_bare = not isinstance(data, dict)
        default, origin = data if is_bare else data.get("default"), source.vars[name].origin
        if is_bare and formula_syntax(source.file) == "json":
            yield BARE_DEFAULT, origin, name
        elif isinstance(default, int | float):
            yield TYPED_DEFAULT, origin if is_bare else origin.within("default"), name
        if source.vars[name].required and source.vars[name].default is not None:
            yield REQUIRED_DEFAULT, origin, name


def _not_required(source: Source) -> Iterator[str]:
    for name, data in _written_variables(source).items():
        if isinstance(data, dict) and data.get("required") is False:
            yield name


def _in_lineage(recipe: Recipe) -> Met:
    own = recipe.source
    if not own.parents:
        return
    sources = [each for each in recipe.sources if each.dialect != "meow" and each.type]
    composing = [each for each in sources if each.document.data.get("compose")]
    for source in sources:
        for key in ("advice", "phase", "pour") if source is own else ("advice",):
            if source.document.data.get(key):
                yield WITH_EXTENDS, _at(source, key), key
    for source in composing if len(composing) > 1 else ():
        for rule in source.rules:
            if key := _UNMERGED.get(type(rule), ""):
                yield TWO_COMPOSE, rule.origin, key
    for name, origin in recipe.shared_ancestors:
        yield DIAMOND, origin, name


def _as_wired(event: journal.Event) -> Met:
    match event:
        case journal.Advised(origin, step, took_needs, took_dependents):
            checks = {EARLY_ADVICE: took_needs, LATE_ADVICE: took_dependents}
            checks[KEPT_ADVICE] = bool(step.conditions)
            yield from ((each, origin, step.id) for each, is_met in checks.items() if is_met)
        case journal.Replaced(how, origin, step, had_needs, had_dependents, exits, last, inner):
            dangles = how == "loop" or (how == "inline" and exits != [step.id])
            checks = {
                DANGLING: had_dependents and dangles,
                LAST_EXIT: had_dependents and how == "rule" and exits != [last],
                REUSED_ID: inner and how == "rule" and last != step.id,
                LOOP_NEEDS: had_needs and how == "loop",
                LOST_KEYS: bool(step.gates or step.conditions or step.extras.get("labels")),
            }
            yield from ((each, origin, step.id) for each, is_met in checks.items() if is_met)
        case journal.Chained(origin, target):
            yield LOOP_CHAIN, origin, target
        case journal.MatchedByFormula(origin, pattern):
            yield QUALIFIED, origin, pattern
        case journal.MappedInChain(origin, step_id):
            yield MAP_CHAIN, origin, step_id
        case journal.MappedParent(origin, step_id):
            yield MAP_PARENT, origin, step_id


def _cut_when_left_out(proto: Proto) -> set[str]:
    """The steps with a `condition` whose needs a dependent does not also have."""
    optional = {step.id: step.needs for step in proto.steps if step.conditions}
    cut: set[str] = set()
    for step in proto.steps if optional else ():
        own = set(step.needs)
        cut.update(x for x in own - cut if not own.issuperset(optional.get(x, ())))
    return cut


def as_poured(proto: Proto, optional: Collection[str]) -> Met:
    """What holds even for a flat file. `optional` are the variables that need not be given."""
    cut = _cut_when_left_out(proto)
    used: set[str] = set()
    for step in proto.steps:
        if step.id in cut:
            yield CUT_ORDER, step.origin.within("condition"), step.id
        if step.waits_for and (step.needs or not step.waits_for.steps):
            difference = WAITS_AND_NEEDS if step.needs else WAITS_FOR_NOTHING
            yield difference, step.origin.within("waits_for"), step.id
        for key, text in step_texts(step):
            if "{{" in text and (names := VARIABLE.findall(text)):
                used.update(names)
                if key in ("assignee", "labels", "metadata"):
                    yield UNFILLED, step.origin.within(key), key
    for name, variable in proto.vars.items():
        if name in used and name in optional and variable.default is None and not variable.required:
            yield NOT_OPTIONAL, variable.origin, name
