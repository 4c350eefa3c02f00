"""The named models against their neural models alone. It fails if a score differs from expected.json.

python -m experiments.accuracy.neural [phenomena] [rte] [languages] [trained]
"""

import os
import sys
from pathlib import Path

import numpy as np

from experiments.accuracy.trained import on_rte
from experiments.measuring import check_expected, run_once
from textent.annotation.light import LightAnnotator
from textent.builtin import named_model
from textent.cascade import Cascade
from textent.corpora.datasets import load_dataset
from textent.corpora.reading import read_pairs
from textent.engines.neural.engine import NeuralEngine
from textent.labels import Label
from textent.model import Model
from textent.neural.models import BASE, LARGE, MULTILINGUAL

PHENOMENA = ("hypernymy", "monotonicity", "syntax", "lexical")


def model_alone(**settings):
    return Model(annotator=LightAnnotator(), cascade=Cascade(engines=[NeuralEngine(**settings)]))


def accuracy(model, pairs):
    ways = 2 if any(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) else 3
    right = [
        label.for_ways(ways) is pair.gold.for_ways(ways)
        for label, pair in zip(model.predict(pairs), pairs, strict=True)
    ]
    return float(np.mean(right))


def two_way(pairs):
    return [pair._replace(gold=pair.gold.for_ways(2)) for pair in pairs]


def with_mean(system, model, sets):
    scores = {f"{system} on {name}": accuracy(model, pairs) for name, pairs in sets.items()}
    return scores | {f"{system}, mean of {len(sets)} sets": float(np.mean(list(scores.values())))}


def phenomena():
    folder = Path(os.environ["TEXTENT_DATA"], "phenomena")
    sets = {name: list(read_pairs(folder / f"{name}.jsonl")) for name in PHENOMENA}
    systems = {"base": model_alone(), "hybrid": named_model("hybrid"), "best": named_model("best")}
    for system, model in systems.items():
        yield from with_mean(f"untrained {system}", model, sets).items()


def rte():
    sets = {f"rte{number}": two_way(load_dataset(f"rte{number}").test) for number in range(1, 6)}
    systems = {"base": model_alone(model=BASE), "large": model_alone(model=LARGE)}
    for system, model in (systems | {name: named_model(name) for name in ("hybrid", "best")}).items():
        yield from with_mean(f"untrained {system}", model, sets).items()


def languages():
    for code, name in (("de", "DE"), ("it", "ITA")):
        pairs = two_way(
            read_pairs(Path(os.environ["TEXTENT_DATA"], f"rte3-{code}/RTE3-{name}-test-set-GS.xml"))
        )
        yield f"untrained multilingual model on rte3-{code}", accuracy(model_alone(model=MULTILINGUAL), pairs)
        for system in ("hybrid", "best"):
            yield f"untrained {system} on rte3-{code}", accuracy(named_model(system, code), pairs)


def trained():
    yield from on_rte("experiment=hybrid").items()
    for preset in ("experiment=hybrid", "experiment=hybrid_learned"):
        yield f"{preset} data=sick", run_once(preset, "data=sick")["test"]["accuracy"]


if __name__ == "__main__":
    measured = {}
    for part in (phenomena, rte, languages, trained):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for label, score in part():
                measured[label] = score
                print(f"{label:45} {score:.2%}", flush=True)
    check_expected(measured)
