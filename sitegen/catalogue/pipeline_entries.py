"""From a listing to a pipeline's entry: read, compile, analyse."""

import os
import posixpath
from dataclasses import replace

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import Kind, Listing
from sitegen.diagnostics import Diagnostic, Severity
from sitegen.documents import Boundary, read_document
from sitegen.pipelines.analysis import analyse
from sitegen.pipelines.compiler import compile_pipeline
from sitegen.pipelines.grammar import TopLevel
from sitegen.pipelines.pipeline import Pipeline
from sitegen.pipelines.schemas import package_resolver


def compile_file(file: str, within: Boundary) -> Pipeline:
    """Compile a pipeline whose package is the folder that it stands in."""
    folder = posixpath.dirname(file)
    package = Boundary(
        os.path.realpath(os.path.join(within.root, folder)), "package", within.private
    )
    document = read_document(file, "yaml", file, within)
    return compile_pipeline(document, package_resolver(package, folder))


def load_pipeline(listing: Listing, file: str, catalogue: Boundary) -> Entry:
    pipeline = compile_file(file, catalogue)
    if listing.kind is Kind.REFERENCE:
        # It is not meant to load, so nothing follows from whether it could run.
        analysis = analyse(pipeline)
        diagnostics = tuple(replace(each, severity=Severity.NOTE) for each in pipeline.errors)
    else:
        analysis = analyse(pipeline, listing.schemas)
        diagnostics = (*_errors(pipeline, listing), *analysis.diagnostics)
    schemas = {each.document.file: each.document for each in pipeline.schemas.values()}
    # A reference may name any file of the package; only what is, or is meant as, JSON is shown.
    shown = (d for d in schemas.values() if d.readable or d.file.lower().endswith(".json"))
    sources = (pipeline.document, *shown)
    return Entry(
        listing, diagnostics, pipeline.id, pipeline.title, sources, None, pipeline, analysis
    )


def _errors(pipeline: Pipeline, listing: Listing) -> tuple[Diagnostic, ...]:
    if not pipeline.errors or listing.is_package or _resembles_a_pipeline(pipeline):
        return pipeline.errors
    hint = f"if this file is no pipeline, add '{listing.ref}' to 'exclude' in sitegen.toml"
    return (replace(pipeline.errors[0], hint=hint), *pipeline.errors[1:])


def _resembles_a_pipeline(pipeline: Pipeline) -> bool:
    document = pipeline.document
    if not document.readable:
        was_read = document.text or document.problems[0].code == "syntax"
        return not was_read or any(key in document.text for key in TopLevel.model_fields)
    return isinstance(document.data, dict) and any(
        key in document.data for key in TopLevel.model_fields
    )
