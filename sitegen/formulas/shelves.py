"""Every formula file that a cook can see, each read at most once."""

import os
import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial

from sitegen.diagnostics import Vocabulary
from sitegen.documents import Boundary, Document, Syntax, read_document, read_text
from sitegen.formulas.lookup import NOT_FOUND, Found, Shelf, formulas_under
from sitegen.formulas.naming import formula_name, formula_syntax
from sitegen.formulas.reading.formula import read_source
from sitegen.formulas.source import Source
from sitegen.formulas.texts import texts_in


class Shelves:
    """The catalogue, then the search path. All files are named from the catalogue's root."""

    def __init__(
        self,
        catalogue: Boundary,
        files: Iterable[str],
        search_paths: Sequence[str],
        extra_keys: Collection[str],
    ) -> None:
        self.root = catalogue.root
        self._extra_keys = extra_keys
        self._documents: dict[str, Document] = {}
        self._sources: dict[str, Source] = {}
        self._texts: dict[str, str] = {}
        self._described_by: dict[str, list[str]] = {}
        self._obstacles: dict[Shelf, str] = {}
        self.catalogue = Shelf(catalogue, {file: file for file in files}, self._name_of)
        searched = [self._shelf(each) for each in search_paths]
        self._shelves = [self.catalogue, *searched]
        self._homes = {file: shelf for shelf in reversed(self._shelves) for file in shelf.paths}

    def _shelf(self, folder: str, around: str | None = None) -> Shelf:
        """A folder of the search path, or just the neighbours of the file `around`."""
        failures: list[OSError] = []
        paths = [*formulas_under(folder, failures.append, deep=not around), *filter(None, [around])]
        files = {self._named(os.path.join(folder, path)): path for path in paths}
        shelf = Shelf(Boundary(folder, "folder" if around else "search path"), files, self._name_of)
        if failures:
            self._obstacles[shelf] = self._named(failures[0].filename)
        return shelf

    def _named(self, path: str) -> str:
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def admit(self, path: str) -> str:
        """The name of a file that the user gave. If it is on no shelf, its folder becomes one."""
        folder, name = os.path.realpath(os.path.dirname(path)), os.path.basename(path)
        if (file := self._named(os.path.join(folder, name))) not in self._homes:
            shelf = self._shelf(folder, around=name)
            self._shelves.append(shelf)
            self._homes = dict.fromkeys(shelf.paths, shelf) | self._homes
            # A file that the user named is read wherever it leads.
            self._documents[file] = read_document(path, _syntax(file), file)
        return file

    def document(self, file: str) -> Document:
        if file not in self._documents:
            shelf = self._homes[file]
            self._documents[file] = read_document(
                shelf.paths[file], _syntax(file), file, shelf.boundary
            )
        return self._documents[file]

    def _name_of(self, file: str) -> str:
        return formula_name(self.document(file))

    def source(self, file: str) -> Source:
        if file not in self._sources:
            read_beside = partial(self._read_beside, file)
            self._sources[file] = read_source(self.document(file), self._extra_keys, read_beside)
        return self._sources[file]

    def _read_beside(self, file: str, reference: str) -> str:
        shelf = self._homes[file]
        folder = os.path.join(shelf.boundary.root, posixpath.dirname(shelf.paths[file]))
        real = shelf.boundary.resolve(reference, folder)
        self._described_by.setdefault(file, []).append(self._named(real))
        if real not in self._texts:
            self._texts[real] = read_text(real).replace("\r\n", "\n")
        return self._texts[real]

    def description_files(self, file: str) -> Sequence[str]:
        """Those that a formula names, whether or not they exist."""
        return self._described_by.get(self.source(file).file, ())

    def shadowing(self, file: str) -> str | None:
        return self._homes[file].shadowing(file)

    def find(self, name: str, user: str | None) -> Found:
        home = self._homes[user] if user else self.catalogue
        for shelf in (home, *self._shelves):
            if (found := shelf.nearest(name, user)) is not NOT_FOUND:
                is_away = found.file and shelf is not home
                return found._replace(how="search path") if is_away else found
            if shelf in self._obstacles:
                return NOT_FOUND._replace(obstacle=self._obstacles[shelf])
        return NOT_FOUND

    @cached_property
    def names(self) -> Vocabulary:
        return Vocabulary(name for shelf in self._shelves for name in shelf.names)

    @cached_property
    def mentions(self) -> Mapping[str, Sequence[str]]:
        """For each formula's name, the catalogue's files that have it as a value anywhere.

        Only those can use it, so the others need not be read as formulas to find its users.
        """
        files: dict[str, list[str]] = {name: [] for each in self._shelves for name in each.names}
        for file in self.catalogue.paths:
            for name in files.keys() & texts_in(self.document(file).data):
                files[name].append(file)
        return files


def _syntax(file: str) -> Syntax:
    """A bare `*.toml` at a shelf's root is a formula by its folder's name, which `file` lacks."""
    return formula_syntax(file) or "toml"
