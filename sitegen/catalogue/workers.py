"""Does one job for many listings, in worker processes when there are enough to repay them."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from sitegen.catalogue.listing import Listing
from sitegen.errors import SitegenError

Result = TypeVar("Result")

_LISTINGS_A_WORKER = 40
_LARGEST_BATCH = 50

_work: tuple[Callable[[Listing], Any], Sequence[Listing]]
"""In a worker: the job and all the listings, so that only numbers need be sent to it."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def for_each(
    job: Callable[[Listing], Result], listings: Sequence[Listing], jobs: int | None = None
) -> Iterator[Result]:
    """The job's results, in the order of `listings`. The job and its results must pickle."""
    workers = min(jobs or available_cores(), len(listings) // _LISTINGS_A_WORKER)
    if workers < 2:
        yield from map(job, listings)
        return
    # Done here, the first one warms imports and caches that forked workers then share.
    yield job(listings[0])
    yield from _in_pool(job, listings, workers)


def _in_pool(
    job: Callable[[Listing], Result], listings: Sequence[Listing], workers: int
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    can_fork = sys.platform == "linux" and threading.active_count() == 1
    method = multiprocessing.get_start_method(allow_none=True) or ("fork" if can_fork else "spawn")
    batch = min(_LARGEST_BATCH, len(listings) // (workers * 16) + 1)
    gc.freeze()  # Or a forked worker's collector would touch, and so copy, every shared page.
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context(method), _start, (job, listings)
    )
    try:
        yield from pool.map(_do, range(1, len(listings)), chunksize=batch)
    except BrokenProcessPool:
        hint = "if the machine ran out of memory, try again with '--jobs 1'"
        raise SitegenError("a worker process was killed before it finished", hint) from None
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()


def _start(job: Callable[[Listing], Any], listings: Sequence[Listing]) -> None:
    global _work
    _work = (job, listings)
    # The parent answers for Ctrl-C; a worker is only ever stopped.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(index: int) -> Any:
    job, listings = _work
    return job(listings[index])
