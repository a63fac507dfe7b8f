"""Diagnostics for people, in colour. Printing strips the colour where it is not wanted."""

import unicodedata

from click import style

from sitegen.catalogue.entry import Summary
from sitegen.diagnostics import Diagnostic, Severity, counted
from sitegen.reports.report import Report, ShowFile, from_working_directory
from sitegen.reports.terminal import inert

COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}


def render(report: Report) -> str:
    """Errors come last, nearest the prompt. Notes fail nothing, and are left to `show`."""
    show_file = from_working_directory(report.root)
    shown = [each for each in report.diagnostics if each.severity is not Severity.NOTE]
    blocks = [diagnostic_text(each, show_file) for each in sorted(shown, key=lambda d: d.is_error)]
    return "\n\n".join([*blocks, _verdict_line(report)])


def diagnostic_text(diagnostic: Diagnostic, show_file: ShowFile) -> str:
    colour, line = COLOURS[diagnostic.severity], diagnostic.line
    label = style(f"{diagnostic.severity}[{diagnostic.code}]", fg=colour, bold=True)
    place = f"{show_file(diagnostic.file)}:{line}:{diagnostic.column}  {diagnostic.path}".rstrip()
    margin = " " * len(str(line))
    lines = [
        label + style(f": {inert(diagnostic.message)}", bold=True),
        f"{margin}{_rule('-->')} {inert(place)}",
    ]
    if excerpt := diagnostic.excerpt.replace("\t", " ").rstrip():
        start = diagnostic.column - diagnostic.excerpt_column
        marked = excerpt[start : diagnostic.end_column - diagnostic.excerpt_column]
        carets = style("^" * max(1, _width(marked)), fg=colour, bold=True)
        lines += [
            f"{margin} {_rule('|')}",
            f"{_rule(f'{line} |')} {inert(excerpt)}",
            f"{margin} {_rule('|')} {' ' * _width(excerpt[:start])}{carets}",
        ]
    if diagnostic.hint:
        lines.append(f"{margin} {_rule('=')} {inert(diagnostic.hint)}")
    return "\n".join(lines)


def summary_text(summary: Summary) -> str:
    """`12 entries, 1 error, 0 warnings (2 excluded)`."""
    counts = [
        counted(summary.entries, "entry", "entries"),
        counted(summary.errors, "error"),
        counted(summary.warnings, "warning"),
    ]
    unseen = [f"{counted(summary.excluded, 'entry', 'entries')} excluded"] * bool(summary.excluded)
    unseen += [f"{counted(summary.ignored, 'warning')} ignored"] * bool(summary.ignored)
    return ", ".join(counts) + (f" ({', '.join(unseen)})" if unseen else "")


def _verdict_line(report: Report) -> str:
    outcome = style(report.outcome, fg="red" if report.failed else "green", bold=True)
    return f"{outcome}: {summary_text(report.summary)}"


def _rule(text: str) -> str:
    return style(text, fg="blue", bold=True)


def _width(text: str) -> int:
    """In terminal cells."""
    visible = (each for each in inert(text) if not unicodedata.combining(each))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)
