"""The verdict for GitHub Actions: an annotation for each finding, and a step summary."""

from collections.abc import Iterator

from sitegen.diagnostics import Diagnostic
from sitegen.reports.markdown import code, prose
from sitegen.reports.report import Report, from_repository
from sitegen.reports.terminal import inert_in_a_log
from sitegen.reports.text import summary_text

_IN_A_PROPERTY = str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    show_file = from_repository(report.root)
    annotations = [_annotate(each, show_file(each.file)) for each in report.findings]
    return "\n".join([*annotations, f"{report.outcome}: {summary_text(report.summary)}"])


def step_summary(report: Report) -> Iterator[str]:
    """Blocks of Markdown, the most important first."""
    show_file = from_repository(report.root)
    yield f"## sitegen: {report.outcome}\n\n{summary_text(report.summary)}\n"
    for each in report.findings:
        place = code(f"{show_file(each.file)}:{each.line}:{each.column}")
        hint = f" ({prose(each.hint)})" if each.hint else ""
        yield f"- **{each.severity}** {code(each.code)} at {place}: {prose(each.message)}{hint}"


def annotation(level: str, *lines: str, **properties: object) -> str:
    """One workflow command, whatever the lines and properties hold."""
    written = ",".join(
        f"{name}={_escaped(str(value)).translate(_IN_A_PROPERTY)}"
        for name, value in properties.items()
    )
    return f"::{level} {written}::{'%0A'.join(map(_escaped, lines))}"


def _annotate(diagnostic: Diagnostic, file: str) -> str:
    # The log shows an annotation's message alone, so the message says where it is.
    place = f"at {file}:{diagnostic.line}:{diagnostic.column} {diagnostic.path}".rstrip()
    return annotation(
        diagnostic.severity,
        *filter(None, (diagnostic.message, diagnostic.hint, place)),
        file=file,
        line=diagnostic.line,
        col=diagnostic.column,
        endColumn=diagnostic.end_column,
        title=diagnostic.code,
    )


def _escaped(text: str) -> str:
    return inert_in_a_log(text).replace("%", "%25")
