from functools import partial

import pytest

from tests.formulas.support import HALVES, TWICE, as_files, library


def _cook(root, suffix, main, **others):
    files = as_files(suffix, main=main, **{"twice": TWICE, "halves": HALVES, **others})
    return library(root, files).cook(f"main.formula.{suffix}")


@pytest.fixture
def meow(tmp_path):
    """Cooks `main` beside `twice`, `halves` and any others that are given by name."""
    return partial(_cook, tmp_path, "yaml")


@pytest.fixture
def beads(tmp_path):
    return partial(_cook, tmp_path, "json")


@pytest.fixture
def shelve(tmp_path):
    """A library of these files."""
    return partial(library, tmp_path)
