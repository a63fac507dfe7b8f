"""The formulas of a catalogue and its search path: the way in to finding and cooking them."""

import sys
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from sitegen.diagnostics import Diagnostic, quote, warning
from sitegen.documents import Boundary
from sitegen.errors import Refusal
from sitegen.formulas import limits
from sitegen.formulas.beads_differences import report_differences
from sitegen.formulas.cooking.cooker import Cooker
from sitegen.formulas.cooking.kitchen import Kitchen
from sitegen.formulas.cooking.sampling import check_template, sample
from sitegen.formulas.findings import Findings
from sitegen.formulas.lookup import Found
from sitegen.formulas.naming import name_path
from sitegen.formulas.pantry import Pantry
from sitegen.formulas.proto import Demonstration, Origin, Proto, Reference
from sitegen.formulas.recipes import Recipe, own_part
from sitegen.formulas.shelves import Shelves
from sitegen.formulas.source import Aspect, Expand, Map, Rule, Selector, Use

_GAS_CITY_VARIABLES = ("convoy_id", "issue")


class Library:
    """Files are named from the catalogue's root. Each is read once, when it is first needed."""

    def __init__(
        self,
        boundary: Boundary,
        files: Iterable[str],
        search_paths: Sequence[str] = (),
        extra_keys: Collection[str] = (),
        extra_variables: Collection[str] = (),
    ) -> None:
        self.root = boundary.root
        self.shelves = Shelves(boundary, files, search_paths, extra_keys)
        self._pantry = Pantry(self.shelves, self._diagnose)
        self._extra_variables = extra_variables

    def find(self, name: str, origin_file: str | None = None) -> Found:
        """The formula that a name means in a file or, with none, at the catalogue's root."""
        return self.shelves.find(name, origin_file)

    def cook(self, file: str) -> Proto:
        """Never raises: with errors, the proto holds as much as could be cooked."""
        recipe, files = self._pantry.recipe(file), self._pantry.files_cooked(file)
        proto, kitchen = self._cook(recipe, files)
        findings = kitchen.findings
        if winner := self.shelves.shadowing(file):
            message = f"{quote(winner)} is also named {quote(proto.name)}, and is the one used"
            hint = "in one folder, TOML wins over JSON over YAML: rename or remove one"
            findings.add([warning("shadowed-formula", message, name_path(proto.document), hint)])
        sources = [self.shelves.source(each) for each in files]
        report_differences(proto, recipe, sources, kitchen)
        return replace(proto, diagnostics=findings.diagnostics())

    def demonstration(self, file: str) -> Demonstration | None:
        """What an expansion or aspect does to a sample. None for any other formula."""
        recipe = self._pantry.recipe(file)
        proto, kitchen = self._start(recipe, self._pantry.files_cooked(file))
        if proto.is_runnable:
            return None
        is_shallow = recipe.size.depth < limits.EXPANSION_DEPTH
        return self._try(recipe, proto, kitchen, expands_within=is_shallow)

    def apply(self, proto: Proto, file: str, select: str | None = None) -> Proto:
        """A cooked proto under an aspect, or with an expansion mapped over its steps.

        `select` is a pattern: by default the aspect's own pointcuts, or every step. The result
        has only the new diagnostics. Raises `Refusal` if the formula cannot be applied.
        """
        recipe, origin = self._pantry.recipe(file), Origin(file, 1)
        name, selectors = recipe.source.name, [Selector("glob", select or "*", origin)]
        if cause := self._pantry.first_error(file):
            raise Refusal(f"{quote(name)} has an error: {cause.message}")
        rule: Rule
        if recipe.source.type == "aspect":
            rule = Aspect(origin, Use(name, "aspect", origin), selectors if select else ())
        elif recipe.source.type == "expansion":
            rule = Map(origin, selectors, Use(name, "expansion", origin))
        else:
            raise Refusal(f"{quote(name)} is neither an aspect nor an expansion")
        self._pantry.links[rule.use] = recipe
        cooker = Cooker(kitchen := self._kitchen(proto, Findings(proto.document)))
        cooker.lay_out_cooked(proto)
        cooker.apply([rule])
        cooked = cooker.finish(proto, [*proto.undeclared, *self._extra_variables])
        return replace(cooked, diagnostics=kitchen.findings.diagnostics())

    def used_by(self, file: str) -> tuple[Reference, ...]:
        """The references to a file from the catalogue's formulas. Nothing is cooked for it."""
        return tuple(self._pantry.users(file))

    def files_read(self, file: str) -> tuple[str, ...]:
        """Every file that a cook of this one depends on, itself first. Nothing is cooked for it."""
        files, seen = [file], {file}
        for each in files:
            named = {reference.file: None for reference in self._pantry.references(each)}
            files += (fresh := [x for x in named if x and x not in seen])
            seen.update(fresh)
        texts = [text for each in files for text in self.shelves.description_files(each)]
        return tuple(dict.fromkeys([*files, *texts]))

    def _diagnose(self, recipe: Recipe) -> Sequence[Diagnostic]:
        file, part = recipe.source.file, own_part(recipe, self._pantry.links)
        _, kitchen = self._cook(part or recipe, [file] if part else self._pantry.files_cooked(file))
        return kitchen.findings.diagnostics()

    def _cook(self, recipe: Recipe, files: Sequence[str]) -> tuple[Proto, Kitchen]:
        proto, kitchen = self._start(recipe, files)
        if not proto.is_runnable:
            check_template(recipe, kitchen.findings)
            self._try(recipe, proto, kitchen, expands_within=False)
            return proto, kitchen
        cooker = Cooker(kitchen)
        cooker.lay_out(recipe)
        cooker.apply(rule for source in recipe.sources for rule in source.rules)
        is_gas_city = any(source.dialect == "gas-city" for source in recipe.sources)
        allowed = {*self._extra_variables, *(_GAS_CITY_VARIABLES if is_gas_city else ())}
        return cooker.finish(proto, allowed), kitchen

    def _start(self, recipe: Recipe, files: Sequence[str]) -> tuple[Proto, Kitchen]:
        """The proto with no steps yet. `files` are those that it is cooked from."""
        source = recipe.source
        depth = source.max_expansion_depth
        proto = Proto(
            source.name,
            source.document,
            source.type or "workflow",
            source.dialect,
            source.description,
            source.version,
            recipe.vars,
            references=tuple(x for each in files for x in self._pantry.references(each)),
            lineage=tuple(each.name for each in recipe.sources),
            max_expansion_depth=limits.EXPANSION_DEPTH if depth is None else depth,
            extras=source.extras,
        )
        findings = Findings(source.document, proto.references)
        findings.add([*source.problems, *recipe.problems])
        return proto, self._kitchen(proto, findings)

    def _kitchen(self, proto: Proto, findings: Findings) -> Kitchen:
        def find_formula(name: str, user: str) -> str | None:
            return self.find(name, user).file

        links, depth = self._pantry.links, proto.max_expansion_depth
        return Kitchen(findings, links, find_formula, proto.lineage, dict(proto.vars), depth)

    def _try(
        self, recipe: Recipe, proto: Proto, kitchen: Kitchen, *, expands_within: bool
    ) -> Demonstration:
        """With no host, whose steps, variables and depth limit are unknown."""
        host, targets, rule, pointcuts = sample(recipe, proto)
        if isinstance(rule, Expand):
            self._pantry.links[rule.use] = recipe
        kitchen.is_whole, kitchen.max_depth = False, sys.maxsize
        cooker = Cooker(kitchen, expands_within=expands_within)
        cooker.lay_out_cooked(host)
        cooker.apply([rule])
        return Demonstration(host, cooker.finish(host, ()), targets, pointcuts)
