"""A sown record that can take the id of a declared one."""

from collections.abc import Iterator

from sitegen.diagnostics import Problem, quote, warning
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.values import Truth, can_equal


def check(flow: Flow) -> Iterator[Problem]:
    if not flow.sowings:
        return
    for sown in flow.knots:
        for knot in flow.knots_named(sown.id).knots if sown.sowing else ():
            if not knot.sowing and can_equal(sown.id, knot.id) is Truth.SURELY:
                message = f"a knot sown as {quote(sown.name)} can replace {quote(knot.name)}"
                hint = f"change this id and the close's demand, or rename {quote(knot.name)}"
                yield warning("sown-id-collision", message, (*sown.path, "id"), hint)
                break
    declared = {descriptor.name for descriptor in flow.descriptors if not descriptor.sowing}
    for close in flow.descriptors:
        if close.sowing and close.name in declared:
            message = f"this close takes the id of the descriptor {quote(close.name)}"
            yield warning("sown-id-collision", message, (*close.path, "id"), "rename one of them")
