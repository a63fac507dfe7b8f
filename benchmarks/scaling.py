"""Ten times the input should take about ten times as long. Start-up is subtracted from neither."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.formulas import rehearsed_chain, workflow
from benchmarks.generate import RUN, generate, proved, write
from benchmarks.pipelines import package
from benchmarks.timing import SITEGEN, Job, in_turn

HEADER = ("`build` of", "Time", "Ten times as many", "Time ratio", "Largest process")


def rows(scratch: Path, packages: int, seed: str, runs: int) -> Iterator[tuple[str, ...]]:
    def with_log(root: Path, messages: int) -> Path:
        return write(root, proved("p", package("p", seed), RUN, messages))

    inputs: list[tuple[str, int, Callable[[Path, int], Path]]] = [
        ("packages", packages, lambda root, n: generate(root, n, seed=seed)),
        ("formulas", packages, lambda root, n: generate(root, 0, formulas=n, seed=seed)),
        ("knots in one pipeline", 1000, lambda root, n: write(root, package("p", seed, stages=n))),
        (
            "properties a schema",
            2000,
            lambda root, n: write(root, package("p", seed, properties=n)),
        ),
        (
            "steps in one formula",
            1000,
            lambda root, n: write(root, {"f.formula.toml": workflow("f", seed, n)[0]}),
        ),
        ("steps in one rehearsal", 1000, lambda root, n: write(root, rehearsed_chain(n))),
        ("messages of 1 kB in a log", 20_000, with_log),
    ]
    for name, size, make in inputs:
        jobs = {
            str(n): _cold_build(make(scratch / str(n), n), scratch / "site")
            for n in (size, 10 * size)
        }
        small, large = in_turn(jobs, runs).values()
        times = f"{small.seconds:.2f} s", f"{large.seconds:.2f} s"
        yield (
            f"{size:,} {name}",
            *times,
            f"{large.seconds / small.seconds:.1f}x",
            f"{large.megabytes:.0f} MB",
        )
        for folder in jobs:
            shutil.rmtree(scratch / folder)


def _cold_build(catalogue: Path, site: Path) -> Job:
    clean = partial(shutil.rmtree, site, ignore_errors=True)
    return Job([SITEGEN, "build", catalogue, "-o", site], prepare=clean)
