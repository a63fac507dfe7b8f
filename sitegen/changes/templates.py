"""A template is what a run proved, so it may not change at all."""

from collections.abc import Iterator
from typing import Any

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.listing import SIDECAR
from sitegen.catalogue.provenance.sidecar import digest_of
from sitegen.changes.model import Change, breaking
from sitegen.changes.records import field_changes


def template_changes(old: Entry, new: Entry) -> Iterator[Change]:
    if not (old.pipeline and new.pipeline and old.provenance and new.provenance):
        return
    if digest_of(old.pipeline) != digest_of(new.pipeline):
        yield breaking("template-changed", "the template's records are not those that it had")
    for change in field_changes("sidecar", SIDECAR, _sidecar(old), _sidecar(new)):
        yield change._replace(breaking=True)
    was, now = old.provenance.status, new.provenance.status
    if was is not now:
        fell = now.rank < was.rank
        verb = "fell" if fell else "rose"
        yield Change(f"provenance-{verb}", f"its provenance {verb} from {was} to {now}", fell)


def _sidecar(entry: Entry) -> Any:
    return next((each.data for each in entry.sources if each.file == entry.listing.sidecar), {})
