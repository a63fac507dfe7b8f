"""Real processes: worker pools, locales, and builds that are stopped part of the way."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from benchmarks.generate import generate
from tests.support import PIPELINE, read_files, write_files


def run(*arguments, before="", **options):
    """`before` is Python that runs ahead of the command line."""
    script = f"{dedent(before)}\nfrom sitegen.cli.main import main\nmain()"
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("large"), packages=80, formulas=6, templates=2)


@pytest.fixture(scope="module")
def clean_site(catalogue, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    assert run("build", catalogue, "-o", site, "--jobs", 1, "--strict").returncode == 0
    return read_files(site)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_site_is_the_same_for_any_jobs(catalogue, clean_site, tmp_path, method):
    before = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    assert run("build", catalogue, "-o", tmp_path, "--jobs", 2, before=before).returncode == 0
    assert read_files(tmp_path) == clean_site


AFTER_SOME_PAGES = """
    import itertools, multiprocessing, os, resource, signal, time
    from multiprocessing.connection import Connection
    from sitegen.website.output import Output
    multiprocessing.set_start_method("fork")
    parent, write, written = os.getpid(), Output._write, itertools.count()
    def half_a_message(pipe, message):
        os.write(pipe.fileno(), message[: len(message) // 2])
        os.kill(os.getpid(), signal.SIGKILL)
    def sabotaged(*arguments):
        if next(written) == 20:
            {fault}
        return write(*arguments)
    Output._write = sabotaged
"""


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", 2, "a worker process was killed"),
        ("os.killpg(0, signal.SIGINT)", 130, "interrupted"),
        ("while True: os.killpg(0, signal.SIGINT); time.sleep(0.002)", 130, "interrupted"),
        ("Connection._send = half_a_message", 2, "a worker process was killed"),
        ("os.killpg(0, signal.SIGKILL)", -signal.SIGKILL, ""),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))", 2, "File too large"),
    ],
    ids=[
        "killed worker",
        "Ctrl-C",
        "Ctrl-C held down",
        "killed while answering",
        "killed build",
        "no room",
    ],
)
def test_a_stopped_build_says_so_and_the_next_equals_a_clean_one(
    catalogue, clean_site, tmp_path, fault, status, message
):
    build = ("build", catalogue, "-o", tmp_path, "--jobs", 2)
    stopped = run(*build, before=AFTER_SOME_PAGES.format(fault=fault), start_new_session=True)
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (status, False)
    assert message in stopped.stderr
    assert run(*build).returncode == 0
    assert read_files(tmp_path) == clean_site


def test_an_ascii_locale_gives_the_same_site(tmp_path):
    files = {"café/pipeline.yaml": PIPELINE.replace("Triage a", "日本語"), "README.md": "[é](café)"}
    catalogue = write_files(tmp_path / "catalogue", files | {"ü.yaml": "pipeline: ü\nö: 1"})
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("build", catalogue, "-o", tmp_path / "ascii", env=ascii_only)
    assert (result.returncode, "unknown key" in result.stdout) == (1, True)
    run("build", catalogue, "-o", tmp_path / "usual")
    assert read_files(tmp_path / "ascii") == read_files(tmp_path / "usual")


def test_a_file_name_that_is_no_utf8_still_gets_its_page(tmp_path):
    Path(os.fsdecode(bytes(tmp_path) + b"/caf\xe9.yaml")).write_text(PIPELINE)
    assert run("build", tmp_path, "-o", tmp_path / "site").returncode == 0
    assert len([*(tmp_path / "site/entries").glob("caf*.html")]) == 1
