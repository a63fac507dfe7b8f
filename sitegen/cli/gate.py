"""What `check` and `build` share: their options, their report and their exit status."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import click

from sitegen.cli import console, options
from sitegen.cli.options import Command

if TYPE_CHECKING:
    from sitegen.catalogue.catalogue import Catalogue
    from sitegen.catalogue.entry import Verdict

_STEP_SUMMARY_BYTES = 2**20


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
    print_report("sitegen.reports", output_format, report)
    sys.exit(1 if report.failed else 0)


def print_report(package: str, output_format: str, report: object) -> None:
    """`package` has a module for each format."""
    module = importlib.import_module(f"{package}.{output_format}")
    (console.say if output_format == "text" else console.emit)(module.render(report))
    if output_format == "github" and (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        _add_to_step_summary(path, module.step_summary(report))


def _add_to_step_summary(path: str, blocks: Iterable[str]) -> None:
    from sitegen.reports.markdown import within

    try:
        with open(path, "ab") as summary:
            if text := within(_STEP_SUMMARY_BYTES - summary.tell() - 2, blocks):
                summary.write(f"{text}\n\n".encode())
    except OSError as failure:
        # The verdict stands, and its exit status is the same in every format.
        console.emit(f"::warning::cannot write the step summary: {failure.strerror}")
