"""Every other command, on a small input and a large one."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.formulas import rehearsed_chain
from benchmarks.generate import RUN, generate, proved, write
from benchmarks.pipelines import package
from benchmarks.timing import SITEGEN, Job, in_turn

HEADER = ("Command", "Small", "Large", "Large, as a multiple of `check`")


def rows(scratch: Path, packages: int, seed: str, runs: int) -> Iterator[tuple[str, ...]]:
    small = _jobs(scratch / "small", 10, 10, seed)
    large = _jobs(scratch / "large", packages, 10 * packages, seed)
    small_times, large_times = in_turn(small, runs), in_turn(large, runs)
    for name, (seconds, _) in large_times.items():
        multiple = seconds / large_times["`check`"].seconds
        yield name, f"{small_times[name].seconds:.2f} s", f"{seconds:.2f} s", f"{multiple:.1f}x"


def _jobs(root: Path, packages: int, steps: int, seed: str) -> dict[str, Job]:
    """A repository with one edit, whose catalogue has a tenth as many formulas and templates."""
    catalogue = generate(root / "catalogue", packages, packages // 10, packages // 10, seed)
    write(catalogue, proved("mine", package("mine", seed), RUN))
    write(root / "chain", rehearsed_chain(steps))
    git = ["git", "-C", root, "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], check=True)
    edited = min(catalogue.rglob("pipeline.yaml"))
    edited.write_text(edited.read_text().replace("title: ", "title: New "))

    chain = "chain/chain.formula.yaml"
    done = Job([], root)

    def pour() -> None:
        poured = subprocess.check_output(
            [SITEGEN, "mol", "pour", chain, "--format", "json"], cwd=root
        )
        done.command = [SITEGEN, "mol", "done", json.loads(poured)["id"], "s0"]

    done.prepare = pour
    unpromote = partial(shutil.rmtree, catalogue / "templates/again")
    promote = [SITEGEN, "promote", "drafts/mine", "--run", RUN, "--name", "again"]
    return {
        "`check`": Job([SITEGEN, "check"], root),
        "`list`": Job([SITEGEN, "list"], root),
        "`show`": Job([SITEGEN, "show", "drafts/mine"], root),
        "`diff HEAD`": Job([SITEGEN, "diff", "HEAD"], root),
        "`promote`": Job(promote, root, verify=unpromote),
        "`load_catalogue()`": Job(
            [sys.executable, "-c", "import sitegen; sitegen.load_catalogue()"], root
        ),
        "`cook`": Job([SITEGEN, "cook", chain], root),
        "`mol pour`": Job([SITEGEN, "mol", "pour", chain], root),
        "`mol done`": done,
    }
