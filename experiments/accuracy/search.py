"""Checks of the search, on training data alone.

python -m experiments.accuracy.search [costs] [systems] [selection]

`costs` and `systems`: 100 random genomes of that space must score in a search exactly what `textent run` reports
for their overrides. `selection`: each way to select a winner is compared by its `estimate`, in both spaces.
"""

import contextlib
import io
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import get_args

import numpy as np

from textent.app.search_plan import SearchPlan
from textent.cli.main import main
from textent.learning.training import FOLDS
from textent.search.fitness import ALL_FOLDS, CROSS_VALIDATED, TRAINING
from textent.search.genetic import Evolution
from textent.search.selection import Selection, Strategy

GENOMES = 100
SEEDS = 2


def agrees(space):
    train = Path(os.environ["TEXTENT_DATA"], "rte", "RTE3_dev.xml")
    plan = SearchPlan(exhaustive=False, space=space, arguments=[f"data.train={train}", "data.ways=2"])
    with tempfile.TemporaryDirectory() as scratch:
        search, random, agreeing = plan.search(Path(scratch)), np.random.default_rng(0), 0
        genomes = random.integers(2, size=(GENOMES, len(plan.genes.genes))).astype(np.uint16)
        scores = {name: search.scorer.score({"algorithm": name}, genomes) for name in search.algorithms}
        for row, algorithm in enumerate(random.choice(search.algorithms, GENOMES).tolist()):
            overrides = plan.overrides_for({"algorithm": algorithm} | plan.genes.assignment(genomes[row]))
            folder = Path(scratch, str(row))
            with contextlib.redirect_stdout(io.StringIO()):
                assert main(["run", *overrides, "tracking=none", f"hydra.run.dir={folder}"]) == 0
            metrics = json.loads((folder / "metrics.json").read_text())
            in_run = [metrics[split]["accuracy"] for split in ("cross_validation", "train")]
            agreeing += in_run == scores[algorithm][row, [CROSS_VALIDATED, TRAINING], ALL_FOLDS].tolist()
    print(
        f"space={space}: {agreeing} of {GENOMES} genomes score the same in a search as in a run.", flush=True
    )
    return agreeing == GENOMES


def estimates(space, data, seed):
    genetic = Evolution(start_from_first=space == "system")
    arguments = [f"data={data}", f"seed={seed}"]
    plan = SearchPlan(exhaustive=False, space=space, genetic=genetic, refit=True, arguments=arguments)
    with tempfile.TemporaryDirectory() as scratch:
        search = plan.search(Path(scratch))
        for shard in search.shards():
            search.run(shard)
        views = [Selection(search.scorer, search.results(), search.kind, fold) for fold in range(FOLDS)]
    return [
        search.scorer.estimate([plan.final(view.winner(strategy)) for view in views])
        for strategy in get_args(Strategy)
    ]


def selection():
    for space in ("default", "system"):
        found = [estimates(space, f"rte{number}", seed) for number in (1, 2, 3, 5) for seed in range(SEEDS)]
        for strategy, mean in zip(get_args(Strategy), np.mean(found, axis=0), strict=True):
            print(f"space={space} selection={strategy:9} mean estimate {mean:.2%}", flush=True)
    return True


PARTS = {"costs": lambda: agrees("default"), "systems": lambda: agrees("system"), "selection": selection}

if __name__ == "__main__":
    passed = [PARTS[name]() for name in sys.argv[1:] or PARTS]
    raise SystemExit(not all(passed))
