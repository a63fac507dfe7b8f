import shutil
import sysconfig
from pathlib import Path

import pytest

from tests.gate.repository import commit
from tests.support import REPOSITORY

_RELEASED = ("pyproject.toml", "README.md", "action.yml", ".pre-commit-hooks.yaml")


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A git repository of this project as it stands, to install from."""
    root = tmp_path_factory.mktemp("release")
    for name in _RELEASED:
        shutil.copy(REPOSITORY / name, root)
    for name in ("sitegen", "templates"):
        shutil.copytree(
            REPOSITORY / name, root / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    commit(root)
    return root


@pytest.fixture(scope="session")
def offline(tmp_path_factory):
    """Variables under which pip installs sitegen for real, and borrows its dependencies from us."""
    borrowed = tmp_path_factory.mktemp("dependencies")
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if "sitegen" not in path.name and path.name.partition("-")[0] != "pip":
            (borrowed / path.name).symlink_to(path)
    return {
        "PYTHONPATH": borrowed,
        "PIP_NO_INDEX": "1",
        "PIP_NO_DEPS": "1",
        "PIP_NO_COMPILE": "0",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads these two backwards.
    }
