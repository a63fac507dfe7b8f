"""The files that do not depend on the entries."""

import json
import re
from collections.abc import Iterator
from functools import partial

from sitegen.catalogue.editor_schemas import EDITOR_SCHEMAS, editor_schema
from sitegen.diagnostics.explanations import explain, known_codes
from sitegen.website import urls
from sitegen.website.markdown import render_markdown
from sitegen.website.output import NO_JEKYLL, File
from sitegen.website.site import Site, image_file, text_file

_NAMED_FENCE = re.compile(r"^(```\w+) (.+)", re.MULTILINE)
"""An example's file name, which Markdown would drop."""


def fixed_files(site: Site) -> Iterator[File]:
    accent = f":root {{ --brand: {site.look.accent}; }}\n" if site.look.accent else ""
    yield text_file(NO_JEKYLL, "")
    yield text_file("assets/site.css", site.theme.bundle("styles") + accent)
    yield text_file("assets/site.js", site.theme.bundle("scripts"))
    yield site.page("icon.svg", "assets/icon.svg")
    yield site.page("404.html", "404.html")
    if site.catalogue.logo:
        yield image_file(site.catalogue.logo)
    for name in EDITOR_SCHEMAS:
        yield File(f"schemas/{name}.schema.json", site.key, partial(_editor_schema, name))
    yield File(urls.CODES, site.key, partial(_codes_page, site))
    for code in known_codes():
        yield File(urls.code_page(code), site.key, partial(_code_page, site, code))


def _editor_schema(name: str) -> str:
    return json.dumps(editor_schema(name), indent=2) + "\n"


def _codes_page(site: Site) -> str:
    explanations = [*map(explain, known_codes())]
    return site.render("codes.html", urls.CODES, explanations=explanations, schemas=EDITOR_SCHEMAS)


def _code_page(site: Site, code: str) -> str:
    explanation = explain(code)
    body = render_markdown(_NAMED_FENCE.sub(r"`\2`\n\n\1", explanation.body), top_heading=2)
    return site.render("code.html", urls.code_page(code), explanation=explanation, body=body)
