"""Which files have changed."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence

from watchfiles import Change, awatch

_QUIET_MS = 10
"""One save can be several events. They count as one change once none has come for this long."""
_LONGEST_WAIT_MS = 500


async def changes_in(folders: Sequence[str]) -> AsyncIterator[set[str]]:
    """Batches of absolute paths. The first is empty, and comes as soon as none can be missed."""
    roots = [os.path.realpath(folder) for folder in folders]

    def is_visible(_: Change, path: str) -> bool:
        names = min((path.removeprefix(root) for root in roots), key=len).split(os.sep)
        return not any(name.startswith(".") and name != ".beads" for name in names)

    batches = awatch(
        *roots,
        watch_filter=is_visible,
        step=_QUIET_MS,
        debounce=_LONGEST_WAIT_MS,
        ignore_permission_denied=True,
    )
    first = asyncio.ensure_future(anext(batches))
    await asyncio.sleep(0)  # It starts to watch when it is first asked.
    yield set()
    yield {path for _, path in await first}
    async for batch in batches:
        yield {path for _, path in batch}
