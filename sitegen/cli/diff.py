import sys
from typing import Any

import click

from sitegen.cli import options
from sitegen.cli.gate import print_report
from sitegen.errors import SitegenError


@click.command("diff")
@click.argument("base")
@click.argument("folder", metavar="[CATALOGUE]", required=False)
@options.catalogue_option
@options.format_option("text", "markdown", "json", "github")
@click.option(
    "--fail-on",
    type=click.Choice(("breaking", "never")),
    default="never",
    show_default=True,
    help="When to exit with 1.",
)
@options.loading_options
@options.jobs_option
def command(
    base: str,
    folder: str | None,
    catalogue: str | None,
    output_format: str,
    fail_on: str,
    jobs: int | None,
    **loading: Any,
) -> None:
    """Say what has changed since BASE, and whether it breaks anything.

    BASE is a git revision, or the folder of another catalogue. Entries are compared as they
    compile, so reformatting is no change. Neither the work tree nor the index is touched.
    """
    from sitegen.catalogue.catalogue import Catalogue
    from sitegen.changes.base import open_base
    from sitegen.changes.comparison import compare

    if folder and catalogue:
        raise click.UsageError("name the catalogue once, as an argument or with '--catalogue'")
    catalogue = folder or catalogue or options.DEFAULT_CATALOGUE
    # It may have no entries: that every one is gone is an answer, and a breaking one.
    head = Catalogue.open(catalogue, **loading)
    with open_base(base, catalogue, head) as earlier:
        if not earlier.listings and not head.listings:
            raise SitegenError(f"neither the catalogue '{catalogue}' nor its base has any entries")
        comparison = compare(earlier, head, base, jobs)._replace(fail_on=fail_on)
    print_report("sitegen.reports.diff", output_format, comparison)
    sys.exit(1 if comparison.failed else 0)
