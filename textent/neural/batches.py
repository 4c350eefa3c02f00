"""Group inputs into batches by length, and run batches on all cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from textent.neural.encoding import EncodedPair
from textent.runtime.arrays import Floats
from textent.runtime.progress import usable_cores


def batches_by_length(inputs: Sequence[EncodedPair], most_tokens: int, *, pad: bool) -> list[list[int]]:
    """Return each batch's rows, the longest inputs first. Without `pad`, a batch holds inputs of one length."""
    lengths = [len(one.ids) for one in inputs]
    batches: list[list[int]] = []
    for row in sorted(range(len(inputs)), key=lengths.__getitem__, reverse=True):
        last = batches[-1] if batches else []
        if (
            last
            and (len(last) + 1) * lengths[last[0]] <= most_tokens
            and (pad or lengths[row] == lengths[last[0]])
        ):
            last.append(row)
        else:
            batches.append([row])
    return batches


def on_all_cores(
    run: Callable[[Sequence[EncodedPair]], Floats], inputs: Sequence[EncodedPair], most_tokens: int
) -> Floats:
    """Return the rows that `run` gives for batches of one length, in the order of the inputs.

    Each core takes batches of its own. Cores that share a batch synchronise after every step, so a busy one
    stalls all.
    """
    threads = thread_count()
    share = sum(len(one.ids) for one in inputs) // threads
    batches = batches_by_length(inputs, min(most_tokens, share), pad=False)
    with ThreadPoolExecutor(threads) as pool:
        results = list(pool.map(lambda batch: run([inputs[row] for row in batch]), batches))
    return np.concatenate(results, dtype=np.float64)[np.argsort(np.concatenate(batches))]


def thread_count() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(usable_cores(), (int(limit) if limit.isdecimal() else 0) or usable_cores())
