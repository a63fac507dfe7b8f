"""From a listing to a formula's entry: cook, rehearse."""

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import Listing
from sitegen.documents import Boundary
from sitegen.formulas.library import Library


def load_formula(listing: Listing, file: str, catalogue: Boundary, library: Library) -> Entry:
    proto = library.cook(file)
    return Entry(listing, proto.diagnostics, proto.name, None, (proto.document,), proto=proto)
