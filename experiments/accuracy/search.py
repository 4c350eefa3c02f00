"""Two checks of the search, on training data alone.

First, 100 random genomes must score in a search exactly what `textent run` reports for their overrides.
Then each way to select a winner is compared by its `estimate`.
"""

import contextlib
import io
import json
import tempfile
from pathlib import Path
from typing import get_args

import numpy as np

from textent.app.search_plan import SearchPlan
from textent.cli.main import main
from textent.learning.training import FOLDS
from textent.search.fitness import ALL_FOLDS, CROSS_VALIDATED, TRAINING
from textent.search.selection import Selection, Strategy

GENOMES = 100
SEEDS = 2


def genomes_that_agree(folder):
    plan = SearchPlan(exhaustive=False, arguments=["data=rte3"])
    search, random = plan.search(folder), np.random.default_rng(0)
    genomes = random.integers(2, size=(GENOMES, len(plan.genes.genes))).astype(np.uint16)
    scores = {name: search.scorer.score({"algorithm": name}, genomes) for name in search.algorithms}
    for row, algorithm in enumerate(random.choice(search.algorithms, GENOMES).tolist()):
        overrides = plan.overrides_for({"algorithm": algorithm} | plan.genes.assignment(genomes[row]))
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(["run", *overrides, "tracking=none", f"hydra.run.dir={folder}"]) == 0
        metrics = json.loads((folder / "metrics.json").read_text())
        in_run = [metrics[split]["accuracy"] for split in ("cross_validation", "train")]
        yield in_run == scores[algorithm][row, [CROSS_VALIDATED, TRAINING], ALL_FOLDS].tolist()


def estimates(data, seed, folder):
    search = SearchPlan(exhaustive=False, arguments=[f"data={data}", f"seed={seed}"]).search(folder)
    for shard in search.shards():
        search.run(shard)
    views = [Selection(search.scorer, search.results(), search.kind, fold) for fold in range(FOLDS)]
    return [
        search.scorer.estimate([view.winner(strategy) for view in views]) for strategy in get_args(Strategy)
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        agreeing = sum(genomes_that_agree(Path(scratch)))
        print(f"{agreeing} of {GENOMES} random genomes score the same in a search as in a run.", flush=True)
        found = [
            estimates(data, seed, Path(scratch, f"{data}-{seed}"))
            for data in ("rte1", "rte2", "rte3", "rte5")
            for seed in range(SEEDS)
        ]
    for strategy, mean in zip(get_args(Strategy), np.mean(found, axis=0), strict=True):
        print(f"selection={strategy:9} mean estimate {mean:.2%}")
    raise SystemExit(agreeing != GENOMES)
