"""Does one job for many listings, in worker processes when there are enough to repay them."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from sitegen.catalogue.listing import Listing

Result = TypeVar("Result")

_LISTINGS_A_WORKER = 40
_LARGEST_BATCH = 20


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
    yield from _in_workers(job, listings[1:], workers)


def _in_workers(
    job: Callable[[Listing], Result], listings: Sequence[Listing], workers: int
) -> Iterator[Result]:
    from sitegen.catalogue.pool import map_in_processes

    size = min(_LARGEST_BATCH, len(listings) // (workers * 16) + 1)
    batches = [slice(start, start + size) for start in range(0, len(listings), size)]
    for results in map_in_processes(partial(_do_batch, job, listings), batches, workers):
        yield from results


def _do_batch(
    job: Callable[[Listing], Result], listings: Sequence[Listing], batch: slice
) -> list[Result]:
    return [job(listing) for listing in listings[batch]]
