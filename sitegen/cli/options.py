"""The options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from sitegen.errors import SitegenError

if TYPE_CHECKING:
    from sitegen.catalogue.catalogue import Catalogue

Command = TypeVar("Command", bound=Callable[..., Any])

DEFAULT_CATALOGUE = "catalogue"

catalogue_argument = click.argument("catalogue", default=DEFAULT_CATALOGUE)
catalogue_option = click.option(
    "--catalogue", metavar="DIR", help=f"The catalogue.  [default: {DEFAULT_CATALOGUE}]"
)
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: cores]"
)
templates_option = click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False),
    metavar="DIR",
    help="Page templates and assets that replace the built-in ones of the same name.",
)


def format_option(*formats: str) -> Callable[[Command], Command]:
    """`--format`, passed as `output_format`. The first is the default."""
    choice = click.Choice(formats)
    return click.option(
        "--format", "output_format", type=choice, default=formats[0], show_default=True,
        help="What to print.",
    )  # fmt: skip


def loading_options(command: Command) -> Command:
    """`runs` and `search_paths`, for `open_catalogue`."""
    runs = click.option("--runs", metavar="DIR", help="Run records to use in place of runs/.")
    search_paths = click.option(
        "--search-path", "search_paths", metavar="DIR", multiple=True,
        help="Another folder to find formulas in. Repeatable.",
    )  # fmt: skip
    return runs(search_paths(command))


def open_catalogue(path: str | None, **options: Any) -> Catalogue:
    """A catalogue with at least one entry. `options` are those of `Catalogue.open`."""
    from sitegen.catalogue.catalogue import Catalogue

    path = DEFAULT_CATALOGUE if path is None else path
    if path == DEFAULT_CATALOGUE and not os.path.exists(path):
        hint = "name the catalogue's folder, or start one with 'sitegen init'"
        raise SitegenError(f"there is no folder '{path}' here", hint)
    catalogue = Catalogue.open(path, **options)
    if not catalogue.listings:
        hint = "an entry is a folder with a pipeline.yaml, a YAML file, or a *.formula.* file"
        excluded = "'exclude' in sitegen.toml leaves out every one" if catalogue.excluded else None
        raise SitegenError(f"the catalogue '{path}' has no entries", excluded or hint)
    return catalogue
