"""Time the commands other than `run` and `predict`."""

import random

from experiments.benchmarks.timing import UNTRACKED, mnli, show, warm
from experiments.measuring import textent
from textent.builtin import NAMES


def commands():
    warm("--help", "--help")
    warm("explain, sentences seen before", "explain", "No poodle barked in 2019.", "No dog barked.")
    for name in NAMES:
        texts = [f"Flight {random.random()} was not cancelled." for _ in range(3)]
        costs = [textent("explain", text, "A flight left.", "--model", name) for text in texts]
        show(f"explain --model {name}, new sentences", min(costs))
    words = " ".join(dict.fromkeys(pair.text for pair in mnli(9000))).split()[:20_000]
    warm(
        "explain, a text of 20,000 words, parse cached", "explain", " ".join(words), "The man left.", rounds=2
    )
    show(
        "explain, a new text of 20,000 words",
        textent("explain", " ".join([str(random.random()), *words]), "He left."),
    )
    for name in ("overlap", "tree"):
        textent("run", "data=sick", f"algorithm={name}", UNTRACKED, f"hydra.run.dir={name}")
    warm("run and report, SICK (9,427 pairs)", "run", "data=sick", UNTRACKED, rounds=1)
    warm("compare, two SICK runs", "compare", "overlap", "tree")
