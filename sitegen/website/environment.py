"""How Jinja is set up."""

import re
from collections.abc import Mapping

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from sitegen.diagnostics import counted
from sitegen.website import urls
from sitegen.website.abridging import abridged
from sitegen.website.schema_tree import shown


def new_environment(files: Mapping[str, str]) -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: (files[name], name, None) if name in files else None),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # There are no constants to fold, and looking for them slows start-up.
    )
    environment.globals["urls"] = urls
    environment.filters.update(abridged=abridged, counted=counted, json=shown, with_code=_with_code)
    return environment


def _with_code(text: str) -> Markup:
    """A line in which backticks mark code."""
    return Markup(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))
