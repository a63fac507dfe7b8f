"""What `check` and `build` share: their options, their report and their exit status."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

import click

from sitegen.cli import console, options
from sitegen.cli.options import Command

if TYPE_CHECKING:
    from sitegen.catalogue.catalogue import Catalogue
    from sitegen.catalogue.entry import Verdict


def gate_options(command: Command) -> Command:
    strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
    output_format = options.format_option("text", "json")
    return options.catalogue_argument(
        output_format(strict(options.loading_options(options.jobs_option(command))))
    )


def conclude(
    catalogue: Catalogue, verdicts: Sequence[Verdict], output_format: str, *, strict: bool
) -> NoReturn:
    from sitegen.catalogue.entry import Summary
    from sitegen.reports.report import Report

    report = Report(catalogue.root, verdicts, Summary.of(verdicts, catalogue.excluded), strict)
    text = importlib.import_module(f"sitegen.reports.{output_format}").render(report)
    (console.say if output_format == "text" else console.emit)(text)
    sys.exit(1 if report.failed else 0)
