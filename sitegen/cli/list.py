import sys
from typing import Any

import click

from sitegen.catalogue.listing import Kind
from sitegen.cli import options
from sitegen.cli.console import emit_json, say, with_progress


@click.command("list")
@options.catalogue_argument
@click.option(
    "--kind", "kinds", type=click.Choice([kind.value for kind in Kind]), multiple=True,
    help="Only entries of this kind. Repeatable.",
)  # fmt: skip
@options.format_option("text", "json")
@options.loading_options
@options.jobs_option
def command(
    catalogue: str, kinds: tuple[str, ...], output_format: str, jobs: int | None, **loading: Any
) -> None:
    """List the entries, each with its kind and verdict."""
    from sitegen.catalogue.workers import for_each
    from sitegen.reports.entries import table_text
    from sitegen.reports.report import from_working_directory

    opened = options.open_catalogue(catalogue, **loading)
    listings = [each for each in opened.listings if not kinds or each.kind in kinds]
    checked = for_each(opened.verdict, listings, jobs)
    verdicts = [*with_progress(checked, len(listings), "Checking")]
    if output_format == "json":
        show_file = from_working_directory(opened.root)
        emit_json({"entries": [verdict.as_json(show_file) for verdict in verdicts]})
    else:
        say(table_text(verdicts))
    sys.exit(0 if all(verdict.valid for verdict in verdicts) else 1)
