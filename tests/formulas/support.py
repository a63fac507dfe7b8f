"""Cooks formulas that a test gives as text, or as the data of a MEOW or Beads file."""

import json
from pathlib import Path

from sitegen.documents import Boundary
from sitegen.formulas.library import Library
from sitegen.formulas.naming import formula_syntax
from tests.support import write_files

TWICE = {
    "type": "expansion",
    "template": [
        {"id": "{target}.one", "title": "One"},
        {"id": "{target}.two", "title": "Two", "needs": ["{target}.one"]},
    ],
}
HALVES = {
    "type": "expansion",
    "template": [{"id": "{target}.left", "title": "L"}, {"id": "{target}.right", "title": "R"}],
}


def step(id_, *needs, **keys):
    return {"id": id_, "title": id_.upper(), **({"needs": list(needs)} if needs else {}), **keys}


def chain(*ids):
    return [step(id_, *ids[index - 1 : index]) for index, id_ in enumerate(ids)]


def as_files(suffix, **formulas):
    """JSON is YAML too, so the suffix alone chooses the dialect."""
    return {
        f"{name}.formula.{suffix}": json.dumps({"formula": name, **data}, indent=1)
        for name, data in formulas.items()
    }


def library(root, files, **options):
    write_files(root, files)
    formulas = [file for file in files if formula_syntax(file)]
    return Library(Boundary(str(Path(root).resolve())), formulas, **options)


def needs(proto):
    return {each.id: list(each.needs) for each in proto.steps}


def by_id(proto):
    return {each.id: each for each in proto.steps}


def gated(proto):
    return {each.id: [str(gate) for gate in each.gates] for each in proto.steps if each.gates}


def found(proto):
    return [(each.code, each.path) for each in proto.diagnostics]
