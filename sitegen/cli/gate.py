"""What `check` and `build` share: their options, their report and their exit status."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import click

from sitegen.cli import console, options
from sitegen.cli.options import Command

if TYPE_CHECKING:
    from sitegen.catalogue.catalogue import Catalogue
    from sitegen.catalogue.entry import Verdict


def gate_options(command: Command) -> Command:
    strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
    settings_from = click.option(
        "--settings-from",
        metavar="REV",
        help="Judge by the settings of this git revision, so that a change cannot loosen its gate.",
    )
    output_format = options.format_option("text", "json", "github", "sarif")
    return options.catalogue_argument(
        output_format(strict(settings_from(options.loading_options(options.jobs_option(command)))))
    )


def open_gated(catalogue: str, *, settings_from: str | None = None, **loading: Any) -> Catalogue:
    """`loading` are the options of `Catalogue.open`."""
    if settings_from is not None:
        from sitegen.catalogue.revisions import Revision

        loading["judged_by"] = Revision.named(settings_from, catalogue).settings(catalogue)
    return options.open_catalogue(catalogue, **loading)


def conclude(
    catalogue: Catalogue, verdicts: Sequence[Verdict], output_format: str, *, strict: bool
) -> NoReturn:
    from sitegen.catalogue.entry import Summary
    from sitegen.reports.report import Report

    report = Report(catalogue.root, verdicts, Summary.of(verdicts, catalogue.excluded), strict)
    text = importlib.import_module(f"sitegen.reports.{output_format}").render(report)
    (console.say if output_format == "text" else console.emit)(text)
    sys.exit(1 if report.failed else 0)
