"""Worker processes that can be killed, or stopped, at any moment.

The standard pools share one pipe among their workers. They hang if a worker dies part of the way
through a message, and Ctrl-C has to wait for the work in hand. Here each worker has its own.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from sitegen.errors import SitegenError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_IN_HAND = 2
"""So that a worker does not wait for its next."""


def map_in_processes(
    work: Callable[[Task], Result], tasks: Sequence[Task], processes: int
) -> Iterator[Result]:
    """As `map`. `work` goes to each process once, and `tasks` must be small."""
    unsent = enumerate(tasks)
    outcomes: dict[int, Result | Exception] = {}
    with _workers(work, processes) as pipes:
        _hand_out(unsent, pipes * _TASKS_IN_HAND)
        for number in range(len(tasks)):
            while number not in outcomes:
                ready: list[Any] = wait(pipes)
                with _noticing_a_death():
                    outcomes.update(pipe.recv() for pipe in ready)
                _hand_out(unsent, ready)
            if isinstance(outcome := outcomes.pop(number), Exception):
                raise outcome
            yield outcome


def _hand_out(unsent: Iterator[object], pipes: Sequence[Connection]) -> None:
    with _noticing_a_death():
        for pipe, task in zip(pipes, unsent, strict=False):
            pipe.send(task)


@contextmanager
def _noticing_a_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        hint = "if the machine ran out of memory, try again with '--jobs 1'"
        raise SitegenError("a worker process was killed before it finished", hint) from None


@contextmanager
def _workers(work: Callable[[Any], object], count: int) -> Iterator[list[Connection]]:
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    method = multiprocessing.get_start_method(allow_none=True) or ("fork" if can_fork else "spawn")
    context: Any = multiprocessing.get_context(method)
    with ExitStack() as cleanup:
        gc.freeze()  # Or a forked worker's collector would touch, and so copy, every shared page.
        cleanup.callback(gc.unfreeze)
        pipes = []
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(cleanup.enter_context(ours))
            process = context.Process(target=_serve, args=(work, theirs), daemon=True)
            with theirs:
                process.start()
            cleanup.callback(process.join)
            cleanup.callback(process.kill)
        yield pipes


def _serve(work: Callable[[Any], object], pipe: Connection) -> None:
    # The parent answers for Ctrl-C; a worker is only ever stopped.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            number, task = pipe.recv()
            pipe.send((number, _outcome(work, task)))


def _outcome(work: Callable[[Any], object], task: object) -> object:
    try:
        return work(task)
    except Exception as failure:
        return failure


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
