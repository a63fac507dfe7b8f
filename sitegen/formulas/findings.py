"""Collects what is wrong with one cook, and points all of it into the cooked formula's file."""

from collections.abc import Iterable

from sitegen.diagnostics import Diagnostic, KeyPath, Problem, Severity, error, warning
from sitegen.documents import Document
from sitegen.formulas.proto import Origin, Reference


class Findings:
    """What is found in another file is reported at the reference that brought that file in."""

    def __init__(self, document: Document, references: Iterable[Reference] = ()) -> None:
        self.document = document
        self._problems: list[Problem] = []
        self._seen: set[tuple[str, KeyPath, str, str]] = set()
        self._failed: set[KeyPath] = set()
        self._failing: set[KeyPath] = set()
        """The paths that have failed, and all that hold one. They get no further warnings."""
        self._entrances: dict[str, KeyPath] = {}
        for each in references:
            if each.file and each.relation != "bond":
                entrance = self._entrances.get(each.origin.file, each.origin.path)
                self._entrances.setdefault(each.file, entrance)
                self._entrances.pop(document.file, None)

    def error(self, code: str, message: str, origin: Origin, hint: str | None = None) -> None:
        self._add_once(error(code, message, origin.path, hint), origin)

    def warning(
        self, code: str, message: str, origin: Origin, hint: str | None = None, about: str = ""
    ) -> None:
        """A place gets one warning of a code, or one for each thing that it is `about`."""
        self._add_once(warning(code, message, origin.path, hint), origin, about)

    def add(self, problems: Iterable[Problem]) -> None:
        """Problems whose paths are in the cooked formula's own file."""
        for problem in problems:
            self._problems.append(problem)
            if problem.severity is Severity.ERROR:
                self._failed.add(path := problem.path)
                self._failing.update(path[: end + 1] for end in range(len(path)))

    @property
    def has_errors(self) -> bool:
        return bool(self._failed)

    def _add_once(self, problem: Problem, origin: Origin, about: str = "") -> None:
        if (key := (origin.file, origin.path, problem.code, about)) in self._seen:
            return
        self._seen.add(key)
        if origin.file != self.document.file:
            message = f"{problem.message} ({place_of(origin.file, origin.line)})"
            problem = problem._replace(message=message, path=self._entrances.get(origin.file, ()))
        is_error = problem.severity is Severity.ERROR
        if problem.path not in (self._failed if is_error else self._failing):
            self.add([problem])

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """In the order of the file."""
        located = map(self.document.diagnose, self._problems)
        return tuple(sorted(located, key=lambda each: (each.line, each.column)))


def place_of(file: str, line: int) -> str:
    return f"{file}:{line}"
