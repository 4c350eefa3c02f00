"""Predictions for a stream of any length: in order, in constant memory, on several cores."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from textent.builtin import ModelChoice
from textent.errors import TextentError
from textent.pairs import Pair
from textent.reports.formats import Format
from textent.runtime.progress import usable_cores
from textent.runtime.workers import can_fork, worker_limit, worker_pool

BATCH_PAIRS = 512
COLUMNAR_BATCH_PAIRS = 4096
THREADED_BATCH_PAIRS = 128
GPU_BATCH_PAIRS = 4096
USUAL_CHARACTERS = 500
"""Batches of longer texts hold fewer pairs."""
BATCHES_BEFORE_SPAWNING = 4
"""Done in this process, so that a short file ends before a spawned worker could start."""

_worker_model = cache(ModelChoice.load)


class Rendered(NamedTuple):
    pairs: int
    content: bytes


def render_stream(
    pairs: Iterable[Pair], choice: ModelChoice, form: Format, jobs: int | None = None
) -> Generator[Rendered, None, None]:
    model = choice.load()
    columnar = not (form.edits or model.annotator.parses or len(model.cascade.engines) > 1)
    threaded = any(getattr(engine, "has_threads", False) for engine in model.cascade.engines)
    most_workers = jobs
    # Columnar work is quicker done than handed over, and a neural model takes every core by itself.
    jobs = jobs or (1 if columnar or threaded else usable_cores())
    size = THREADED_BATCH_PAIRS if threaded else COLUMNAR_BATCH_PAIRS if columnar else BATCH_PAIRS
    if any(getattr(engine, "on_gpu", False) for engine in model.cascade.engines):
        size = GPU_BATCH_PAIRS
    # A forked worker starts at once, with all that the first batch has loaded. Threads make forking unsafe.
    forks = can_fork() and not threaded
    start_method, own_batches = ("fork", 1) if forks else ("spawn", BATCHES_BEFORE_SPAWNING)
    batches = _batches(pairs, size)
    for number, batch in enumerate(batches, 1):
        header = form.header(model, batch) if number == 1 else b""
        with worker_limit(most_workers):
            content = form.render(model, batch)
        yield Rendered(len(batch), header + content)
        if number == own_batches and jobs > 1:
            yield from _in_workers(batches, choice, form, jobs, start_method)


def _batches(pairs: Iterable[Pair], size: int) -> Iterator[list[Pair]]:
    remaining = iter(pairs)
    while True:
        batch, characters = [], 0
        for pair in islice(remaining, size):
            batch.append(pair)
            characters += len(pair.text)
            if characters > size * USUAL_CHARACTERS:
                break
        if not batch:
            return
        yield batch


def _in_workers(
    batches: Iterator[list[Pair]], choice: ModelChoice, form: Format, jobs: int, start_method: str
) -> Iterator[Rendered]:
    waiting: deque[Future[Rendered]] = deque()
    try:
        with worker_pool(jobs, start_method) as pool:
            for batch in batches:
                fields = [(*pair[:-1], dict(pair.extra)) for pair in batch]
                waiting.append(pool.submit(_render_in_worker, choice, form, fields))
                if len(waiting) > 2 * jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
    except BrokenProcessPool:
        raise TextentError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None


def _render_in_worker(choice: ModelChoice, form: Format, fields: list[tuple[Any, ...]]) -> Rendered:
    pairs = list(map(Pair._make, fields))
    return Rendered(len(pairs), form.render(_worker_model(choice), pairs))
