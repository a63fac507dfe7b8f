"""Each formula's recipe, made once, after those of the formulas that it names."""

from collections.abc import Callable, Iterator, Sequence

from sitegen.diagnostics import Diagnostic, Problem, format_path
from sitegen.formulas import linking
from sitegen.formulas.proto import Reference
from sitegen.formulas.recipes import Recipe, merge
from sitegen.formulas.shelves import Shelves
from sitegen.formulas.source import Use
from sitegen.graphs import levels


class Pantry:
    """Nothing here recurses, so a chain of parents or templates may be any length."""

    def __init__(
        self, shelves: Shelves, diagnose: Callable[[Recipe], Sequence[Diagnostic]]
    ) -> None:
        self.links: dict[Use, Recipe] = {}
        self._shelves = shelves
        self._diagnose = diagnose
        self._recipes: dict[str, Recipe] = {}
        self._uses: dict[str, dict[Use, str]] = {}
        self._causes: dict[str, Diagnostic | None] = {}
        self._references: dict[str, list[Reference]] = {}
        self._users: dict[str, dict[str | None, list[Reference]]] = {}
        """The references that use a name, by the file that they lead to."""

    def recipe(self, file: str) -> Recipe:
        problems: dict[str, list[Problem]] = {}
        pending = [file]
        while pending:
            each = pending.pop()
            if each not in self._recipes and each not in problems:
                source = self._shelves.source(each)
                self._uses[each], problems[each] = linking.resolve(self._shelves, source)
                pending += self._uses[each].values()
        uses = {each: self._uses[each] for each in sorted(problems)}
        circular = linking.circular_uses(uses, lambda each: self._shelves.source(each).name)
        for each, files in uses.items():
            problems[each] += [circular[use] for use in files if use in circular]
            self._uses[each] = {use: used for use, used in files.items() if use not in circular}
        for level in levels({each: self._uses[each].values() for each in problems}):
            for each in filter(problems.__contains__, level):
                self._recipes[each] = self._merged(each, problems[each])
        return self._recipes[file]

    def _merged(self, file: str, problems: list[Problem]) -> Recipe:
        for use, used in self._uses[file].items():
            cause = self.first_error(used)
            if cause:
                problems.append(linking.broken(use, cause))
            # What a broken parent does have is still worth showing. A broken rule is skipped.
            if use.relation == "extends" or not cause:
                self.links[use] = self._recipes[used]
        recipe = merge(self._shelves.source(file), self.links)
        recipe.problems += problems
        return recipe

    def first_error(self, file: str) -> Diagnostic | None:
        """Of a formula whose recipe is made. For a broken reference, the error that it leads to."""
        if file not in self._causes:
            first = next((x for x in self._diagnose(self._recipes[file]) if x.is_error), None)
            for use, used in self._uses[file].items():
                if first and first.file == file and first.path == format_path(use.origin.path):
                    first = self._causes[used] or first
            self._causes[file] = first
        return self._causes[file]

    def files_cooked(self, file: str) -> list[str]:
        """Of a formula whose recipe is made: itself, then all that it is cooked from."""
        files, seen = [file], {file}
        for each in files:
            for used in self._uses[each].values():
                if used not in seen:
                    seen.add(used)
                    files.append(used)
        return files

    def references(self, file: str) -> Sequence[Reference]:
        """Those written in one file."""
        if file not in self._references:
            self._references[file] = list(self._found(file))
        return self._references[file]

    def _found(self, file: str) -> Iterator[Reference]:
        for use in self._shelves.source(file).uses:
            found = self._shelves.find(use.name, file)
            yield Reference(use.name, use.relation, found.file, found.how, use.origin)

    def users(self, file: str) -> Sequence[Reference]:
        """The references to a file from the catalogue."""
        name = self._shelves.source(file).name
        if name not in self._users:
            users = self._users[name] = {}
            for user in self._shelves.mentions.get(name, ()):
                for reference in self.references(user):
                    if reference.name == name:
                        users.setdefault(reference.file, []).append(reference)
        return self._users[name].get(file, ())
