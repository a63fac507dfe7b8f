"""Where one package's time goes. Each row does the work of those above it, and a little more."""

import gc
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.generate import generate
from sitegen.catalogue.catalogue import Catalogue
from sitegen.catalogue.listing import Listing
from sitegen.catalogue.pipeline_entries import compile_file
from sitegen.documents import read_document
from sitegen.pipelines.null_guards import parse_guards
from sitegen.website.diagram import draw
from sitegen.website.entries import publish_entry
from sitegen.website.output import Output
from sitegen.website.site import Site

HEADER = ("Work on one package", "CPU time", "So far")


def rows(scratch: Path, packages: int, seed: str, runs: int) -> Iterator[tuple[str, ...]]:
    gc.disable()  # As the command line all but does.
    catalogue = Catalogue.open(generate(scratch / "catalogue", packages, seed=seed))
    site, within = Site.of(catalogue), catalogue.boundary
    current = Output(str(scratch / "current"), catalogue.root)
    current.finish(
        f for each in catalogue.listings for f in publish_entry(site, current, each).files
    )

    def parse(listing: Listing) -> None:
        read_document(listing.file, "yaml", "", within)
        for schema in listing.schemas:
            read_document(f"{listing.ref}/{schema}", "json", "", within)

    def timed(work: Callable[[Listing], object]) -> float:
        parse_guards.cache_clear()
        started = time.process_time()
        for listing in catalogue.listings:
            work(listing)
        return (time.process_time() - started) / packages * 1000

    def publish_afresh() -> float:
        shutil.rmtree(scratch / "empty", ignore_errors=True)
        empty = Output(str(scratch / "empty"), catalogue.root)
        return timed(lambda listing: publish_entry(site, empty, listing))

    graphs = {entry.ref: entry.analysis.graph for entry in catalogue.entries()}

    def publish_and_draw(listing: Listing) -> None:
        publish_entry(site, current, listing)
        draw(graphs[listing.ref])

    phases = {
        "Read and parse its files": lambda: timed(parse),
        "Compile": lambda: timed(lambda listing: compile_file(listing.file, within)),
        "Analyse. `check` ends here": lambda: timed(catalogue.load),
        "Index it, and find its page current. A rebuild ends here": lambda: timed(
            lambda listing: publish_entry(site, current, listing)
        ),
        "Lay out its diagram": lambda: timed(publish_and_draw),
        "Render and write its page and its JSON": publish_afresh,
    }
    before = 0.0
    for name, measure in phases.items():
        so_far = min(measure() for _ in range(runs))
        yield name, f"{so_far - before:.2f} ms", f"{so_far:.2f} ms"
        before = so_far
    gc.enable()
