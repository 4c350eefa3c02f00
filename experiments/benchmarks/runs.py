"""Time `textent run`: warm, and with a million rules."""

import csv
import random
from pathlib import Path

from experiments.benchmarks.timing import UNTRACKED, show, warm
from experiments.measuring import textent


def runs():
    warm("run, demo", "run", UNTRACKED)
    warm("run, RTE3", "run", "data=rte3", UNTRACKED, rounds=7)
    warm("run, RTE3, MLflow", "run", "data=rte3", rounds=5)
    warm("run, RTE3, experiment=rules", "run", "data=rte3", "experiment=rules", UNTRACKED, rounds=2)
    for tracking in (UNTRACKED, "tracking=mlflow"):
        one = warm(f"multirun of 1 job, {tracking}", "run", "-m", "annotator=light", tracking, rounds=1)
        many = warm(
            f"multirun of 24 jobs, {tracking}",
            "run",
            "-m",
            "annotator=light",
            "seed=range(24)",
            tracking,
            rounds=1,
        )
        show("  each further job, its own work included", f"{(many.seconds - one.seconds) / 23:7.2f} s")


def rules():
    with Path("million.tsv").open("w", newline="") as file:
        never_cached = round(random.uniform(0.5, 1), 6)
        rows = ((f"left{number // 4}", f"right{number}", "+", never_cached) for number in range(1_000_000))
        csv.writer(file, delimiter="\t").writerows([("text", "hypothesis", "sign", "probability"), *rows])
    show("run with a million rules, first time", textent("run", "rules=million.tsv", UNTRACKED))
    show("run with a million rules, again", textent("run", "rules=million.tsv", UNTRACKED))
