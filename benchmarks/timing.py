"""Times whole processes, in turn, so that each meets the same machine."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

SITEGEN = str(Path(sys.executable).with_name("sitegen"))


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
        started = time.perf_counter()
        process = subprocess.Popen(
            [*map(str, self.command)],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        said = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{process.args} exited {process.returncode}:\n{said}")
        self.verify()
        return Timing(seconds, usage.ru_maxrss / 1024)


def in_turn(jobs: Mapping[str, Callable[[], Timing]], runs: int) -> dict[str, Timing]:
    """The median time and the peak memory of each."""
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(runs)]
    return {
        name: Timing(
            median(r[name].seconds for r in rounds), max(r[name].megabytes for r in rounds)
        )
        for name in jobs
    }
