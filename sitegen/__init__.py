"""Compiles a catalogue of Nest pipelines and workflow formulas, and publishes it as a site.

The names in `__all__` are the Python API. Each is imported when it is first used, so that the
command line starts without them.
"""

import importlib
from typing import TYPE_CHECKING, Any

from sitegen.errors import SitegenError
from sitegen.version import __version__

if TYPE_CHECKING:
    from sitegen.catalogue.catalogue import load_catalogue
    from sitegen.catalogue.entry import Entry
    from sitegen.diagnostics import Diagnostic
    from sitegen.pipelines.compiler import compile_pipeline
    from sitegen.pipelines.pipeline import Pipeline
    from sitegen.pipelines.schemas import schemas_in

__all__ = [
    "Diagnostic",
    "Entry",
    "Pipeline",
    "SitegenError",
    "__version__",
    "compile_pipeline",
    "load_catalogue",
    "schemas_in",
]

_HOMES = {
    "Diagnostic": "diagnostics",
    "Entry": "catalogue.entry",
    "Pipeline": "pipelines.pipeline",
    "compile_pipeline": "pipelines.compiler",
    "load_catalogue": "catalogue.catalogue",
    "schemas_in": "pipelines.schemas",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sitegen' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sitegen.{_HOMES[name]}"), name)
