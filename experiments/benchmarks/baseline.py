"""Time this checkout in turns with 0.1.0, whose folder TEXTENT_BASELINE names. Without that, it is timed alone.

python -m experiments.benchmarks cold avx2_search engine_search predict_rules
"""

import csv
import os
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

from experiments.benchmarks.timing import CHECKOUT, UNTRACKED, mnli, show
from experiments.measuring import textent

CHECKOUTS = {"this checkout": str(CHECKOUT)}
if baseline := os.environ.get("TEXTENT_BASELINE"):
    CHECKOUTS["baseline"] = str(Path(baseline).resolve())


def new_folder():
    return str(Path(mkdtemp(dir=".")).resolve())


def new_caches(**settings):
    """An environment for each checkout, with an empty cache of its own."""
    return [
        {"PYTHONPATH": folder, "TEXTENT_CACHE": new_folder(), "NUMBA_CACHE_DIR": new_folder(), **settings}
        for folder in CHECKOUTS.values()
    ]


def in_turns(label, environments, *arguments, rounds=1, own=((), ())):
    """The quickest of each checkout's rounds. `own` has further arguments for each."""
    turns = list(zip(environments, own, strict=False))
    measured = [[textent(*arguments, *more, environment=each) for each, more in turns] for _ in range(rounds)]
    costs = list(map(min, zip(*measured, strict=True)))
    for name, cost in zip(CHECKOUTS, costs, strict=True):
        show(f"{label}, {name}", cost)
    if baseline:
        show("  times as fast as the baseline", f"{costs[1].seconds / costs[0].seconds:7.2f}")


def cold():
    caches = new_caches()
    in_turns("first run ever, RTE3", caches, "run", "data=rte3", UNTRACKED)
    fetched = Path(caches[0]["TEXTENT_CACHE"], "resources", "nltk_data")
    in_turns(
        "  with WordNet on NLTK's path", new_caches(NLTK_DATA=str(fetched)), "run", "data=rte3", UNTRACKED
    )
    in_turns("first run on other pairs, RTE2", caches, "run", "data=rte2", UNTRACKED)


def avx2_search():
    """The exhaustive search of `overlap` with AVX2 alone, whatever else the processor has."""
    found = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    caches = new_caches(
        NUMBA_CPU_NAME="haswell",
        NUMBA_CPU_FEATURES="+avx2,+fma,+bmi2",
        NPY_DISABLE_CPU_FEATURES=" ".join(name for name in found if name.startswith(("AVX512", "X86_V4"))),
        OPENBLAS_CORETYPE="Haswell",
    )
    search = ("run", "-m", "hydra/sweeper=exhaustive", "data=rte3", "hydra.sweeper.algorithms=[overlap]")
    in_turns("exhaustive search, RTE3, overlap, AVX2 alone", caches, *search, rounds=3)


def engine_search():
    caches = new_caches()
    for each in caches:
        # Parse the pairs, and compile the kernels of a search.
        textent("run", "experiment=rules", "data=rte3", environment=each)
        textent("run", "-m", "experiment=engines", "hydra.sweeper.genetic.generations=1", environment=each)
    in_turns("search, RTE3, experiment=engines", caches, "run", "-m", "experiment=engines", "data=rte3")


def predict_rules():
    pairs = [(pair.text, pair.hypothesis) for pair in mnli(None)]
    del pairs[13_930]  # 0.1.0 fails on it.
    with Path("pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "hypothesis"), *pairs])
    caches = new_caches()
    # In 0.1.0 the rules are the default model, and have no name.
    models = [("--model", "rules"), ()]
    in_turns("first explain ever", caches, "explain", "No poodle barked.", "No dog barked.", own=models)
    for label, rounds in (("not parsed before", 1), ("parses cached", 2)):
        in_turns(
            f"predict {len(pairs):,} pairs, {label}",
            caches,
            "predict",
            "pairs.csv",
            rounds=rounds,
            own=models,
        )
