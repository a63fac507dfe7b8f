"""A `writes` under a prefix that belongs to the machine."""

from collections.abc import Iterator

from sitegen.diagnostics import Problem, error, quote
from sitegen.pipelines.analysis.flow import Flow

_RESERVED = ("inference.", "service.", "bind.", "sys.")


def check(flow: Flow) -> Iterator[Problem]:
    for source in flow.written:
        if source.fact_type.startswith(_RESERVED) and source.written_at:
            prefix = quote(source.fact_type.partition(".")[0] + ".")
            message = f"{quote(source.fact_type)} may not be written: {prefix} is the machine's own"
            hint = f"give the fact a type that does not start with {prefix}"
            yield error("reserved-namespace", message, source.written_at, hint)
