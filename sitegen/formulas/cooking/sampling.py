"""Tries an expansion or aspect on a sample workflow, to check it and to show what it does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sitegen.diagnostics import Vocabulary, quote
from sitegen.formulas.findings import Findings
from sitegen.formulas.proto import Origin, Proto, Step
from sitegen.formulas.recipes import Recipe
from sitegen.formulas.source import Advice, Advise, Expand, Named, Rule, Selector, Use

_TARGET = "target"


class Sample(NamedTuple):
    host: Proto
    targets: tuple[str, ...]
    rule: Rule
    pointcuts: tuple[str, ...] = ()


def sample(recipe: Recipe, header: Proto) -> Sample:
    is_expansion = header.type == "expansion"
    path = ("template" if is_expansion else "advice",)
    origin = Origin(header.file, header.document.locate(path).line, path)
    if is_expansion:
        rule = Expand(origin, Named(_TARGET, origin), Use(header.name, "expansion", origin), {})
        return Sample(_host(header, [_TARGET], origin), (_TARGET,), rule)
    pointcuts = [each for source in recipe.sources for each in source.pointcuts]
    advices = [advice for source in recipe.sources for advice in source.advices]
    aimed = [advice._replace(targets=[_aim(advice)]) for advice in advices]
    targets = tuple(dict.fromkeys(advice.targets[0].argument for advice in aimed))
    chosen = dict.fromkeys(str(x) for advice in advices for x in advice.targets or pointcuts)
    host = _host(header, targets, origin)
    return Sample(host, targets, Advise(origin, aimed), tuple(chosen))


def _aim(advice: Advice) -> Selector:
    """A sample step for the advice, named after its own target if it has one."""
    text = str(advice.targets[0]) if advice.targets else _TARGET
    return Selector("step", text.replace("*", _TARGET), advice.origin)


def _host(header: Proto, targets: Sequence[str], origin: Origin) -> Proto:
    ids = ["(earlier)", *targets, "(later)"]
    steps = [Step(ids[0], "An earlier step", "", origin)]
    for earlier, id_ in pairwise(ids):
        text = ("A later step", "") if id_ == ids[-1] else ("The step", "Its description.")
        steps.append(Step(id_, *text, origin, (earlier,)))
    return replace(header, type="workflow", steps=tuple(steps))


def check_template(recipe: Recipe, findings: Findings) -> None:
    """A name that starts with `{target}` is no step of the host, so it must be the template's."""
    ids = Vocabulary(_plain(id_) for id_ in recipe.steps)
    lost = {_plain(id_) for source in recipe.sources for id_ in source.lost_ids}
    for name, origin in _names(recipe):
        is_own = _plain(name).startswith(("{target}.", "{target}-")) or _plain(name) == "{target}"
        if is_own and _plain(name) not in ids and _plain(name) not in lost and recipe.is_whole:
            message = f"the template has no step {quote(name)}"
            findings.error("unknown-step", message, origin, ids.did_you_mean(name))


def _plain(name: str) -> str:
    return name.replace("{target.id}", "{target}")


def _names(recipe: Recipe) -> Iterator[Named]:
    for written in recipe.steps.values():
        yield from (Named(need.name, need.origin) for need in written.needs)
        yield from written.blocks
