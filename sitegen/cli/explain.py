import click

from sitegen.cli import console, options
from sitegen.errors import SitegenError


@click.command("explain")
@click.argument("code", required=False)
@options.format_option("text", "markdown")
def command(code: str | None, output_format: str) -> None:
    """Explain a diagnostic's code, or list the codes."""
    from sitegen.diagnostics import Vocabulary, quote
    from sitegen.diagnostics.explanations import explain, known_codes
    from sitegen.reports import explanations

    show, listing, page = {
        "text": (console.say, explanations.index, explanations.text),
        "markdown": (console.emit, explanations.table, explanations.markdown),
    }[output_format]
    if code is None:
        show(listing([*map(explain, known_codes())]))
        return
    # A code is often pasted as it was printed: `error[unknown-knot]:`.
    code = code.rpartition("[")[2].strip("]: ").lower()
    if code not in known_codes():
        hint = Vocabulary(known_codes()).did_you_mean(code) or "'sitegen explain' lists the codes"
        raise SitegenError(f"no diagnostic has the code {quote(code)}", hint)
    show(page(explain(code)))
