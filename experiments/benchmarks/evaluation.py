"""Time the commands that evaluate data, rules and systems: audit, compare, rerun, rules, check and ablate."""

import csv
import random
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from experiments.benchmarks.timing import UNTRACKED, mnli, show, warm
from experiments.measuring import textent
from textent.labels import THREE_WAY

LIGHT = ("annotator=light", UNTRACKED)


def write_table(name, header, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return name


def write_pairs(name, start, count):
    """Write MNLI's pairs. Once all are used, two texts and two hypotheses are joined to make each new pair."""
    pairs, chance = mnli(20_000), random.Random(start)

    def row(number, pair):
        other = chance.choice(pairs)[:2] if number >= len(pairs) else ("", "")
        return number, f"{pair.text} {other[0]}".strip(), f"{pair.hypothesis} {other[1]}".strip(), pair.gold

    numbered = islice(enumerate(cycle(pairs)), start, start + count)
    return write_table(name, ("id", "text", "hypothesis", "label"), (row(*each) for each in numbered))


def write_predictions(name, count):
    """Write random verdicts in a random order."""
    chance = random.Random(name)
    rows = ((number, chance.choice(THREE_WAY)) for number in chance.sample(range(count), count))
    return write_table(name, ("id", "prediction"), rows)


def write_rules(name, count):
    """Write rules between the words that most often differ between a text and its hypothesis."""
    swaps = Counter()
    for pair in mnli(20_000):
        text, hypothesis = ({word for word in side.lower().split() if word.isalpha()} for side in pair[:2])
        if len(text - hypothesis) * len(hypothesis - text) <= 4:
            swaps.update((old, new) for old in sorted(text - hypothesis) for new in sorted(hypothesis - text))
    return write_table(name, ("text", "hypothesis"), (swap for swap, _ in swaps.most_common(count)))


def audit():
    for count in (100, 10_000, 100_000):
        files = write_pairs("train.csv", 0, count), write_pairs("test.csv", count, count // 10)
        label = f"audit --neural none, {count:,} + {count // 10:,} pairs"
        warm(label, "audit", *files, "--neural", "none", rounds=1 if count > 100 else 3)


def compare():
    for systems, count, metric in (
        (2, 100, "accuracy"),
        (30, 10_000, "accuracy"),
        (30, 10_000, "macro_f1"),
        (2, 200_000, "accuracy"),
    ):
        files = [write_predictions(f"system{number}.csv", count) for number in range(systems)]
        options = ("--gold", write_pairs("gold.csv", 0, count), "--metric", metric)
        warm(
            f"compare, {systems} files of {count:,} verdicts, {metric}", "compare", *files, *options, rounds=1
        )
    data = f"data.train={write_pairs('train.csv', 0, 100)}", f"data.test={write_pairs('test.csv', 100, 2000)}"
    textent(
        "run", "-m", *LIGHT, *data, "algorithm=overlap,cosine,lcs", "seed=range(4)", "hydra.sweep.dir=sweep"
    )
    warm("compare, a multirun of 12 runs of 2,000 pairs", "compare", "sweep")


def rerun():
    for count in (100, 9000):
        train, test = write_pairs("train.csv", 0, count), write_pairs("test.csv", count, count)
        arguments = (*LIGHT, f"data.train={train}", f"data.test={test}", f"hydra.run.dir=run{count}")
        warm(f"run and report, {count:,} + {count:,} pairs, light", "run", *arguments, rounds=2)
        show("  its rerun", textent("rerun", f"run{count}"))


def engine_checks():
    """The first round of each parses the pairs."""
    warm("check, the bundled sets", "check")
    pairs = write_pairs("pairs.csv", 0, 2000)
    warm("check, 2,000 pairs", "check", pairs, rounds=2)
    for count in (10, 1000):
        arguments = (write_rules("rules.csv", count), pairs, "--model", "rules")
        warm(f"rules, {count:,} rules on 2,000 pairs", "rules", *arguments, rounds=2)
    warm("ablate, demo", "ablate", rounds=2)
    warm("ablate, 2,000 pairs, cross-validated", "ablate", f"data.train={pairs}", rounds=1)
