"""The verbs of `sitegen mol` that start from formulas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from sitegen.cli import cook, mol_shared, options
from sitegen.cli.options import Command
from sitegen.reports.terminal import inert

if TYPE_CHECKING:
    from sitegen.molecules.storage.store import Phase


def _pouring_options(command: Command) -> Command:
    variables = click.option(
        "--var", "assignments", metavar="NAME=VALUE", multiple=True,
        help="A value for {{NAME}}. Repeatable.",
    )  # fmt: skip
    aspects = click.option(
        "--with-aspect", "aspects", metavar="ASPECT", multiple=True,
        help="An aspect to apply. Repeatable.",
    )  # fmt: skip
    target = click.option(
        "--target", metavar="PATTERN",
        help="The steps to advise or expand.  [default: the aspect's pointcuts, or all]",
    )  # fmt: skip
    loading = options.catalogue_option(options.loading_options(mol_shared.format_option(command)))
    return variables(aspects(target(loading)))


@click.command()
@click.argument("formula")
@_pouring_options
def pour(formula: str, **given: Any) -> None:
    """Start a mol, which is kept, from a formula's name or file."""
    _bond([formula], molecules=(), phase="mol", **given)


@click.command()
@click.argument("formula")
@_pouring_options
def wisp(formula: str, **given: Any) -> None:
    """Start a wisp, which can be burned, from a formula's name or file."""
    _bond([formula], molecules=(), phase="wisp", **given)


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="[B]", required=False)
@click.option("--parallel", is_flag=True, help="B does not wait for A.")
@click.option("--pour", "as_mol", is_flag=True, help="Create a mol of the formula.")
@click.option("--wisp", "as_wisp", is_flag=True, help="Create a wisp of the formula.")
@click.option(
    "-o", "--output", "path", metavar="FILE",
    help="Where to write a bond of formulas.  [default: NAME.formula.yaml]",
)  # fmt: skip
@_pouring_options
def bond(
    first: str, second: str | None, as_mol: bool, as_wisp: bool, path: str | None, **given: Any
) -> None:
    """Combine formulas and molecules, so that B follows A.

    \b
    formula + formula       a flat formula file, which 'pour' accepts
    formula + mol or wisp   the formula's steps join the molecule
    mol + mol, wisp + wisp  B waits until A has finished
    mol + wisp              B refers to A, and does not wait
    expansion + formula     a flat formula file, expanded
    aspect + any            the formula or molecule, advised
    """
    operands = [first] if second is None else [first, second]
    molecules = [each for each in operands if mol_shared.open_store().home(each)]
    phase: Phase | None = "mol" if as_mol else "wisp" if as_wisp else None
    if as_mol and as_wisp:
        raise click.UsageError("'--pour' and '--wisp' cannot be used together")
    if second is None and not given["aspects"]:
        raise click.UsageError("give a second operand, or '--with-aspect'")
    if path is not None and (phase or molecules):
        raise click.UsageError("'-o' is only for a bond that gives a formula")
    if path is not None and not path.endswith((".formula.yaml", ".formula.yml")):
        raise click.BadParameter("it must end in .formula.yaml", param_hint="'-o'")
    _bond(operands, molecules=molecules, phase=phase, path=path, **given)


def _bond(
    operands: Sequence[str],
    *,
    molecules: Sequence[str],
    phase: Phase | None,
    assignments: Sequence[str],
    aspects: Sequence[str],
    target: str | None,
    output_format: str,
    parallel: bool = False,
    path: str | None = None,
    **loading: Any,
) -> None:
    """To pour is to bond one formula with nothing, and force the phase."""
    from sitegen.diagnostics import counted
    from sitegen.molecules.bond_table import Bond
    from sitegen.molecules.storage.store import slug
    from sitegen.molecules.verbs import Live

    values = cook.assigned_values(assignments)
    formulas = [each for each in (*operands, *aspects) if each not in molecules]
    library, _ = cook.open_library(formulas, **loading)
    files = {name: cook.formula_file(library, name) for name in formulas}
    protos = {name: library.cook(file) for name, file in files.items()}
    advice = [protos[name] for name in aspects]
    table = Bond(mol_shared.open_store(), library, values, advice, phase, parallel, target)
    result, sentence = table.of([protos.get(each, each) for each in operands])
    if isinstance(result, Live):
        mol_shared.report_creation(result, sentence, output_format)
        return
    from sitegen.molecules.flat_file import write_flat

    write_flat(result, path := path or f"{slug(result.name)}.formula.yaml", library)
    steps = [{"id": step.id, "needs": step.needs} for step in result.steps]
    said = inert(f"{sentence} ({counted(len(steps), 'step')}) into {path}")
    data = {"phase": "proto", "formula": result.name, "file": path, "steps": steps}
    mol_shared.show(output_format, [said], data)
