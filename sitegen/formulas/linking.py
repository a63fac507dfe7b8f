"""Resolves the names in a formula, and says why one cannot be used."""

from collections.abc import Callable, Mapping, Sequence

from sitegen.diagnostics import Diagnostic, Problem, error, listed, quote, warning
from sitegen.formulas.findings import place_of
from sitegen.formulas.lookup import Found
from sitegen.formulas.shelves import Shelves
from sitegen.formulas.source import Source, Use
from sitegen.graphs import cycles, shortest_cycle

_LONGEST_CYCLE = 12


def resolve(shelves: Shelves, source: Source) -> tuple[dict[Use, str], list[Problem]]:
    """The files that a formula is cooked from, and the problems of its other names."""
    files, problems = {}, []
    for use in source.uses:
        found, path = shelves.find(use.name, source.file), use.origin.path
        if found.rivals:
            message = f"{quote(use.name)} could be {listed(found.rivals)}, which are equally near"
            problems.append(error("ambiguous-formula", message, path, "rename or move one of them"))
        elif found.file is None:
            message, hint = f"no formula is named {quote(use.name)}", _advice(shelves, use, found)
            is_bond = use.relation == "bond"
            report, code = (
                (warning, "unresolved-reference") if is_bond else (error, "unknown-formula")
            )
            problems.append(report(code, message, path, hint))
        elif use.relation != "bond":
            if problem := _wrong_type(source, use, shelves.source(found.file)):
                problems.append(problem)
            else:
                files[use] = found.file
    return files, problems


def _advice(shelves: Shelves, use: Use, found: Found) -> str:
    if found.obstacle:
        return f"the folder {quote(found.obstacle)} cannot be listed, so the search stopped there"
    return shelves.names.did_you_mean(use.name) or "'--search-path' adds a folder to look in"


def _wrong_type(source: Source, use: Use, other: Source) -> Problem | None:
    expected = source.type if use.relation == "extends" else use.relation
    runnable = {"workflow", "convoy"}
    if other.type in (None, expected) or {other.type, expected} <= runnable:
        return None
    message = f"{quote(use.name)} is {_a(other.type)}, and this needs {_a(expected)}"
    return error("wrong-formula-type", message, use.origin.path)


def _a(type_: str | None) -> str:
    return f"an {type_}" if type_ in ("expansion", "aspect") else f"a {type_}"


def circular_uses(
    uses: Mapping[str, Mapping[Use, str]], name_of: Callable[[str], str]
) -> dict[Use, Problem]:
    """Each use that leads back to its own file."""
    graph = {file: list(files.values()) for file, files in uses.items()}
    problems = {}
    for component in cycles(graph):
        members, way = set(component), shortest_cycle(graph, component)[:-1]
        places = {file: place for place, file in enumerate(way)}
        for file in component:
            for use, used in uses[file].items():
                if used in members:
                    is_on_way = file in places and way[(places[file] + 1) % len(way)] == used
                    ring = _ring(way, places[file], name_of) if is_on_way else None
                    problems[use] = _circular(use, name_of(file), ring)
    return problems


def _ring(way: Sequence[str], start: int, name_of: Callable[[str], str]) -> str:
    shown = min(len(way), _LONGEST_CYCLE)
    names = [quote(name_of(way[(start + step) % len(way)])) for step in range(shown)]
    return " -> ".join([*names, *["..."] * (len(way) > shown), names[0]])


def _circular(use: Use, name: str, ring: str | None) -> Problem:
    how = f": {ring}" if ring else f", through {quote(use.name)}"
    if use.relation == "extends":
        return error("extends-cycle", f"{quote(name)} extends itself{how}", use.origin.path)
    return error("expansion-cycle", f"{quote(name)} expands into itself{how}", use.origin.path)


def broken(use: Use, cause: Diagnostic) -> Problem:
    """At the reference, under the code of the first error that the reference leads to."""
    message = f"{quote(use.name)} has an error: {cause.message}"
    return error(
        cause.code, message, use.origin.path, f"fix it at {place_of(cause.file, cause.line)}"
    )
