"""Fetch the resources and compile the kernels once, before the tests start in several processes."""

import tempfile
from concurrent.futures import ProcessPoolExecutor

from textent.builtin import hybrid_model
from textent.cli.main import main
from textent.neural.models import SMALL
from textent.neural.scorer import NeuralScorer, fetch
from textent.pairs import Pair


def fetch_resources():
    fetch(NeuralScorer(SMALL))
    hybrid_model(SMALL).explain([Pair("A dog barked.", "An animal barked.")])


def compile_kernels():
    with tempfile.TemporaryDirectory() as folder:
        search = "-m hydra/sweeper=pygad hydra.sweeper.genetic.generations=1 annotator=light rules=none"
        return main(["run", *search.split(), "tracking=none", f"hydra.sweep.dir={folder}"])


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        fetched, compiled = pool.submit(fetch_resources), pool.submit(compile_kernels)
        fetched.result()
        raise SystemExit(compiled.result())
