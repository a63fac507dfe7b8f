import sys
from typing import Any

import click

from sitegen.cli import options
from sitegen.cli.console import emit_json, say


@click.command("show")
@click.argument("name", metavar="ENTRY")
@options.catalogue_option
@options.format_option("text", "json")
@options.loading_options
def command(name: str, catalogue: str | None, output_format: str, **loading: Any) -> None:
    """Describe one entry, given its ref, its path or its id."""
    from sitegen.reports.entries import entry_text
    from sitegen.reports.report import from_working_directory

    opened = options.open_catalogue(catalogue, **loading)
    entry, show_file = opened.load(opened.find(name)), from_working_directory(opened.root)
    if output_format == "json":
        emit_json(entry.verdict.as_json(show_file) | {"compiled": entry.compiled(show_file)})
    else:
        sample = opened.formulas.demonstration(entry.proto.file) if entry.proto else None
        say(entry_text(entry, show_file, sample))
    sys.exit(0 if entry.valid else 1)
