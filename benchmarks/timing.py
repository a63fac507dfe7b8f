"""Times whole processes, in turn, so that each meets the same machine."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

SITEGEN = str(Path(sys.executable).with_name("sitegen"))
# A small process of its own, since a child's peak memory starts at its parent's.
_STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0
    """The peak of the largest process."""


@dataclass
class Job:
    command: Sequence[object]
    folder: Path | None = None
    prepare: Callable[[], object] = lambda: None
    verify: Callable[[], object] = lambda: None

    def __call__(self) -> Timing:
        self.prepare()
        command = [sys.executable, "-S", "-c", _STOPWATCH, *map(str, self.command)]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(f"{self.command} failed:\n{result.stderr}")
        self.verify()
        return Timing(*map(float, result.stdout.split()))


def in_turn(jobs: Mapping[str, Callable[[], Timing]], runs: int) -> dict[str, Timing]:
    """The median time and the peak memory of each."""
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(runs)]
    return {
        name: Timing(
            median(r[name].seconds for r in rounds), max(r[name].megabytes for r in rounds)
        )
        for name in jobs
    }
