"""A knot whose work nothing ever reads."""

from collections.abc import Iterator

from sitegen.diagnostics import Problem, quote, warning
from sitegen.pipelines.analysis.actors import Actor
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.values import name_of


def check(flow: Flow) -> Iterator[Problem]:
    used: set[Actor] = {source.cause.actor for source in flow.collected}
    used.update(knot for each in flow.descriptors for wait in each.waits for knot in wait.knots)
    if used.issuperset(flow.knots):
        return
    # A close's waits are only those of every run. It may demand more.
    for sowing in flow.sowings:
        demanded = name_of(sowing.unfold.close.demands_from_items.knot, sowing.last)
        used.update(flow.knots_named(demanded).knots)
    for knot in flow.knots if flow.complete else ():
        if knot not in used:
            message = f"nothing wakes on {quote(knot.name)}"
            if knot.model_wind:
                message += " or collects its inference facts"
            hint = "name it in a descriptor's 'on' or 'demands', or remove it"
            if knot.sowing:
                hint = "name it in the close's 'demands_from_items'"
            yield warning("unused-knot", message, (*knot.path, "id"), hint)
