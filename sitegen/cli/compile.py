import os
import sys
from dataclasses import replace

import click

from sitegen.cli.console import emit_json
from sitegen.errors import SitegenError


@click.command("compile")
@click.argument("path", type=click.Path(exists=True))
def command(path: str) -> None:
    """Print a pipeline file or package as compiled JSON."""
    from sitegen.catalogue.discovery import pipeline_files, rival_pipelines
    from sitegen.documents import Boundary, read_document
    from sitegen.pipelines.compiler import compile_pipeline
    from sitegen.pipelines.schemas import package_resolver
    from sitegen.reports.report import from_working_directory

    is_package = os.path.isdir(path)
    folder = path if is_package else os.path.dirname(path)
    names = pipeline_files(os.listdir(path)) if is_package else [os.path.basename(path)]
    if not names:
        hint = "to check a whole catalogue, use 'sitegen check'"
        raise SitegenError(f"the folder '{path}' has no pipeline.yaml", hint)

    package = Boundary(os.path.realpath(folder), "package")
    # A file that the user named is read wherever it leads; one that a package holds is confined.
    main = names[0] if is_package else path
    document = read_document(main, "yaml", names[0], package if is_package else None)
    pipeline = compile_pipeline(document, package_resolver(package, ""))
    if rivals := [flaw.diagnose() for flaw in rival_pipelines("", names)]:
        pipeline = replace(pipeline, errors=(*rivals, *pipeline.errors))
    emit_json(pipeline.as_json(from_working_directory(os.path.abspath(folder))))
    sys.exit(1 if pipeline.errors else 0)
