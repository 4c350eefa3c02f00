"""Worker processes that end with their parent, and the limit on how many may start."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

from textent.runtime.garbage import collect_rarely
from textent.runtime.progress import usable_cores

_limit: ContextVar[int | None] = ContextVar("worker_limit", default=None)


@contextmanager
def worker_limit(jobs: int | None) -> Iterator[None]:
    """Make `allowed_workers` return at most `jobs` within the block."""
    token = _limit.set(jobs)
    try:
        yield
    finally:
        _limit.reset(token)


def allowed_workers() -> int:
    """Return how many processes may share a piece of work. A worker starts none of its own."""
    cores = 1 if multiprocessing.parent_process() else usable_cores()
    return min(cores, _limit.get() or cores)


def can_fork() -> bool:
    """Return whether forking is usual here. Only a forked worker starts without importing the user's script again."""
    return multiprocessing.get_all_start_methods()[0] == "fork"


@contextmanager
def worker_pool(workers: int, start_method: str) -> Iterator[ProcessPoolExecutor]:
    """Yield a pool. Work that has not started when the block is left is dropped."""
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(start_method), start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def start_worker() -> None:
    """Set up a new worker process."""
    # Ctrl+C reaches the whole process group, and the parent answers it. A fork inherits the parent's handlers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    collect_rarely()
    os.environ["OMP_NUM_THREADS"] = "1"
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
