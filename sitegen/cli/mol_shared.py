"""The options and the printing that the verbs of `sitegen mol` share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from sitegen.cli import console, options
from sitegen.cli.options import Command

if TYPE_CHECKING:
    from sitegen.molecules.events import Event
    from sitegen.molecules.storage.store import Store, Stored
    from sitegen.molecules.verbs import Live

format_option = options.format_option("text", "json")


def stored_options(command: Command) -> Command:
    """A molecule needs no catalogue, but a script may pass `--catalogue` to every verb."""
    return click.option("--catalogue", hidden=True, expose_value=False)(format_option(command))


def open_store() -> Store:
    from sitegen.molecules.storage.store import Store

    return Store()


def show(output_format: str, lines: Sequence[str], data: Any) -> None:
    if output_format == "json":
        console.emit_json(data)
    else:
        console.say("\n".join(lines))


def report_creation(live: Live, sentence: str, output_format: str) -> None:
    from sitegen.molecules.standing import Standing
    from sitegen.reports.molecules import json, text
    from sitegen.reports.terminal import inert

    standing = Standing.of(live.run)
    if output_format == "json":
        console.emit_json(json.whole(live, standing))
    else:
        console.say("\n".join([inert(sentence), *text.progress(live, standing)]))


def report_move(live: Live, events: list[Event], output_format: str) -> None:
    from sitegen.molecules.standing import Standing
    from sitegen.reports.molecules import json, text

    standing = Standing.of(live.run)
    if output_format == "json":
        console.emit_json(json.progress(live, standing, events))
    else:
        console.say("\n".join([*text.events(events), *text.progress(live, standing)]))


def report_whole(store: Store, stored: Stored, output_format: str) -> None:
    from sitegen.molecules import verbs
    from sitegen.molecules.molecule import Digest
    from sitegen.molecules.standing import Standing
    from sitegen.reports.molecules import json, text

    if isinstance(digest := stored.content, Digest):
        show(output_format, text.digest(stored.id, digest), json.whole_digest(stored.id, digest))
    else:
        standing = Standing.of((live := verbs.live(store, stored)).run)
        show(output_format, text.whole(live, standing), json.whole(live, standing))
