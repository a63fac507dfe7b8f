from __future__ import annotations

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from sitegen.cli import options
from sitegen.cli.console import complaint, say
from sitegen.errors import SitegenError

if TYPE_CHECKING:
    from sitegen.website.live.preview import Preview


@click.command("serve")
@options.catalogue_argument
@click.option("--port", "-p", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@options.templates_option
@options.loading_options
@options.jobs_option
def command(
    catalogue: str, port: int, host: str, templates: str | None, jobs: int | None, **loading: Any
) -> None:
    """Preview the site, and reload it in the browser on every save."""
    import asyncio
    import tempfile

    from sitegen.website.live.preview import Preview

    open_catalogue = partial(options.open_catalogue, catalogue, **loading)
    open_catalogue()  # A mistake in the command ends it, where a later one is waited out.
    watched = [*filter(None, [catalogue, loading["runs"], templates, *loading["search_paths"]])]
    with tempfile.TemporaryDirectory(prefix=".sitegen-") as folder, suppress(KeyboardInterrupt):
        preview = Preview(open_catalogue, folder, templates, jobs)
        asyncio.run(_serve(preview, folder, watched, host, port))


async def _serve(preview: Preview, folder: str, watched: list[str], host: str, port: int) -> None:
    from sitegen.website.live.server import listen, reload_browsers
    from sitegen.website.live.watching import changes_in

    failure, is_first = None, True
    listen(folder, host, port, lambda: failure)
    async for changed in changes_in(watched):
        # It blocks the loop, so no request sees a site that is half rebuilt.
        report, failed = _refresh(preview, changed)
        failure = click.unstyle(report) if failed else None
        reload_browsers()
        say(report, err=True)
        if is_first:
            is_first = False
            address = f"[{host}]" if ":" in host else host
            say(f"Serving on http://{address}:{port}/ (Ctrl-C stops it)", err=True)


def _refresh(preview: Preview, changed: set[str]) -> tuple[str, bool]:
    """What to tell, and whether the site could not be built at all."""
    from sitegen.catalogue.entry import Summary
    from sitegen.diagnostics import counted
    from sitegen.reports import text
    from sitegen.reports.report import Report

    started = time.perf_counter()
    try:
        catalogue, entries, reloaded = preview.refresh(changed)
    except (SitegenError, OSError) as failure:
        return complaint(failure), True
    summary = Summary.of((each.verdict for each in entries), catalogue.excluded)
    report = Report(catalogue.root, [each.verdict for each in reloaded], summary, strict=False)
    work = f"{counted(len(reloaded), 'entry', 'entries')} in {time.perf_counter() - started:.2f} s"
    return f"{text.render(report)}; {'rebuilt' if changed else 'built'} {work}", False
