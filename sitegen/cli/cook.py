from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from sitegen.cli import console, options
from sitegen.errors import SitegenError

if TYPE_CHECKING:
    from sitegen.catalogue.settings import Settings
    from sitegen.formulas.library import Library
    from sitegen.formulas.proto import Proto

_BEADS_FOLDERS = (".beads/formulas", "~/gt/.beads/formulas", "~/.beads/formulas")


class Cooked(NamedTuple):
    library: Library
    proto: Proto


@click.command("cook")
@click.argument("formula")
@options.catalogue_option
@options.format_option("json", "beads")
@click.option("--dry-run", is_flag=True, help="Print an outline for people instead.")
@click.option(
    "--var", "assignments", metavar="NAME=VALUE", multiple=True,
    help="Fill {{NAME}}, and the other variables from their defaults. Repeatable.",
)  # fmt: skip
@options.loading_options
def command(
    formula: str, output_format: str, dry_run: bool, assignments: Sequence[str], **loading: Any
) -> None:
    """Cook a formula, by name or file, into a flat graph of steps.

    '--format beads' prints a flat .formula.json that bd runs as it is cooked here.
    """
    from sitegen.formulas.export import beads_export
    from sitegen.formulas.proto_json import proto_json
    from sitegen.formulas.variables import assigned
    from sitegen.reports.outline import outline
    from sitegen.reports.report import from_working_directory
    from sitegen.reports.text import diagnostic_text

    if dry_run and output_format == "beads":
        raise click.UsageError("'--dry-run' and '--format beads' cannot be used together")
    library, proto = cook_formula(formula, **loading)
    if assignments:
        proto = assigned(proto, assigned_values(assignments))
    show_file, shown = from_working_directory(library.root), proto.diagnostics
    if dry_run:
        console.say(outline(proto, library.demonstration(proto.file)))
    elif output_format == "json":
        console.emit_json(proto_json(proto, show_file))
        shown = ()
    elif proto.is_runnable:
        data, lost = beads_export(proto)
        console.emit_json(data)
        # The export has none of the rules that bd gets wrong, and says itself what remains.
        shown = (*(each for each in shown if each.code != "beads-differs"), *lost)
    else:
        message = f"an {proto.type} has no steps of its own to export"
        raise SitegenError(message, "export a workflow that uses it")
    if shown:
        console.say("".join(f"\n{diagnostic_text(each, show_file)}\n" for each in shown), err=True)
    sys.exit(0 if proto.valid else 1)


def assigned_values(assignments: Sequence[str]) -> dict[str, str]:
    if mistaken := [each for each in assignments if "=" not in each]:
        raise click.BadParameter(f"{mistaken[0]!r} is not NAME=VALUE", param_hint="'--var'")
    return dict(each.partition("=")[::2] for each in assignments)


def cook_formula(formula: str, catalogue: str | None = None, **loading: Any) -> Cooked:
    """By file or by name, with the catalogue's settings. `loading` is for `Catalogue.open`."""
    library, settings = open_library([formula], catalogue, **loading)
    return Cooked(library, _tuned(library.cook(formula_file(library, formula)), settings))


def open_library(
    formulas: Sequence[str], catalogue: str | None = None, **loading: Any
) -> tuple[Library, Settings]:
    """Where to look for these names and files."""
    from sitegen.catalogue.catalogue import Catalogue
    from sitegen.catalogue.settings import Settings

    if catalogue is not None or os.path.isdir(options.DEFAULT_CATALOGUE):
        opened = Catalogue.open(catalogue or options.DEFAULT_CATALOGUE, **loading)
        return opened.formulas, opened.settings
    is_file = all(map(_is_file, formulas))
    library = _without_catalogue(loading.get("search_paths", ()), is_file=is_file)
    return library, Settings.model_construct()


def formula_file(library: Library, formula: str) -> str:
    if not _is_file(formula):
        return _named(library, formula)
    if not os.path.lexists(formula):
        raise SitegenError(f"the file '{formula}' does not exist")
    return library.shelves.admit(os.path.abspath(formula))


def _is_file(formula: str) -> bool:
    from sitegen.formulas.naming import formula_syntax

    return bool(formula_syntax(os.path.abspath(formula).replace(os.sep, "/")))


def _tuned(proto: Proto, settings: Settings) -> Proto:
    """With the diagnostics that `check` would give."""
    from sitegen.catalogue.entry import Entry
    from sitegen.catalogue.listing import Kind, Listing
    from sitegen.catalogue.tuning import tune

    listing = Listing(proto.file, Kind.FORMULA, proto.file)
    entry = tune(Entry(listing, proto.diagnostics, sources=(proto.document,)), settings)
    return replace(proto, diagnostics=entry.diagnostics)


def _without_catalogue(search_paths: Sequence[str], *, is_file: bool) -> Library:
    from sitegen.catalogue.catalogue import existing_folder
    from sitegen.documents import Boundary
    from sitegen.formulas.library import Library

    usual = [] if is_file else filter(os.path.isdir, map(os.path.expanduser, _BEADS_FOLDERS))
    folders = [existing_folder(each, "search path") for each in (*search_paths, *usual)]
    return Library(Boundary(os.path.realpath(".")), [], folders)


def _named(library: Library, name: str) -> str:
    from sitegen.diagnostics import listed, quote
    from sitegen.reports.report import from_working_directory

    found = library.find(name)
    if found.file:
        return found.file
    if found.rivals:
        files = [*map(from_working_directory(library.root), found.rivals)]
        raise SitegenError(f"several formulas are named {quote(name)}", f"cook {listed(files)}")
    if os.path.isfile(name):
        hint = "name it NAME.formula.yaml, .formula.toml or .formula.json"
        raise SitegenError(f"the file '{name}' is not named as a formula", hint)
    hint = "give its file, or a folder to look in with '--catalogue' or '--search-path'"
    raise SitegenError(
        f"no formula is named {quote(name)}", library.shelves.names.did_you_mean(name) or hint
    )
