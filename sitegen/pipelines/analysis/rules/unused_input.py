"""An input that no knot collects."""

from collections.abc import Iterator

from sitegen.diagnostics import Problem, quote, warning
from sitegen.pipelines.analysis.flow import Flow


def check(flow: Flow) -> Iterator[Problem]:
    for source in flow.written if flow.complete else ():
        actor = source.cause.actor
        if actor.kind == "input" and source not in flow.collected:
            message = f"no knot collects the input {quote(actor.name)}"
            hint = f"add a rule that accepts its {quote(source.fact_type)} facts, or remove it"
            yield warning("unused-input", message, (*actor.path, "writes"), hint)
