from typing import Any

import click

from sitegen.cli.console import with_progress
from sitegen.cli.gate import conclude, gate_options, open_gated


@click.command("check")
@gate_options
def command(
    catalogue: str, output_format: str, strict: bool, jobs: int | None, **loading: Any
) -> None:
    """Give the verdict of `build` without writing a site."""
    from sitegen.catalogue.workers import for_each

    opened = open_gated(catalogue, **loading)
    checked = for_each(opened.verdict, opened.listings, jobs)
    verdicts = list(with_progress(checked, len(opened.listings), "Checking"))
    conclude(opened, verdicts, output_format, strict=strict)
