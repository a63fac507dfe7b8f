"""Everything that a command prints goes through here."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click

from sitegen.errors import SitegenError
from sitegen.reports.terminal import inert, json_text, without_commands

Item = TypeVar("Item")

_ITEMS_WORTH_A_BAR = 500


def say(text: str, *, err: bool = False) -> None:
    """Print text for people. Authors' words in it must already be `inert`."""
    if os.environ.get("GITHUB_ACTIONS") == "true":
        text = without_commands(text)
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def emit(text: str) -> None:
    """Print machine output, as UTF-8 whatever the locale."""
    click.echo(text.encode(errors="backslashreplace"))


def emit_json(value: Any) -> None:
    emit(json_text(value))


def complain(failure: SitegenError | OSError) -> None:
    say(complaint(failure), err=True)


def complaint(failure: SitegenError | OSError) -> str:
    if isinstance(failure, OSError):
        subject = f"{os.fsdecode(failure.filename)}: " if failure.filename else ""
        failure = SitegenError(f"{subject}{failure.strerror or failure}")
    blocks = []
    if diagnostics := getattr(failure, "diagnostics", ()):
        from sitegen.reports.report import from_working_directory
        from sitegen.reports.text import diagnostic_text

        show_file = from_working_directory(getattr(failure, "root", "."))
        blocks = [diagnostic_text(each, show_file) for each in diagnostics]
    message = f"{click.style('error', fg='red', bold=True)}: {inert(failure.message)}"
    hint = f"\n  = {inert(failure.hint)}" if failure.hint else ""
    return "\n\n".join([*blocks, message + hint])


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Shows a bar on a terminal, for a job long enough to wait for."""
    if total < _ITEMS_WORTH_A_BAR or not sys.stderr.isatty():
        yield from items
        return
    with click.progressbar(
        items, total, label, show_pos=True, file=sys.stderr, update_min_steps=total // 100
    ) as bar:
        yield from bar
