"""Checks one descriptor against the declared knots, and embeds its schemas."""

from typing import Any, NamedTuple

from sitegen.diagnostics import KeyPath, Problem, Vocabulary, error, quote
from sitegen.documents.shapes import check_shape, missing_key, not_a_choice
from sitegen.pipelines import raw
from sitegen.pipelines.grammar import (
    DEFAULT_SCOPE,
    NOT_YET,
    OPERATOR_KEYS,
    Descriptor,
    EmitDescriptor,
    Operator,
)
from sitegen.pipelines.schemas import Embedder
from sitegen.pipelines.unfold import check_unfold, unchecked_in

_EMITS = ("writes", "unfold")
_ACTION_DEPENDENT: list[KeyPath] = [(key,) for key in ("writes", *OPERATOR_KEYS)]


class DescriptorChecker(NamedTuple):
    knots: Vocabulary | None
    """None where another error leaves it unknown which knots are declared."""
    embedder: Embedder

    def check(self, data: Any, path: KeyPath, problems: list[Problem]) -> Descriptor | None:
        """The descriptor if its shape is right. Every violation is added to `problems`."""
        fields = raw.fields_of(data)
        raw.check_branch(fields, "on_branch", path, problems)
        self._check_knot_exists(fields, "on", path, problems)
        match fields.get("action"):
            case "emit":
                return check_shape(EmitDescriptor, data, path, problems)
            case "operator":
                return self._check_operator(fields, path, problems)
            case "unfold":
                message = f"'action: unfold' is {NOT_YET}"
                hint = "use 'action: operator' with 'service.emit.unfold'"
                problems.append(error("future-construct", message, (*path, "action"), hint))
            case unknown if "action" in fields:
                problems.append(not_a_choice(("emit", "operator"), unknown, (*path, "action")))
        as_if_operator: list[Problem] = []
        check_shape(Operator, data, path, as_if_operator)
        problems.extend(raw.outside(as_if_operator, path, _ACTION_DEPENDENT))
        return None

    def _check_knot_exists(
        self, fields: raw.Fields, key: str, path: KeyPath, problems: list[Problem]
    ) -> None:
        name = raw.name_at(fields, key)
        if name and self.knots and name not in self.knots:
            message = f"no knot is named {quote(name)}"
            problems.append(error("unknown-knot", message, (*path, key), self.knots.hint(name)))

    def _check_operator(
        self, fields: raw.Fields, path: KeyPath, problems: list[Problem]
    ) -> Operator | None:
        found: list[Problem] = []
        for demand_path, demand in raw.mappings_at(fields, "demands", path):
            self._check_knot_exists(demand, "knot", demand_path, found)
        scope = _check_scope(fields, path, found)
        service_path = (*path, "service")
        service = raw.fields_of(fields.get("service"))
        schema = self._embed_schema(service, service_path, found)

        emit = raw.fields_of(service.get("emit"))
        if isinstance(service.get("emit"), dict):
            raw.check_one_of(emit, _EMITS, (*service_path, "emit"), found, "keep one")
        unfold_path = (*service_path, "emit", "unfold")
        unfold = raw.fields_of(emit.get("unfold"))
        if "unfold" in emit and "writes" not in emit and "schema" not in service:
            hint = "an unfold takes its items from the result, so the result needs a schema"
            found.append(missing_key((*service_path, "schema"), hint))
        unchecked: list[KeyPath] = []
        if unfold:
            check_unfold(unfold, unfold_path, schema, scope, found)
            unchecked = [*unchecked_in(unfold), *self._check_close(unfold, unfold_path, found)]

        operator = check_shape(Operator, fields, path, found)
        problems.extend(raw.outside(found, (), [(*unfold_path, *keys) for keys in unchecked]))
        return operator

    def _check_close(
        self, unfold: raw.Fields, path: KeyPath, problems: list[Problem]
    ) -> list[KeyPath]:
        """Returns the paths within the template at which a shape error would only repeat one."""
        service = raw.fields_of(raw.fields_of(unfold.get("close")).get("service"))
        self._embed_schema(service, (*path, "close", "service"), problems)
        emit = service.get("emit")
        if not isinstance(emit, dict) or "writes" in emit:
            return []
        raw.check_one_of(emit, _EMITS, (*path, "close", "service", "emit"), problems, "keep one")
        return [("close", "service", "emit", "writes")]

    def _embed_schema(self, service: raw.Fields, path: KeyPath, problems: list[Problem]) -> Any:
        reference = raw.name_at(service, "schema")
        return reference and self.embedder.embed(reference, (*path, "schema"), problems)


def _check_scope(operator: raw.Fields, path: KeyPath, problems: list[Problem]) -> Vocabulary | None:
    """The operator's scope names, or None where another error leaves them unknown."""
    if "on_as" in operator and "on" not in operator:
        message = "'on_as' names the activation, but there is no 'on'"
        problems.append(error("misplaced-key", message, (*path, "on_as"), "add 'on', or remove it"))
    activation = raw.name_at(operator, "on_as")
    if "on_as" not in operator and "on" in operator:
        activation = DEFAULT_SCOPE
    demands = raw.mappings_at(operator, "demands", path)
    taken = {activation: (*path, "on_as")} if activation else None
    scope = Vocabulary(raw.check_unique(demands, "as", "scope name", problems, taken))
    unnamed_activation = "on_as" in operator and activation is None
    written = operator.get("demands")
    if unnamed_activation or (written is not None and not raw.all_named(written, "as")):
        return None
    for gate_path, gate in raw.mappings_at(operator, "gates", path):
        if (name := raw.name_at(gate, "scope")) and name not in scope:
            message = f"{quote(name)} is not in this operator's scope"
            problems.append(
                error("unknown-scope", message, (*gate_path, "scope"), scope.hint(name))
            )
    return scope
