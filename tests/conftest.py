from functools import partial

import pytest
from click.testing import CliRunner

from sitegen.cli.main import cli
from tests.support import SAMPLE, write_files


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    """The tests give the same result on a laptop as on GitHub's runners."""
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "SITEGEN_DEBUG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files under a scratch folder, which is also the working directory."""
    monkeypatch.chdir(tmp_path)
    return partial(write_files, tmp_path)


@pytest.fixture
def sitegen():
    """Runs the command line in this process. A traceback fails the test."""
    return lambda *args: CliRunner().invoke(cli, [*map(str, args)], catch_exceptions=False)


@pytest.fixture(scope="session")
def sample_site(tmp_path_factory):
    """The sample catalogue, built once. Tests only read it."""
    site = tmp_path_factory.mktemp("sample") / "site"
    result = CliRunner().invoke(cli, ["build", str(SAMPLE), "--strict", "-o", str(site)])
    assert result.exit_code == 0, result.output
    return site


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="Fail a test that would skip.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--forbid-skips"):
        report.outcome, report.longrepr = "failed", f"not allowed to skip: {report.longrepr[2]}"
    return report
