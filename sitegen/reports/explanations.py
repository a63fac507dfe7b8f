"""The explanations of the codes, for a terminal and for the docs."""

from collections.abc import Sequence

from click import style

from sitegen.diagnostics.explanations import Explanation

_DIFF_COLOURS = {"-": "red", "+": "green"}


def index(explanations: Sequence[Explanation]) -> str:
    width = max(len(each.code) for each in explanations)
    return "\n".join(
        f"{style(each.code.ljust(width), bold=True)}  {each.summary}" for each in explanations
    )


def table(explanations: Sequence[Explanation]) -> str:
    rows = (f"| `{each.code}` | {each.severity} | {each.summary} |" for each in explanations)
    return "\n".join(["| Code | Severity | Meaning |", "| --- | --- | --- |", *rows])


def markdown(explanation: Explanation) -> str:
    heading = f"# `{explanation.code}`: {explanation.summary}"
    return f"{heading}\n\nSeverity: {explanation.severity}\n\n{explanation.body.rstrip()}"


def text(explanation: Explanation) -> str:
    lines = [
        style(f"{explanation.code}: {explanation.summary}", bold=True),
        f"Severity: {explanation.severity}",
        "",
    ]
    language = None
    for line in explanation.body.splitlines():
        if line.startswith("```") and language is None:
            language, _, file = line.removeprefix("```").partition(" ")
            lines += [style(f"  {file}:", dim=True)] if file else []
        elif line == "```":
            language = None
        elif language is not None:
            colour = _DIFF_COLOURS.get(line[:1]) if language == "diff" else None
            lines.append(style(f"    {line}".rstrip(), fg=colour))
        else:
            lines.append(style(line[3:], bold=True) if line.startswith("## ") else line)
    return "\n".join(lines)
