"""Fit the weights of `combiner=hybrid` on development data, and score each set with that set left out.

python -m experiments.weights.hybrid [english] [multilingual] [--write]

other_parties.tsv is model-written and model-labelled. The public sets take both sentences to describe one
scene, and so hold few pairs in which a second name leaves the first one true.

Without --write it fails if the weights differ from the shipped ones. The first run reads about 20,000 pairs
with the neural models, which takes a quarter of an hour on two cores.
"""

import os
import random
import sys
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from textent.builtin import hybrid_model, multilingual_model
from textent.combiners.hybrid import WEIGHTS_FILE, Hybrid, in_doubt
from textent.combiners.hybrid_signals import evidence_of
from textent.combiners.logic import proofs
from textent.corpora.options import ReadOptions
from textent.corpora.reading import read_pairs
from textent.labels import THREE_WAY, Label
from textent.learning.opinions import Opinions, OpinionWeights, fit_weights, weigh
from textent.neural.models import BASE, LARGE, MULTILINGUAL
from textent.neural.scorer import NeuralScorer
from textent.pairs import Pair

REAL = ("diagnostics", "fracas", "negation", "quantity")
TEMPLATED = {"hypernymy": (1, 12), "monotonicity": (1, 8), "syntax": (3, 12), "lexical": (3, 8)}
"""Every nth pair is taken, and the large model reads every mth of those."""
PAIRS_A_SET = {"rte": 1500, "unrelated": 300, "other parties": 48}
"""How many pairs each set counts for in the fit, whatever its size."""
USUAL_PAIRS_A_SET = 500
PENALTY = 0.1
UNUSED = {BASE: ("always", "near the text"), MULTILINGUAL: ("always",)}
"""Signals that did not carry over to the sets left out. Training on a user's pairs weighs them too."""


class Sample(NamedTuple):
    evidence: Opinions
    opinions: np.ndarray
    allowed: np.ndarray
    words: np.ndarray
    sets: np.ndarray


def read(*files, **options):
    folder = Path(os.environ["TEXTENT_DATA"])
    return [pair for file in files for pair in read_pairs(folder / file, ReadOptions(**options)) if pair.gold]


def two_way(pairs):
    return [pair._replace(gold=pair.gold.for_ways(2)) for pair in pairs]


def english_sets():
    sets = {name: read(f"phenomena/{name}.jsonl") for name in REAL}
    sets["rte"] = two_way(read(*(f"rte/RTE{number}_dev.xml" for number in (1, 2, 3, 5))))
    sets["mnli"] = read("formats/mnli_dev.csv")[:1000]
    sets["snli"] = read("formats/hf_snli_test.csv", labels=("entailment", "unknown", "contradiction"))[:1000]
    sets["sick"] = read("sick/SICK_trial.txt")
    sets["other parties"] = list(read_pairs(Path(__file__).with_name("other_parties.tsv")))
    texts, hypotheses = sets["mnli"] + sets["snli"] + sets["rte"][:600], sets["mnli"] + sets["rte"][:1000]
    choose = random.Random(0).choice
    sets["unrelated"] = [
        Pair(choose(texts).text, choose(hypotheses).hypothesis, gold=Label.UNKNOWN) for _ in range(200)
    ]
    return sets | {name: read(f"phenomena/{name}.jsonl")[::step] for name, (step, _) in TEMPLATED.items()}


def sample_of(name, pairs, model, readers):
    """The large model's opinion is NaN for the pairs that it does not read."""
    *judgements, neural = model.cascade.judge(model.cascade.measure(model.annotator.annotate(pairs)))
    annotated = neural.measurement.received
    texts, hypotheses = ([side.strip() for side in sides] for sides in annotated.wording[:2])
    opinions = np.full((len(pairs), len(readers), 3), np.nan)
    for column, reader in enumerate(readers):
        step = TEMPLATED[name][1] if reader == LARGE and name in TEMPLATED else 1
        opinions[::step, column] = NeuralScorer(reader).probabilities(
            list(zip(texts, hypotheses, strict=True))[::step]
        )
    ways = 2 if any(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) else 3
    allowed = [[label.for_ways(ways) is pair.gold.for_ways(ways) for label in THREE_WAY] for pair in pairs]
    evidence = evidence_of(judgements, proofs(judgements))
    signals = {name: values for name, values in evidence.signals.items() if name not in UNUSED[readers[0]]}
    words = np.array([len(text.split()) for text in texts])
    sample = Sample(
        evidence._replace(signals=signals), opinions, np.array(allowed), words, np.full(len(pairs), name)
    )
    return part_of(sample, ~(annotated.equal | annotated.blank))


def part_of(sample, rows):
    return Sample(sample.evidence.of(rows), *(values[rows] for values in sample[1:]))


