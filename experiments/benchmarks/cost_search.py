"""Time the exhaustive search of `overlap` on RTE3 with AVX2 alone, whatever else the processor has.

python -m experiments.benchmarks cost_search

With TEXTENT_BASELINE set to the folder of another checkout, that one is timed too, in turns with this one.
"""

import os
from pathlib import Path

import numpy as np

from experiments.benchmarks.timing import show
from experiments.measuring import textent

SEARCH = ("run", "-m", "hydra/sweeper=exhaustive", "data=rte3", "hydra.sweeper.algorithms=[overlap]")
ROUNDS = 3
"""The first also compiles the kernels."""


def avx2_alone():
    found = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    return {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi2",
        "NUMBA_CACHE_DIR": str(Path("avx2-kernels").resolve()),
        "NPY_DISABLE_CPU_FEATURES": " ".join(name for name in found if name.startswith(("AVX512", "X86_V4"))),
        "OPENBLAS_CORETYPE": "Haswell",
    }


def cost_search():
    checkouts = {"this checkout": {}}
    if baseline := os.environ.get("TEXTENT_BASELINE"):
        checkouts["baseline"] = {
            "PYTHONPATH": baseline,
            "TEXTENT_CACHE": str(Path("baseline-cache").resolve()),
        }
    rounds = [
        [textent(*SEARCH, environment=avx2_alone() | own) for own in checkouts.values()]
        for _ in range(ROUNDS)
    ]
    costs = list(map(min, zip(*rounds, strict=True)))
    for name, cost in zip(checkouts, costs, strict=True):
        show(f"exhaustive search, RTE3, overlap, AVX2 alone, {name}", cost)
    if baseline:
        show("  times as fast as the baseline", f"{costs[1].seconds / costs[0].seconds:7.2f}")
