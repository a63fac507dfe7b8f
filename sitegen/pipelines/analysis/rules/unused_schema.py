"""A package's schema file that no service names."""

import posixpath
from collections.abc import Iterator

from sitegen.diagnostics import Diagnostic, quote, warning
from sitegen.documents import Document
from sitegen.pipelines.analysis.flow import Flow


def check(flow: Flow) -> Iterator[Diagnostic]:
    references = flow.pipeline.schemas
    if not (unused := [name for name in flow.schema_files if name not in references]):
        return
    respelt = set(map(posixpath.normpath, references))
    package = posixpath.dirname(flow.pipeline.document.file)
    for name in unused:
        if name not in respelt:
            hint = "name it in a service's 'schema', or delete the file"
            problem = warning("unused-schema", f"no service names {quote(name)}", (), hint)
            yield Document(posixpath.join(package, name), "").diagnose(problem)
