"""The same content for the peers: already Markdown, with each set up to be fast.

There is no sidebar of every page, no highlighting and no diagram.
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.generate import write
from sitegen import Entry, Pipeline

_MKDOCS = """\
site_name: Catalogue
use_directory_urls: false
theme: { name: material, font: false }
nav: [index.md]
validation: { nav: { omitted_files: ignore } }
markdown_extensions: [tables, fenced_code]
"""
_ZENSICAL = """\
[project]
site_name = "Catalogue"
use_directory_urls = false
nav = ["index.md"]
[project.theme]
font = false
[project.markdown_extensions.tables]
[project.markdown_extensions.fenced_code]
[project.markdown_extensions.pymdownx.highlight]
use_pygments = false
"""
_HUGO = """\
title = "Catalogue"
disableKinds = ["taxonomy", "term", "RSS", "sitemap", "section"]
[markup.highlight]
codeFences = false
"""
_HUGO_PAGE = "<!doctype html><title>{{ .Title }}</title><main>{{ .Content }}</main>"


def write_projects(root: Path, entries: Iterable[Entry]) -> dict[str, Path]:
    pages = {f"{entry.ref}.md": "\n".join(_page(entry.pipeline)) for entry in entries}
    home = "# Catalogue\n\n" + "".join(f"- [{name[:-3]}]({name})\n" for name in pages)
    docs = {f"docs/{name}": text for name, text in {**pages, "index.md": home}.items()}
    hugo = {f"content/{name}": text for name, text in {**pages, "_index.md": home}.items()}
    hugo |= {f"layouts/{name}.html": _HUGO_PAGE for name in ("index", "_default/single")}
    return {
        "MkDocs": write(root / "mkdocs", {**docs, "mkdocs.yml": _MKDOCS}),
        "Zensical": write(root / "zensical", {**docs, "zensical.toml": _ZENSICAL}),
        "Hugo": write(root / "hugo", {**hugo, "config.toml": _HUGO}),
    }


def _page(pipeline: Pipeline) -> Iterator[str]:
    yield f"# {pipeline.title}\n\n## Inputs\n\n| Input | Writes | Field |\n| --- | --- | --- |"
    yield from (f"| {each.id} | {each.writes} | {each.field} |" for each in pipeline.inputs)
    yield "\n## Knots"
    for knot in pipeline.knots:
        condition = (
            knot.condition
            if isinstance(knot.condition, str)
            else " ".join(knot.condition.questions)
        )
        yield f"\n### {knot.id}\n\n{condition}\n\n| Slot | Collects | Keeps |\n| --- | --- | --- |"
        yield from (f"| {r.slot} | {r.fact_type} | {r.reduce} |" for r in knot.wind.collect)
    yield "\n## Descriptors"
    for each in pipeline.descriptors:
        does = f"Writes {each.writes}." if each.action == "emit" else each.service.instruction
        yield f"\n### {each.id}\n\nOn {each.on}. {does}"
    yield "\n## Schemas"
    for name, file in pipeline.schemas.items():
        yield f"\n### {name}\n\n```json\n{json.dumps(file.document.data, indent=2)}\n```"
    yield f"\n## Source\n\n```yaml\n{pipeline.document.text}```\n"
