import os
import shlex

import click

from sitegen.cli import options
from sitegen.cli.console import say
from sitegen.reports.terminal import inert


@click.command("init")
@options.catalogue_argument
@click.option(
    "--source",
    metavar="URL",
    help="Where the workflow installs sitegen from, as git+https://HOST/OWNER/REPOSITORY@COMMIT."
    "  [default: where this copy came from]",
)
@click.option("--branch", metavar="NAME", help="The branch to publish.  [default: the default one]")
def command(catalogue: str, source: str | None, branch: str | None) -> None:
    """Start a catalogue, with a workflow that gates and publishes it.

    An existing catalogue gets only the settings and the workflow. No file is overwritten.
    """
    from sitegen.scaffold.files import Scaffold
    from sitegen.scaffold.source import SOURCE_FORM, given_source, recorded_source
    from sitegen.scaffold.workflow import SOURCE_KEY

    source = recorded_source() if source is None else given_source(source)
    scaffold = Scaffold.plan(catalogue, source, branch)
    written = scaffold.write()
    lines = [
        f"{'Wrote' if path in written else 'Kept the existing'} {os.path.relpath(path)}"
        for path in scaffold.files
    ]
    argument = "" if catalogue == options.DEFAULT_CATALOGUE else f" {shlex.quote(catalogue)}"
    steps = [f"Look at the site: sitegen serve{argument}"]
    if scaffold.workflow in written:
        if source is None:
            line = scaffold.files[scaffold.workflow].partition(SOURCE_KEY)[0].count("\n") + 1
            place = f"line {line} of {os.path.relpath(scaffold.workflow)}"
            steps.append(f"Fill in {SOURCE_KEY} on {place}, as {SOURCE_FORM}")
        steps += [
            "On GitHub, under Settings > Pages, choose 'GitHub Actions' as the source",
            f"Push to '{scaffold.branch}', and make 'Check the catalogue' a required check there",
        ]
    lines += ["", "Next:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1))]
    say("\n".join(map(inert, lines)))
