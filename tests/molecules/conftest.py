import json
from textwrap import dedent

import pytest

from sitegen.catalogue.catalogue import Catalogue
from sitegen.molecules.pouring import pour
from sitegen.molecules.run import Run
from sitegen.molecules.supplies import runnable, stocked
from sitegen.molecules.world import World


@pytest.fixture
def formulas(write):
    """Writes each formula, given without its header, into the catalogue."""

    def write_formulas(**texts):
        for name, text in texts.items():
            write({f"catalogue/{name}.formula.yaml": f"formula: {name}\n{dedent(text)}"})

    return write_formulas


@pytest.fixture
def start(formulas):
    """A run of a formula, in memory. `others` are formulas that it uses."""

    def start_run(text, variables=None, world=None, **others):
        formulas(main=text, **others)
        library = Catalogue.open("catalogue").formulas
        proto = runnable(library.cook("main.formula.yaml"), library)
        return Run(stocked(pour(proto, variables or {}), library), world or World())

    return start_run


@pytest.fixture
def mol(write, sitegen):
    """Runs a verb that must succeed, and gives its JSON."""

    def verb(*args):
        result = sitegen("mol", *args, "--format", "json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return verb
