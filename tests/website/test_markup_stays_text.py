import json
from pathlib import Path

from sitegen import compile_pipeline
from tests.support import read_files
from tests.website.pages import Page, broken_links

M = "\"'></title></textarea></script><img src=x onerror=live()><live>"
FOLDER = "\"'><live onclick=live()>"
MARKDOWN = f"{M}\n\n<script>live()</script>\n\n[a](javascript:live()) ![{M}](x)\n# {M}\n```{M}\n```"

SCHEMA = {
    "description": M,
    "properties": {
        M: {"type": "array", "items": {"enum": [M], "description": M}},
    },
    "required": [M, f"{M}2"],
}
SERVICE = {"instruction": M, "schema": f"{FOLDER}.json"}
WIND = {
    "collect": [{"as": M, "match": M, "field": M, "where": [{"field": M, "equals": M}]}],
    "integrate": "through_world",
    "lane": M,
}
KNOT = {
    "id": M,
    "strategy": "semantic_evaluator",
    "wind": WIND,
    "condition": {"questions": [M], "threshold_grade": 0.5},
}
UNFOLD = {
    "for_each": M,
    "knot": KNOT | {"id": M + "{index}"},
    "head": {"writes": f"{M}head", "data": {M: M}},
    "close": {
        "id": f"{M}close",
        "demands_from_items": {"as": M + "{index}", "knot": M + "{index}"},
        "gates": [{"scope": M, "min_grade": 0.5}],
        "service": SERVICE | {"emit": {"writes": f"{M}end"}},
    },
}
PIPELINE = {
    "pipeline": M,
    "title": M,
    "inputs": [{"id": M, "writes": M, "field": M}],
    "knots": [KNOT],
    "descriptors": [
        {"id": M, "on": M, "action": "emit", "writes": f"{M}out"},
        {
            "id": f"{M}op",
            "on": M,
            "on_as": M,
            "action": "operator",
            "gates": [{"scope": M, "min_grade": 0.5}],
            "service": SERVICE | {"emit": {"unfold": UNFOLD}},
        },
    ],
}
STEP = {"id": M, "title": M, "description": MARKDOWN, "labels": [M], "output": {M: M}}
FORMULA = {
    "formula": M,
    "description": MARKDOWN,
    "vars": {"v": {"description": M, "default": M, "enum": [M], "pattern": M}},
    "steps": [STEP, {"id": "b", "needs": [M], "gate": {"type": M, "id": M}, "notes": M}],
    "compose": [{"gate": {"before": "b", "condition": "env.A == 'x<live>'", "message": M}}],
    M: M,
}


def test_markup_in_every_text_field_stays_text(write, sitegen):
    assert not compile_pipeline(PIPELINE, lambda _: SCHEMA).errors
    sidecar = {"promotedFrom": f"drafts/{FOLDER}", "sourceRun": FOLDER, "promotedAt": "2026-01-01"}
    files = {
        "sitegen.toml": f"title = {json.dumps(M)}\nurl = 'https://example.org/\"><live>'",
        "README.md": MARKDOWN,
        f"templates/{FOLDER}/template.json": json.dumps(sidecar | {"digest": M}),
        f"{FOLDER}.yaml": json.dumps({M: M, "pipeline": M, "knots": [{"id": M, "wind": M}]}),
        f"{FOLDER}.formula.yaml": json.dumps(FORMULA),
        f"{FOLDER}.cases.yaml": json.dumps({"cases": [{"name": M, "description": M}]}),
        "child.formula.yaml": json.dumps({"formula": "child", "extends": M}),
    }
    for kind in ("drafts", "templates"):
        files[f"{kind}/{FOLDER}/pipeline.yaml"] = json.dumps(PIPELINE | {"title": M + kind})
        files[f"{kind}/{FOLDER}/{FOLDER}.json"] = json.dumps(SCHEMA)
        files[f"{kind}/{FOLDER}/README.md"] = MARKDOWN
    write({f"catalogue/{name}": text for name, text in files.items()})
    result = sitegen("build")
    assert (result.exit_code, "internal-error" in result.stdout) == (1, False)

    for name in read_files("site"):
        if name.endswith((".html", ".svg", ".xml")):
            page = Page(Path("site", name))
            assert not [tag for tag, _ in page.elements if tag == "live"], name
            assert not page.values("onerror", "onclick"), name
            assert not [link for link in page.values("href") if link.startswith("javascript")], name
            assert [tag for tag, _ in page.elements].count("script") <= 1, name
    assert M in Page("site/index.html").text
    assert broken_links("site") == []
