"""sitegen, MkDocs, Zensical, Hugo and check-jsonschema on the same content."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.generate import generate
from benchmarks.live import serving
from benchmarks.peer_content import write_projects
from benchmarks.timing import SITEGEN, Job, Timing, in_turn
from sitegen import load_catalogue
from sitegen.catalogue.editor_schemas import editor_schema

HEADER = ("Job", "sitegen", "Peer", "Peer's time", "Speed ratio")
_BUILDS = {
    "MkDocs": ["mkdocs", "build", "--quiet"],
    "Zensical": ["zensical", "build"],
    "Hugo": ["hugo", "--quiet", "--destination", "site"],
}


def rows(scratch: Path, packages: int, seed: str, runs: int) -> Iterator[tuple[str, ...]]:
    catalogue = generate(scratch / "sitegen/catalogue", packages, seed=seed)
    projects = write_projects(scratch, load_catalogue(catalogue))
    files = sorted(catalogue.rglob("pipeline.yaml"))
    commands = {"sitegen": [SITEGEN, "build"], **_BUILDS}
    folders = {"sitegen": catalogue.parent, **projects}
    cold = {
        name: Job(
            command,
            folders[name],
            partial(_clean, folders[name]),
            partial(_wrote, folders[name], packages),
        )
        for name, command in commands.items()
        if name != "Hugo" or shutil.which("hugo")
    }
    yield from _compared(f"cold `build`, {packages:,} packages", in_turn(cold, runs))

    edit = partial(_retitle, files[0], "title: ")
    page = projects["Zensical"] / "docs" / f"{files[0].parent.relative_to(catalogue)}.md"
    warm = {
        "sitegen": Job(commands["sitegen"], catalogue.parent, edit),
        "Zensical": Job(commands["Zensical"], projects["Zensical"], partial(_retitle, page, "# ")),
    }
    yield from _compared("`build` after one edit", in_turn(warm, runs))

    if "Hugo" in cold:
        with serving(catalogue, edit) as save:
            timings = in_turn({"sitegen": save, "Hugo": cold["Hugo"]}, runs)
        yield from _compared("`serve`, from save to reload", timings)

    schema = scratch / "pipeline.schema.json"
    schema.write_text(json.dumps(editor_schema("pipeline")))
    validate = ["check-jsonschema", "--schemafile", schema]
    for job, ours, theirs in (
        (f"`check`, {packages:,} packages", ["check", catalogue], files),
        ("`check`, one package", ["check", files[0].parent], files[:1]),
        ("`compile`, one package", ["compile", files[0].parent], files[:1]),
    ):
        jobs = {"sitegen": Job([SITEGEN, *ours]), "check-jsonschema": Job([*validate, *theirs])}
        yield from _compared(job, in_turn(jobs, runs if theirs[1:] else 3 * runs))


def _compared(job: str, timings: dict[str, Timing]) -> Iterator[tuple[str, ...]]:
    ours = timings.pop("sitegen").seconds
    for peer, (theirs, _) in timings.items():
        yield job, f"{ours:.2f} s", peer, f"{theirs:.2f} s", f"{theirs / ours:.2f}x"


def _clean(project: Path) -> None:
    for made in ("site", ".cache"):
        shutil.rmtree(project / made, ignore_errors=True)


def _wrote(project: Path, packages: int) -> None:
    """Highlighting would break these words up, so this also shows that it is off."""
    pages = sum("strategy: " in page.read_text() for page in project.glob("site/**/*.html"))
    if pages < packages:
        raise SystemExit(f"{project.name} wrote only {pages} of {packages} pages")


def _retitle(file: Path, before: str) -> None:
    file.write_text(file.read_text().replace(before, f"{before}New ", 1))
