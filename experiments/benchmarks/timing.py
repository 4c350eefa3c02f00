"""What the benchmarks share: clocks, the printed row, and pairs that nothing was tuned to."""

import os
import time
from itertools import islice
from pathlib import Path

from experiments.measuring import textent
from textent.corpora.options import ReadOptions
from textent.corpora.reading import read_pairs

CHECKOUT = Path(__file__).resolve().parents[2]
MNLI = Path(os.environ["TEXTENT_DATA"], "formats", "mnli_dev.csv").resolve()
UNTRACKED = "tracking=none"


def show(label, figure):
    print(f"{label:62}{figure}", flush=True)


def warm(label, *arguments, rounds=3):
    """The quickest of several rounds, of which the first may still fill caches."""
    cost = min(textent(*arguments) for _ in range(rounds))
    show(label, f"{cost}, first output after {cost.first_output:.2f} s")
    return cost


def cpu_seconds(work, rounds=3):
    times = []
    for _ in range(rounds):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def rate(label, pairs, work, rounds=3):
    show(label, f"{pairs / cpu_seconds(work, rounds):12,.0f} pairs a CPU-second")


def mnli(count):
    return list(islice(read_pairs(MNLI, ReadOptions(need_gold=False)), count))
