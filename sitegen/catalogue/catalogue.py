"""Opens a catalogue and loads its entries. Every command gets its entries from here."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sitegen.catalogue.discovery import discover
from sitegen.catalogue.entry import Entry, Verdict
from sitegen.catalogue.images import Image, read_image
from sitegen.catalogue.listing import RUNS, Flaw, Kind, Listing
from sitegen.catalogue.settings import SETTINGS_FILE, Settings, read_settings
from sitegen.catalogue.tuning import tune
from sitegen.diagnostics import Vocabulary, error, listed, quote
from sitegen.documents import Boundary, Unreadable, read_text
from sitegen.errors import SitegenError

if TYPE_CHECKING:
    from sitegen.formulas.library import Library

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Catalogue:
    """What was discovered in a folder. Entries are compiled when they are asked for."""

    boundary: Boundary
    settings: Settings
    listings: Sequence[Listing]
    excluded: int
    """How many entries the settings leave out."""
    readme: str | None
    logo: Image | None
    runs: str | None
    search_paths: tuple[str, ...]

    @classmethod
    def open(
        cls,
        path: StrPath = "catalogue",
        *,
        runs: StrPath | None = None,
        search_paths: Sequence[StrPath] = (),
        settings: Settings | None = None,
        judged_by: Settings | None = None,
        output: StrPath | None = None,
    ) -> Catalogue:
        """`settings` stand in for the catalogue's own, and `judged_by` for all but their look.

        The folder `output` holds no entries.
        """
        root = existing_folder(path, "catalogue")
        runs = None if runs is None else existing_folder(runs, "runs folder")
        if runs == root:
            raise SitegenError("the runs folder cannot be the catalogue itself")
        run_folders = (os.path.join(root, RUNS), os.path.realpath(os.path.join(root, RUNS)), runs)
        private = {each for each in run_folders if each and each.startswith(root + os.sep)}
        boundary = Boundary(root, private=tuple(sorted(private)))
        searched = tuple(existing_folder(each, "search path") for each in search_paths)

        chosen = read_settings(boundary) if settings is None else settings
        chosen = judged_by.with_look_of(chosen) if judged_by else chosen
        found = discover(boundary, chosen.exclude, [os.path.realpath(output)] if output else [])
        readme, flaws = _read_readme(found.readme, boundary)
        if not any(listing.readme == found.readme for listing in found.listings):
            found.listings.extend(Listing(f.file, Kind.BUNDLED, None, flaws=[f]) for f in flaws)
        logo = _read_logo(chosen.logo, boundary) if settings is None else None
        return cls(boundary, chosen, found.listings, found.excluded, readme, logo, runs, searched)

    @property
    def root(self) -> str:
        return self.boundary.root

    @cached_property
    def by_ref(self) -> dict[str, Listing]:
        return {listing.ref: listing for listing in self.listings}

    @cached_property
    def folders(self) -> set[str]:
        """Those that hold entries, at any depth."""
        return {folder for ref in self.by_ref for folder in _folders_above(ref)}

    @cached_property
    def formulas(self) -> Library:
        from sitegen.formulas.library import Library

        files = [each.file for each in self.listings if each.file and each.kind is Kind.FORMULA]
        extra = self.settings.formulas
        keys, variables = (extra.keys, extra.variables) if extra else ([], [])
        return Library(self.boundary, files, self.search_paths, keys, variables)

    def __getstate__(self) -> dict[str, Any]:
        # A spawned worker reads the formulas for itself.
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def entries(self) -> list[Entry]:
        # The collector would go over the growing list again and again, and find nothing.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return [self.load(listing) for listing in self.listings]
        finally:
            if was_collecting:
                gc.enable()

    def verdict(self, listing: Listing) -> Verdict:
        return self.load(listing).verdict

    def load(self, listing: Listing) -> Entry:
        """Never raises: a fault of ours fails this entry and spares the rest."""
        try:
            return tune(self.load_untuned(listing), self.settings)
        except Exception as fault:
            return failed_entry(listing, fault)

    def load_untuned(self, listing: Listing) -> Entry:
        """The entry before the settings and comments have had their say on its diagnostics."""
        entry = self._compiled(listing)
        readme, flaws = _read_readme(listing.readme, self.boundary)
        if listing.flaws:
            flaws += _unreported(listing.flaws, entry)
        if readme is None and not flaws:
            return entry
        diagnostics = (*(flaw.diagnose() for flaw in flaws), *entry.diagnostics)
        return replace(entry, readme=readme, diagnostics=diagnostics)

    def _compiled(self, listing: Listing) -> Entry:
        # Each kind's machinery is imported only if the catalogue has that kind.
        if listing.file is None:
            return Entry(listing, ())
        if listing.kind is Kind.FORMULA:
            from sitegen.catalogue.formula_entries import load_formula

            return load_formula(listing, listing.file, self.boundary, self.formulas)
        from sitegen.catalogue.pipeline_entries import load_pipeline

        entry = load_pipeline(listing, listing.file, self.boundary)
        if listing.kind is Kind.TEMPLATE:
            from sitegen.catalogue.provenance.verification import with_provenance

            return with_provenance(entry, self.boundary, self.runs, self.by_ref, self.settings)
        return entry

    def find(self, name: str) -> Listing:
        """The entry with this ref, this path from the working directory, or else this id."""
        from_root = os.path.relpath(os.path.realpath(name), self.root).replace(os.sep, "/")
        by_file = {listing.file: listing for listing in self.listings}
        for ref in (name.rstrip("/"), from_root):
            if listing := self.by_ref.get(ref) or by_file.get(ref):
                return listing
        refs = [each.ref for each in map(self.verdict, self.listings) if each.id == name]
        if len(refs) > 1:
            raise SitegenError(f"several entries have the id {quote(name)}", f"use {listed(refs)}")
        if not refs:
            hint = Vocabulary(self.by_ref).did_you_mean(name) or "'sitegen list' shows them all"
            raise SitegenError(f"the catalogue has no entry {quote(name)}", hint)
        return self.by_ref[refs[0]]


def load_catalogue(
    path: StrPath = "catalogue",
    *,
    runs: StrPath | None = None,
    search_paths: Sequence[StrPath] = (),
) -> list[Entry]:
    """Every entry of a catalogue, broken ones included, sorted by `ref`."""
    return Catalogue.open(path, runs=runs, search_paths=search_paths).entries()


def failed_entry(listing: Listing, fault: Exception) -> Entry:
    # The fault's text is left out, since it may hold a machine's paths or a run's private text.
    message = f"sitegen failed on this entry ({type(fault).__name__})"
    hint = "this is a fault in sitegen: please report it, with the entry's files"
    flaw = Flaw(listing.file or listing.ref, error("internal-error", message, (), hint))
    if os.environ.get("SITEGEN_DEBUG"):
        raise fault
    return Entry(listing, (flaw.diagnose(),))


def existing_folder(path: StrPath, what: str) -> str:
    if not os.path.isdir(path):
        cause = "is not a folder" if os.path.exists(path) else "does not exist"
        raise SitegenError(f"the {what} '{os.fspath(path)}' {cause}")
    return os.path.realpath(path)


def _read_readme(file: str | None, catalogue: Boundary) -> tuple[str | None, list[Flaw]]:
    try:
        return file and read_text(catalogue.resolve(file)), []
    except Unreadable as cause:
        return None, [Flaw.of_unreadable(file or "", cause)]


def _read_logo(file: str | None, catalogue: Boundary) -> Image | None:
    try:
        return read_image(file, catalogue) if file else None
    except Unreadable as cause:
        message = f"cannot use the logo {quote(file)} of {SETTINGS_FILE}: {cause}"
        raise SitegenError(message, cause.problem.hint) from None


def _unreported(flaws: list[Flaw], entry: Entry) -> list[Flaw]:
    """Without the files that the compiler has read or refused itself."""
    if not entry.pipeline:
        return list(flaws)
    named = [entry.pipeline.document, *(each.document for each in entry.pipeline.schemas.values())]
    reached = {path for each in named for path in (each.file, *_folders_above(each.file))}
    return [flaw for flaw in flaws if flaw.file not in reached]


def _folders_above(path: str) -> Iterator[str]:
    return (path[:end] for end, mark in enumerate(path) if mark == "/")