def joined(samples):
    evidence, *columns = zip(*samples, strict=True)
    signals = {
        name: np.concatenate([each.signals[name] for each in evidence]) for name in evidence[0].signals
    }
    sureness = np.concatenate([each.sureness for each in evidence])
    return Sample(Opinions(signals, sureness), *map(np.concatenate, columns))


def read_by(sample, reader):
    return part_of(sample, ~np.isnan(sample.opinions[:, reader, 0]))


def fitted(sample, reader):
    sample = read_by(sample, reader)
    # Some sets take both sentences to describe one scene, and so call unrelated ones a contradiction.
    sample = part_of(
        sample, (sample.evidence.signals["unrelated"] == 0) | sample.allowed[:, [0, 2]].any(axis=1)
    )
    names, sets, sizes = np.unique(sample.sets, return_inverse=True, return_counts=True)
    importance = np.array([PAIRS_A_SET.get(name, USUAL_PAIRS_A_SET) for name in names]) / sizes
    return fit_weights(sample.evidence, sample.opinions[:, reader], sample.allowed, importance[sets], PENALTY)


def accuracy(probabilities, allowed):
    return allowed[np.arange(len(allowed)), probabilities.argmax(axis=1)].mean()


def calibration_error(probabilities, allowed):
    """Of P(entailment), in ten bins of equal width."""
    bins = np.minimum(probabilities[:, 0] * 10, 9).astype(int)
    return np.abs(np.bincount(bins, probabilities[:, 0] - allowed[:, 0])).sum() / len(bins)


def left_out(sample, name):
    """Each system's probabilities on one set, with weights fitted on the others, and the labels allowed."""
    others, own = part_of(sample, sample.sets != name), part_of(sample, sample.sets == name)
    weights = fitted(others, 0)
    systems = {
        "model": (own.opinions[:, 0], own.allowed),
        "hybrid": (weigh(own.evidence, own.opinions[:, 0], weights), own.allowed),
    }
    note = ""
    if sample.opinions.shape[1] > 1:
        own = read_by(own, 1)
        probabilities = weigh(own.evidence, own.opinions[:, 0], weights)
        asked = in_doubt(probabilities, own.evidence, own.words, Hybrid().doubt)
        probabilities[asked] = weigh(own.evidence.of(asked), own.opinions[asked, 1], fitted(others, 1))
        systems |= {"large": (own.opinions[:, 1], own.allowed), "best": (probabilities, own.allowed)}
        note = f"the large model reads {asked.mean():.0%}"
    scores = (f"{system} {accuracy(*scored):6.1%}" for system, scored in systems.items())
    print(f"{name:13}", *scores, note, sep="  ", flush=True)
    return systems


def report(sample):
    results = {name: left_out(sample, name) for name in dict.fromkeys(sample.sets.tolist())}
    for system in results[REAL[0]]:
        real = [results[name][system] for name in REAL]
        pooled = calibration_error(*map(np.concatenate, zip(*real, strict=True)))
        print(
            f"{system:7} on {', '.join(REAL)}: mean accuracy {np.mean([accuracy(*each) for each in real]):.1%}, "
            f"calibration error {pooled:.1%} pooled, {np.mean([calibration_error(*each) for each in real]):.1%} by set"
        )


def english():
    model = hybrid_model()
    sample = joined([sample_of(name, pairs, model, [BASE, LARGE]) for name, pairs in english_sets().items()])
    report(sample)
    return {BASE: fitted(sample, 0), LARGE: fitted(sample, 1)}


def multilingual():
    """Short pairs and three-way labels are at hand only in English."""
    sets = {(name, "en"): pairs for name, pairs in english_sets().items() if name in (*REAL, "unrelated")}
    sets["rte3-de", "de"] = read("rte3-de/RTE3-DE-dev-set.xml")
    sets["rte3-it", "it"] = read("rte3-it/RTE3-ITA-dev-set.xml")
    samples = [
        sample_of(name, pairs, multilingual_model(code), [MULTILINGUAL])
        for (name, code), pairs in sets.items()
    ]
    report(joined(samples))
    return {MULTILINGUAL: fitted(joined(samples), 0)}


def numbers(weights):
    return np.concatenate(
        [np.ravel(list(weights.signals.values())), [weights.trust, weights.trust_when_sure]]
    )


if __name__ == "__main__":
    shipped = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, OpinionWeights])
    parts = [part for part in (english, multilingual) if part.__name__ in sys.argv] or [english, multilingual]
    found = {models: weights for part in parts for models, weights in part().items()}
    if "--write" in sys.argv:
        WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(shipped | found)) + b"\n")
    elif not all(np.allclose(numbers(found[models]), numbers(shipped[models]), atol=0.1) for models in found):
        sys.exit("The weights differ from the shipped ones. Run this with --write to replace them.")
