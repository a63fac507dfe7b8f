"""From a listing to a formula's entry: cook, rehearse."""

from dataclasses import replace

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import Listing
from sitegen.documents import Boundary, read_document
from sitegen.formulas.library import Library


def load_formula(listing: Listing, file: str, catalogue: Boundary, library: Library) -> Entry:
    proto = library.cook(file)
    entry = Entry(listing, proto.diagnostics, proto.name, None, (proto.document,), proto=proto)
    for cases_file in listing.rehearsals:
        from sitegen.molecules.rehearsals.rehearse import rehearse

        cases = read_document(cases_file, "yaml", cases_file, catalogue)
        rehearsals, diagnostics = rehearse(proto, cases, library)
        entry = replace(
            entry,
            diagnostics=(*entry.diagnostics, *diagnostics),
            sources=(*entry.sources, cases),
            rehearsals=(*entry.rehearsals, *rehearsals),
        )
    return entry
