"""The number of usable cores, and progress bars on standard error."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5
_one_bar = threading.Lock()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances the bar. Quick work shows none, and only one shows at a time."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    started, done = time.monotonic(), 0
    show: Callable[[int], None] | None = None

    def advance(steps: int) -> None:
        nonlocal done, show
        done += steps
        if show is None and time.monotonic() - started > _QUIET_SECONDS and _one_bar.acquire(blocking=False):
            stack.callback(_one_bar.release)
            show = _open_bar(description, total, stack)
        if show is not None:
            show(done)

    with ExitStack() as stack:
        yield advance


@contextmanager
def without_progress() -> Iterator[None]:
    """Open no bar within the block, so that another process can show one."""
    with ExitStack() as stack:
        if _one_bar.acquire(blocking=False):
            stack.callback(_one_bar.release)
        yield


def _open_bar(description: str, total: int | None, stack: ExitStack) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = stack.enter_context(
        Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    )
    task = bar.add_task(description, total=total)
    return lambda done: bar.update(task, completed=done)
