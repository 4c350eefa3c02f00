"""How much accuracy excerpts keep when each text of RTE3's dev set is buried among 60 others.

python -m experiments.accuracy.long_texts [PAIRS]
"""

import random
import sys

import numpy as np

from textent.annotation.light import LightAnnotator
from textent.cascade import Cascade
from textent.corpora.datasets import load_dataset
from textent.engines.neural.engine import NeuralEngine
from textent.labels import Label
from textent.model import Model

OTHER_TEXTS = 60


def buried(pair, others, chance):
    texts = [other.text for other in chance.sample(others, OTHER_TEXTS)]
    texts.insert(chance.randrange(OTHER_TEXTS), pair.text)
    return pair._replace(text=" ".join(texts))


def report(title, pairs, own_texts, **settings):
    model = Model(annotator=LightAnnotator(), cascade=Cascade(engines=[NeuralEngine(**settings)]))
    right, found = [], []
    for prediction, own in zip(model.explain(pairs), own_texts, strict=True):
        right.append(prediction.label.for_ways(2) is prediction.pair.gold)
        if prediction.pair.gold is Label.ENTAILMENT:
            shown = " ".join(prediction.text_sentences[index] for index in prediction.results[0].evidence)
            found.append(any(own[start : start + 30] in shown for start in range(0, len(own) - 29, 5)))
    print(
        f"{title:20} accuracy {np.mean(right):.1%}, evidence from the true text {np.mean(found):.1%}",
        flush=True,
    )


if __name__ == "__main__":
    seeded = random.Random(0)
    short = seeded.sample(load_dataset("rte3").train, int(sys.argv[1]) if sys.argv[1:] else 150)
    strangers = load_dataset("rte1").train
    long, texts = [buried(pair, strangers, seeded) for pair in short], [pair.text for pair in short]
    report("the text alone", short, texts)
    for excerpts in (1, 3):
        report(f"buried, excerpts={excerpts}", long, texts, excerpts=excerpts)
