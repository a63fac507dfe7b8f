"""A seeded catalogue: `python -m benchmarks.generate FOLDER --packages 1000`."""

import json
from collections.abc import Mapping
from pathlib import Path

import click

from benchmarks import formulas as formula_files
from benchmarks.pipelines import package
from benchmarks.words import NOUNS, Words
from sitegen import compile_pipeline

RUN = "2026-03-02T10-00-00-000Z"


def generate(
    root: Path, packages: int, formulas: int = 0, templates: int = 0, seed: str = "1"
) -> Path:
    """Each template comes with its draft and its run."""
    words = Words(seed)
    for _ in range(packages):
        name = words.name("-")
        write(root / words.choice(NOUNS[:20]) / name, package(name, seed))
    for _ in range(formulas // 2):
        write(root / "formulas", formula_files.SHARED | formula_files.family(words.name("-"), seed))
    for number in range(templates):
        name = words.name("-")
        write(root, proved(name, package(name, seed), f"{RUN}-{number + 1}"))
    return root


def proved(name: str, files: Mapping[str, str], run: str, messages: int = 20) -> dict[str, str]:
    """A draft, a run of it, and the template that was promoted from that."""
    seeds = compile_pipeline(files["pipeline.yaml"], files.__getitem__).seeds
    said = [{"kind": "domain.fact", "key": run, "payload": {"text": "words " * 160}}] * messages
    log = (json.dumps({**each, "offset": offset}) for offset, each in enumerate(seeds + said))
    metadata = {"id": run, "pipelineRef": f"drafts/{name}", "pipelineId": name}
    metadata |= {"status": "settled", "finishedAt": "2026-03-02T10:05:00Z"}
    sidecar = {"promotedFrom": f"drafts/{name}", "sourceRun": run, "promotedAt": "2026-03-03"}
    return {
        **{
            f"{kind}/{name}/{file}": files[file]
            for kind in ("drafts", "templates")
            for file in files
        },
        f"templates/{name}/template.json": json.dumps(sidecar),
        f"runs/{run}.meta.json": json.dumps(metadata),
        f"runs/{run}.jsonl": "\n".join(log) + "\n",
    }


def write(folder: Path, files: Mapping[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@click.command()
@click.argument("root", type=click.Path(path_type=Path))
@click.option("--packages", default=1000, show_default=True)
@click.option("--formulas", default=0, show_default=True)
@click.option("--templates", default=0, show_default=True)
@click.option("--seed", default="1", show_default=True)
def main(root: Path, **sizes) -> None:
    """Write a catalogue into the new folder ROOT."""
    if root.exists():
        raise click.UsageError(f"{root} exists already")
    generate(root, **sizes)


if __name__ == "__main__":
    main()
