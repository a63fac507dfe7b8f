"""Which files are entries. Nothing may hide one, so whatever belongs to nothing is an error."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from sitegen.catalogue.listing import DRAFTS, SIDECAR, TEMPLATES, Flaw, Kind, Listing, kind_at
from sitegen.catalogue.patterns import path_matcher
from sitegen.catalogue.walk import Folder, walk
from sitegen.diagnostics import error, listed, quote
from sitegen.documents import Boundary, Unreadable, read_text
from sitegen.formulas.naming import formula_stem, formula_syntax, rehearsals_stem

_PIPELINE_FILES = ("pipeline.yaml", "pipeline.yml")
_README = "readme.md"
_DECLARES_PIPELINE = re.compile(r"^pipeline *:", re.MULTILINE)
_CATALOGUE_FOLDERS = (".", DRAFTS, TEMPLATES)


class Discovery(NamedTuple):
    listings: list[Listing]
    """Sorted by `ref`."""
    excluded: int
    readme: str | None


def discover(
    catalogue: Boundary, exclude: Collection[str] = (), skipped: Collection[str] = ()
) -> Discovery:
    """`exclude` are the settings' patterns, and `skipped` the real paths of folders to pass by."""
    listings: list[Listing] = []
    packages: dict[str, Listing | None] = {}
    readme = None
    for folder in walk(catalogue, {*skipped, *catalogue.private}):
        own = _package(folder)
        above = folder.prefix[: folder.prefix.rfind("/", 0, -1) + 1]
        packages[folder.prefix] = package = own or packages.get(above)
        listings += [own] if own else []
        listings += _others(folder, package, catalogue)
        readme = readme if folder.prefix else _named(_README, folder)

    is_excluded = path_matcher(*exclude)
    kept = [each for each in listings if not is_excluded(each.file or each.ref)]
    for listing in kept:
        listing.flaws = [flaw for flaw in listing.flaws if not is_excluded(flaw.file)]
    kept.sort(key=lambda listing: listing.ref)
    return Discovery(kept, len(listings) - len(kept), readme)


def pipeline_files(names: Collection[str]) -> list[str]:
    """Those of a folder's files that make it a package. More than one is an error."""
    return sorted(name for name in names if name.lower() in _PIPELINE_FILES)


def rival_pipelines(prefix: str, names: list[str]) -> list[Flaw]:
    message = f"{listed(names, 'and')} cannot both be the package's pipeline"
    problem = error("ambiguous-package", message, (), "keep one of them")
    return [Flaw(prefix + name, problem) for name in names[1:]]


def _named(lowercase_name: str, folder: Folder) -> str | None:
    found = (name for name in folder.files if name.lower() == lowercase_name)
    return next((folder.prefix + name for name in found), None)


def _package(folder: Folder) -> Listing | None:
    names = pipeline_files(folder.files)
    if not names:
        names = pipeline_files([flaw.file.removeprefix(folder.prefix) for flaw in folder.flaws])
    kind = kind_at(folder.prefix)
    if not names or kind is Kind.REFERENCE:
        return None
    return Listing(
        folder.prefix[:-1] or ".",
        kind,
        folder.prefix + names[0],
        is_package=True,
        readme=_named(_README, folder),
        sidecar=_named(SIDECAR, folder) if kind is Kind.TEMPLATE else None,
        flaws=rival_pipelines(folder.prefix, names) if names[1:] else [],
    )


def _others(folder: Folder, package: Listing | None, catalogue: Boundary) -> Iterator[Listing]:
    """A folder's formulas and loose files, and its flaws where no package takes them."""
    # The root's own name counts, since a bare `*.toml` in a folder named `formulas` is a formula.
    named_folder = folder.prefix or f"{os.path.basename(catalogue.root)}/"
    formulas: dict[str, list[Listing]] = {}
    rehearsals, flaws = [], list(folder.flaws)
    for name in folder.files:
        path, lowered = folder.prefix + name, name.lower()
        if package and path in (package.file, package.sidecar):
            continue
        if lowered.endswith(".schema.json"):
            if package and folder.prefix == f"{package.folder}/schemas/".lstrip("/"):
                package.schemas.append(f"schemas/{name}")
        elif formula_syntax(named_folder + name):
            yield (formula := Listing(path, Kind.FORMULA, path))
            formulas.setdefault(formula_stem(path), []).append(formula)
        elif rehearsals_stem(name) is not None:
            rehearsals.append(path)
        elif lowered == SIDECAR:
            flaws.append(
                _orphan(path, "template", f"it belongs beside {TEMPLATES}/NAME/pipeline.yaml")
            )
        elif lowered.endswith((".yaml", ".yml")) and _is_loose(path, package, catalogue):
            yield Listing(path, kind_at(path), path)
    flaws += _hand_out(rehearsals, formulas)
    if package:
        package.flaws += flaws
    else:
        yield from (Listing(flaw.file, _kind_of(flaw.file), None, flaws=[flaw]) for flaw in flaws)


def _is_loose(path: str, package: Listing | None, catalogue: Boundary) -> bool:
    if package is None or kind_at(path) is not package.kind:
        return True
    # One `pipeline.yaml` at the top must not turn every loose pipeline into a package's notes.
    if package.ref in _CATALOGUE_FOLDERS and not pipeline_files([path.rpartition("/")[2]]):
        with suppress(Unreadable):
            return bool(_DECLARES_PIPELINE.search(read_text(catalogue.resolve(path))))
        return True
    return False


def _hand_out(rehearsals: list[str], formulas: dict[str, list[Listing]]) -> Iterator[Flaw]:
    """Give each rehearsal file to its formula, and yield a flaw for each that has none."""
    for path in rehearsals:
        owners = formulas.get(rehearsals_stem(path) or "", [])
        for owner in owners:
            owner.rehearsals.append(path)
        if not owners:
            yield _orphan(path, "formula", "NAME.cases.yaml belongs beside NAME.formula.yaml")


def _orphan(path: str, owner: str, hint: str) -> Flaw:
    message = f"{quote(path.rpartition('/')[2])} belongs to no {owner}"
    return Flaw(path, error("orphan-file", message, (), hint))


def _kind_of(path: str) -> Kind:
    return Kind.FORMULA if formula_syntax(path) or rehearsals_stem(path) else kind_at(path)
