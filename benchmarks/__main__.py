"""`python -m benchmarks`: prints each table of docs/performance.md."""

import importlib
import tempfile
from pathlib import Path

import click

TABLES = ("peers", "phases", "scaling", "commands", "search")


@click.command()
@click.argument("tables", nargs=-1, type=click.Choice(TABLES))
@click.option("--packages", default=1000, show_default=True)
@click.option("--seed", default="1", show_default=True)
@click.option("--runs", default=3, show_default=True, help="Each figure is the median of these.")
def main(tables: tuple[str, ...], **options) -> None:
    """Time sitegen, and print Markdown tables: by default all of them."""
    for table in tables or TABLES:
        module = importlib.import_module(f"benchmarks.{table}")
        _print_row(module.HEADER)
        _print_row(["---"] * len(module.HEADER))
        with tempfile.TemporaryDirectory() as scratch:
            for row in module.rows(Path(scratch), **options):
                _print_row(row)
        click.echo()


def _print_row(cells) -> None:
    click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
