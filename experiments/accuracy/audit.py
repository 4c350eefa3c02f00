"""What `textent audit` finds of faults planted in real data, and how its time grows.

python -m experiments.accuracy.audit [flips] [copies] [time]
"""

import csv
import random
import statistics
import sys
import tempfile
from pathlib import Path

from experiments.measuring import textent
from textent.corpora.reading import read_pairs
from textent.evaluation.audit.findings import audit
from textent.labels import THREE_WAY
from textent.neural.models import BASE, LARGE
from textent.neural.scorer import NeuralScorer
from textent.resources.data_folder import data_file

SEEDS = range(20)
PLANTED = 100


def read(name):
    return list(read_pairs(data_file(name, "See docs/data.md")))


def flips():
    """A tenth of SICK trial's labels each become one of the other two."""
    pairs = read("sick/SICK_trial.txt")
    for name, models in {"base and large": [BASE, LARGE], "base": [BASE], "none": []}.items():
        scorers, shares = list(map(NeuralScorer, models)), []
        for seed in SEEDS:
            rng = random.Random(seed)
            flipped = {pair.id for pair in rng.sample(pairs, len(pairs) // 10)}
            noisy = [
                pair._replace(gold=rng.choice([each for each in THREE_WAY if each is not pair.gold]))
                if pair.id in flipped
                else pair
                for pair in pairs
            ]
            likeliest = audit(noisy, None, scorers).train.likely_errors[:50]
            shares.append(100 * sum(error.id in flipped for error in likeliest) / 50)
        print(
            f"Planted among the 50 likeliest errors, neural {name}: mean {statistics.mean(shares):.1f}%, "
            f"from {min(shares):.0f} to {max(shares):.0f}; {sum(share >= 80 for share in shares)} of "
            f"{len(shares)} seeds reach 80%"
        )


def retyped(passage, rng):
    return rng.choice([str.upper, str.lower, "  {} !".format, lambda text: text.replace(" ", "  ")])(passage)


def with_typo(passage, rng):
    place = rng.choice(
        [place for place, letter in enumerate(passage) if letter.isalpha() and letter not in "qQ"]
    )
    return f"{passage[:place]}q{passage[place + 1 :]}"


def copies():
    rng = random.Random(0)
    for train_file, test_file in (
        ("sick/SICK_train.txt", "sick/SICK_trial.txt"),
        ("rte/RTE3_dev.xml", "rte/RTE2_dev.xml"),
    ):
        train, test = read(train_file), read(test_file)
        originals = iter(rng.sample(train, 4 * PLANTED))
        kinds = {"copy": (train, retyped), "leak": (test, retyped)}
        kinds |= {"near copy": (train, with_typo), "near leak": (test, with_typo)}
        planted = {kind: set() for kind in kinds}
        for kind, (target, alter) in kinds.items():
            for number, pair in zip(range(PLANTED), originals, strict=False):
                text, hypothesis = alter(pair.text, rng), alter(pair.hypothesis, rng)
                target.append(pair._replace(text=text, hypothesis=hypothesis, id=f"{kind} {number}"))
                planted[kind].add(target[-1].id)
        found = audit(train, test, [])
        named = {
            "copy": found.train.copies,
            "leak": [each.test for each in found.overlap.leaks],
            "near copy": [each.ids for each in found.train.near_copies],
            "near leak": [each.test for each in found.overlap.near_leaks],
        }
        counts = [f"{kind} {len(ids & set().union(*named[kind]))}" for kind, ids in planted.items()]
        print(f"Found of {PLANTED} planted in {train_file}: {', '.join(counts)}")


def time():
    """Each pair joins two of SICK's, so that most are new and many share words."""
    rng, pairs = random.Random(0), read("sick/SICK_train.txt")
    with tempfile.TemporaryDirectory() as folder:
        for size in (20_000, 60_000, 200_000):
            path = Path(folder, "pairs.csv")
            with path.open("w", newline="") as file:
                rows = csv.writer(file)
                rows.writerow(["text", "hypothesis", "label"])
                for one, other in (rng.sample(pairs, 2) for _ in range(size)):
                    rows.writerow(
                        [f"{one.text}. {other.text}", f"{one.hypothesis}. {other.hypothesis}", one.gold]
                    )
            print(f"{size:7,} pairs {textent('audit', path, '--neural', 'none', '--json')}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (flips, copies, time)}
    for name in sys.argv[1:] or parts:
        parts[name]()
