"""Which files have changed."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import suppress

from watchfiles import Change, awatch

from sitegen.errors import SitegenError

_QUIET_MS = 10
"""One save can be several events. They count as one change once none has come for this long."""
_LONGEST_WAIT_MS = 500


async def changes_in(folders: Sequence[str]) -> AsyncIterator[set[str]]:
    """Batches of absolute paths.

    An empty one means that anything may have changed. It comes first, as soon as no change can be
    missed, and again whenever the watch had to start over.
    """
    while True:
        try:
            async for batch in _until_replaced(folders):
                yield batch
        except ExceptionGroup:
            continue  # A running watch gives up on a file name that is not UTF-8.
        except RuntimeError as refusal:
            raise SitegenError(f"cannot watch for changes: {refusal}") from None


async def _until_replaced(folders: Sequence[str]) -> AsyncIterator[set[str]]:
    """A watch does not outlive its folder, nor a symlink that it was set through."""
    roots = [os.path.realpath(folder) for folder in folders if os.path.isdir(folder)]
    supports = [*folders, *_links_to_folders(roots)]
    before = _identities(supports)

    def is_visible(_: Change, path: str) -> bool:
        names = min((path.removeprefix(root) for root in roots), key=len).split(os.sep)
        return not any(map(_is_hidden, names))

    batches = awatch(
        *roots,
        watch_filter=is_visible,
        step=_QUIET_MS,
        debounce=_LONGEST_WAIT_MS,
        rust_timeout=_LONGEST_WAIT_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    first = asyncio.ensure_future(anext(batches))
    await asyncio.sleep(0)  # It starts to watch when it is first asked.
    yield set()
    batch = await first
    # A folder that is deleted and made again may get its old inode.
    while _identities(supports) == before and not any((Change.deleted, r) in batch for r in roots):
        if paths := {path for _, path in batch}:
            # A change in a folder that has a symlink to it is reported under just one of its names.
            yield paths | {os.path.realpath(path) for path in paths}
        batch = await anext(batches)
    await batches.aclose()


def _is_hidden(name: str) -> bool:
    return name.startswith(".") and name != ".beads"


def _links_to_folders(roots: Iterable[str]) -> Iterator[str]:
    for root in roots:
        for folder, names, _ in os.walk(root):
            names[:] = [name for name in names if not _is_hidden(name)]
            yield from filter(os.path.islink, (os.path.join(folder, name) for name in names))


def _identities(paths: Iterable[str]) -> dict[str, int]:
    inodes = {}
    for path in paths:
        with suppress(OSError):
            inodes[path] = os.stat(path).st_ino
    return inodes
