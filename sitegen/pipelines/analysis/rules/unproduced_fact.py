"""A rule collects a type that nothing in the pipeline produces."""

from collections.abc import Iterator

from sitegen.diagnostics import Problem, Vocabulary, quote, warning
from sitegen.pipelines.analysis.flow import Flow
from sitegen.pipelines.analysis.sources import PROTOCOL_TYPES

_PUBLISHERS = {
    "inference": "a knot with 'integrate: through_world'",
    "service": "an operator",
    "bind": "an operator with gates",
}


def check(flow: Flow) -> Iterator[Problem]:
    produced = None
    for knot in flow.knots:
        for intake in knot.intakes:
            if not intake.fact_types and intake.accepts.complete:
                produced = produced or Vocabulary(flow.produced_types)
                fact_type, path = intake.rule.fact_type, (*intake.path, intake.rule.match_key)
                message = f"nothing in this pipeline produces {quote(fact_type)}"
                yield warning("unproduced-fact", message, path, _hint(fact_type, produced))


def _hint(fact_type: str, produced: Vocabulary) -> str:
    namespace = fact_type.partition(".")[0]
    if fact_type in PROTOCOL_TYPES:
        return f"only {_PUBLISHERS[namespace]} produces it: add one, or remove this rule"
    if fact_type.startswith("sys."):
        return "'sys.' names kinds of record, which cannot be collected: remove this rule"
    if fact_type in produced:
        return "placeholders are filled in here but not in 'writes': pick the item with 'where'"
    otherwise = "add an input or a descriptor that writes it, or remove this rule"
    return produced.did_you_mean(fact_type) or otherwise
