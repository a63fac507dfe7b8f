"""What the settings and `ignore` comments make of an entry's diagnostics. Errors stay."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sitegen.catalogue.entry import Entry
from sitegen.catalogue.ignores import Ignore, find_ignores
from sitegen.catalogue.listing import Kind, Listing, kind_at
from sitegen.catalogue.patterns import path_matcher
from sitegen.catalogue.settings import Settings
from sitegen.diagnostics import Diagnostic, Problem, Severity, Vocabulary, quote, warning
from sitegen.diagnostics.explanations import explain, known_codes


def tune(entry: Entry, settings: Settings) -> Entry:
    ignores = [each for source in entry.sources for each in find_ignores(source)]
    if entry.kind is Kind.REFERENCE or not (entry.diagnostics or ignores):
        return entry
    found = _at_their_levels(entry.diagnostics, entry.listing, settings)
    idle = list(_idle_ignores(ignores, found, entry))
    # A warning that the settings raised is an error by now, and out of a comment's reach.
    ignored = {(each.file, each.applies_to, each.code) for each in ignores}
    kept = [d for d in found if d.severity is not Severity.WARNING or _place(d) not in ignored]
    kept += _at_their_levels(idle, entry.listing, settings)
    silenced = len(entry.diagnostics) + len(idle) - len(kept)
    if settings.drafts == "warn" and kind_at(entry.ref) is Kind.DRAFT:
        kept = [
            replace(each, severity=Severity.WARNING) if each.is_error else each for each in kept
        ]
    return replace(entry, diagnostics=tuple(kept), ignored=silenced)


def _place(diagnostic: Diagnostic) -> tuple[str, int, str]:
    return diagnostic.file, diagnostic.line, diagnostic.code


def _at_their_levels(
    diagnostics: Iterable[Diagnostic], listing: Listing, settings: Settings
) -> list[Diagnostic]:
    path = listing.file or listing.ref
    levels = {rule.code: rule.level for rule in settings.warnings if path_matcher(rule.path)(path)}
    kept = []
    for each in diagnostics:
        level = levels.get(each.code) if each.severity is Severity.WARNING else None
        if level != "off":
            kept.append(replace(each, severity=Severity(level)) if level else each)
    return kept


def _idle_ignores(
    ignores: list[Ignore], levelled: list[Diagnostic], entry: Entry
) -> Iterator[Diagnostic]:
    severities = {_place(each): each.severity for each in (*entry.diagnostics, *levelled)}
    codes = Vocabulary(known_codes())
    # An entry with errors is not fully analysed, so its ignores may yet be needed.
    analysed = entry.valid
    for ignore in ignores:
        severity = severities.get((ignore.file, ignore.applies_to, ignore.code))
        if ignore.code not in codes:
            yield ignore.diagnose(_unknown_code(ignore.code, codes))
        elif severity is Severity.ERROR or not explain(ignore.code).can_warn:
            message = f"{quote(ignore.code)} is an error here, and errors cannot be ignored"
            yield ignore.diagnose(warning("unused-ignore", message, (), "remove the comment"))
        elif severity is None and analysed:
            message = f"line {ignore.applies_to} has no {quote(ignore.code)} to ignore"
            hint = "remove the comment, or move it to the line that the warning names"
            yield ignore.diagnose(warning("unused-ignore", message, (), hint))


def _unknown_code(code: str, codes: Vocabulary) -> Problem:
    if not code:
        return warning("unknown-code", "this comment names no code", (), "write 'ignore[code]'")
    hint = codes.did_you_mean(code) or "'sitegen explain' lists the codes"
    return warning("unknown-code", f"no diagnostic has the code {quote(code)}", (), hint)
