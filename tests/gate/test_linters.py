"""Our workflows, our action and the workflow that `init` writes satisfy the field's linters."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.gate.repository import commit
from tests.support import REPOSITORY

OURS = sorted((REPOSITORY / ".github/workflows").glob("*.yml"))


@pytest.fixture
def generated(write, sitegen):
    commit()
    sitegen("init", "my: 'catalogue'", "--source", "git+https://git.example.org/a/b@v1.0.0")
    return Path(".github/workflows/sitegen.yml").resolve()


def passes(*command):
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_finds_nothing(generated):
    assert OURS
    passes("actionlint", generated, *OURS)


def test_zizmor_finds_nothing(generated):
    zizmor = Path(sysconfig.get_path("scripts"), "zizmor")
    options = ("--offline", "--strict-collection", "--persona=pedantic")
    passes(zizmor, *options, generated, "action.yml", *OURS)
