"""`sitegen mol`, and its verbs that work on one stored molecule."""

import sys
from typing import Any

import click

from sitegen.cli import console, mol_bond, mol_shared
from sitegen.cli.mol_shared import open_store, show, stored_options
from sitegen.errors import SitegenError

_id_argument = click.argument("id_", metavar="ID")


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group("mol", cls=_Verbs, commands=[mol_bond.pour, mol_bond.wisp, mol_bond.bond])
def command() -> None:
    """Step through a formula, giving each step's output yourself.

    Nothing here does a step's work. Molecules are kept under .sitegen in the working directory.
    """


@command.command()
@_id_argument
@click.option("--all", "everything", is_flag=True, help="Do not shorten long lists.")
@stored_options
def ready(id_: str, everything: bool, output_format: str) -> None:
    """List the steps that are ready, and say what blocks the rest."""
    from sitegen.molecules import verbs
    from sitegen.molecules.standing import Standing
    from sitegen.reports.molecules import json, text

    live = verbs.live(store := open_store(), store.load(id_))
    standing = Standing.of(live.run)
    if output_format == "json":
        console.emit_json(json.progress(live, standing))
    else:
        console.say("\n".join(text.progress(live, standing, queued=True, everything=everything)))


@command.command()
@_id_argument
@click.argument("step")
@click.option("--output", metavar="JSON", help="The step's output, which conditions read.")
@click.option(
    "--output-file", type=click.Path(exists=True, dir_okay=False), metavar="FILE",
    help="A JSON file that holds the output.",
)  # fmt: skip
@stored_options
def done(
    id_: str, step: str, output: str | None, output_file: str | None, output_format: str
) -> None:
    """Complete a step that is ready."""
    from sitegen.molecules import verbs

    value = _output(output, output_file)
    live, events = verbs.move(open_store(), id_, lambda run: run.complete(step, value))
    mol_shared.report_move(live, events, output_format)


def _output(text: str | None, file: str | None) -> Any:
    from sitegen.documents import parse, read_document

    if text is not None and file is not None:
        raise click.UsageError("'--output' and '--output-file' cannot be used together")
    if file is not None:
        document, hint = read_document(file, "json", file), None
    elif text is not None:
        document, hint = parse(text, "json"), """write it as --output '{"approved": true}'"""
    else:
        return None
    for problem in document.problems:
        raise SitegenError(f"cannot use the output: {problem.message}", hint or problem.hint)
    return document.data


@command.command("open")
@_id_argument
@click.argument("step")
@stored_options
def open_gate(id_: str, step: str, output_format: str) -> None:
    """Open a gate, or let an escalated loop through."""
    from sitegen.molecules import verbs

    live, events = verbs.move(open_store(), id_, lambda run: run.open(step))
    mol_shared.report_move(live, events, output_format)


@command.command("show")
@_id_argument
@click.argument("step", required=False)
@stored_options
def show_one(id_: str, step: str | None, output_format: str) -> None:
    """Print a molecule or a digest, or one step in full."""
    from sitegen.molecules import verbs
    from sitegen.molecules.standing import Standing
    from sitegen.reports.molecules import json, text

    stored = (store := open_store()).load(id_)
    if step is None:
        mol_shared.report_whole(store, stored, output_format)
    else:
        live = verbs.live(store, stored)
        live.run.step(step)
        show(output_format, text.step(live, Standing.of(live.run), step), json.step(live, step))


@command.command("list")
@stored_options
def list_all(output_format: str) -> None:
    """List the mols, wisps and digests."""
    from sitegen.molecules import verbs
    from sitegen.molecules.molecule import Digest
    from sitegen.molecules.standing import Standing
    from sitegen.molecules.storage.store import Unopenable
    from sitegen.reports.molecules import json, text

    store, rows, failures = open_store(), [], {}
    for id_, home in store.ids().items():
        try:
            if isinstance((stored := store.load(id_)).content, Digest):
                rows.append(json.digest_headline(id_, stored.content))
            else:
                live = verbs.live(store, stored)
                rows.append(json.headline(live, Standing.of(live.run)))
        except Unopenable as cause:
            rows.append({"id": id_, "phase": home, "status": "unreadable", "error": cause.message})
            failures[cause.message] = cause
    show(output_format, text.listing(rows), {"molecules": rows})
    for failure in failures.values():
        console.complain(failure)
    sys.exit(SitegenError.exit_status if failures else 0)


@command.command()
@_id_argument
@click.option("--force", is_flag=True, help="Even if another molecule still waits for it.")
@stored_options
def squash(id_: str, force: bool, output_format: str) -> None:
    """Replace a molecule by a digest of steps, order and outputs."""
    from sitegen.molecules import verbs

    mol_shared.report_whole(
        store := open_store(), verbs.squash(store, id_, force=force), output_format
    )


@command.command()
@_id_argument
@click.option("--force", is_flag=True, help="Even a mol, a digest, or what another waits for.")
@stored_options
def burn(id_: str, force: bool, output_format: str) -> None:
    """Discard a wisp, and keep no record."""
    from sitegen.molecules import verbs

    phase = verbs.burn(open_store(), id_, force=force)
    show(
        output_format,
        [f"Burned the {phase} {id_}"],
        {"id": id_, "phase": phase, "status": "burned"},
    )
