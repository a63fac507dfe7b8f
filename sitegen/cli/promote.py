from typing import Any

import click

from sitegen.cli import options
from sitegen.cli.console import say
from sitegen.reports.terminal import inert


@click.command("promote")
@click.argument("draft")
@click.option("--run", "run_id", required=True, metavar="RUN_ID", help="The run that proved it.")
@click.option("--name", metavar="TEMPLATE", help="The template's name.  [default: the draft's]")
@options.catalogue_option
@options.loading_options
def command(
    draft: str, run_id: str, name: str | None, catalogue: str | None, **loading: Any
) -> None:
    """Make a template of a draft that a settled run has proved."""
    from sitegen.catalogue.provenance.promotion import promote
    from sitegen.reports.report import from_working_directory

    opened = options.open_catalogue(catalogue, **loading)
    source = opened.find(draft)
    promotion = promote(opened, source, run_id, name)
    show_file = from_working_directory(opened.root)
    proof = (
        "verified against the run's log"
        if promotion.log_checked
        else "attested: the run has no log"
    )
    lines = [f"Promoted {source.ref} to {show_file(promotion.ref)} ({proof})"]
    lines += [f"Wrote the run's excerpt {show_file(file)}" for file in promotion.excerpt]
    lines += [f"Did not copy {show_file(path)}, which is hidden" for path in promotion.hidden]
    say("\n".join(map(inert, lines)))
