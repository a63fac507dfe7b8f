import os
from typing import Any

import click

from sitegen.cli.console import say, with_progress
from sitegen.cli.gate import conclude, gate_options, open_gated
from sitegen.cli.options import templates_option
from sitegen.reports.terminal import inert


@click.command("build")
@click.option(
    "--output", "-o", default="site", show_default=True, metavar="DIR", help="Where to write it."
)
@templates_option
@gate_options
def command(
    catalogue: str,
    output: str,
    templates: str | None,
    output_format: str,
    strict: bool,
    jobs: int | None,
    **loading: Any,
) -> None:
    """Write the whole site, and then fail if any entry has errors."""
    from sitegen.website.build import complete, publish_entries
    from sitegen.website.output import Output
    from sitegen.website.site import Site

    opened = open_gated(catalogue, output=output, **loading)
    site, folder = Site.of(opened, templates), Output(output, opened.root)
    published = publish_entries(site, folder, opened.listings, jobs)
    entries = list(with_progress(published, len(opened.listings), "Building"))
    complete(site, folder, entries)
    if output_format == "text":
        say(inert(f"Wrote {os.path.join(output, 'index.html')}"))
    conclude(opened, [entry.verdict for entry in entries], output_format, strict=strict)
