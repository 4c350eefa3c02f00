"""The hybrid against its model alone and its rules alone. It fails if a score differs from expected.json.

python experiments/neural.py [phenomena] [rte]
"""

import os
import sys
from pathlib import Path

import numpy as np
from accuracy import on_rte
from measuring import check_expected

from textent.annotation.light import LightAnnotator
from textent.builtin import builtin_model
from textent.cascade import Cascade
from textent.corpora.datasets import load_dataset
from textent.corpora.reading import read_pairs
from textent.engines.neural.engine import NeuralEngine
from textent.hybrid import hybrid_model
from textent.labels import Label
from textent.model import Model

PHENOMENA = ("hypernymy", "monotonicity", "syntax", "lexical", "quantity", "negation")


def model_alone(**settings):
    return Model(annotator=LightAnnotator(), cascade=Cascade(engines=[NeuralEngine(**settings)]))


def accuracy(model, pairs):
    ways = 2 if any(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) else 3
    labels = model.predict(pairs)
    return float(
        np.mean(
            [
                label.for_ways(ways) is pair.gold.for_ways(ways)
                for label, pair in zip(labels, pairs, strict=True)
            ]
        )
    )


def with_mean(system, model, sets):
    scores = {f"{system} on {name}": accuracy(model, pairs) for name, pairs in sets.items()}
    return scores | {f"{system}, mean of {len(sets)} sets": float(np.mean(list(scores.values())))}


def phenomena():
    folder = Path(os.environ["TEXTENT_DATA"], "phenomena")
    sets = {name: list(read_pairs(folder / f"{name}.jsonl")) for name in PHENOMENA}
    systems = {"rules": builtin_model(), "neural": model_alone(), "hybrid": hybrid_model()}
    for system, model in systems.items():
        yield from with_mean(f"untrained {system}", model, sets).items()


def rte():
    sets = {f"rte{number}": load_dataset(f"rte{number}").test for number in range(1, 6)}
    for system, model in {"neural": model_alone(), "hybrid": hybrid_model()}.items():
        yield from with_mean(f"untrained {system}", model, sets).items()
    yield from on_rte("experiment=hybrid").items()


if __name__ == "__main__":
    measured = {}
    for part in (phenomena, rte):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for label, score in part():
                measured[label] = score
                print(f"{label:45} {score:.2%}", flush=True)
    check_expected(measured)
