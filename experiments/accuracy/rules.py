"""How often the rules are right when they give a verdict, and what does not move them. All on development data.

python -m experiments.accuracy.rules [precision] [accuracy] [invariance] [amounts]
"""

import argparse
import os
import random
import time
from functools import cache
from pathlib import Path

from textent.builtin import named_model
from textent.corpora.reading import read_pairs
from textent.labels import Label
from textent.pairs import Pair

BROAD = ("diagnostics", "fracas", "negation", "quantity", "RTE1_dev", "RTE2_dev", "RTE3_dev", "RTE5_dev")
TARGETED = ("hypernymy", "monotonicity", "syntax")
UNRELATED = (
    "The weather in the valley was mild for most of that week.",
    "Otters sleep in the water.",
    "A new timetable comes into force next spring.",
)
PAIRS_A_SET = 100


@cache
def labelled(name):
    file = f"rte/{name}.xml" if name.startswith("RTE") else f"phenomena/{name}.jsonl"
    return [pair for pair in read_pairs(Path(os.environ["TEXTENT_DATA"], file)) if pair.gold]


def share(flags):
    return f"{100 * sum(flags) / len(flags):.1f} ({sum(flags)}/{len(flags)})"


def precision(model):
    """On a two-way set, a contradiction is right wherever the pair is no entailment."""
    pairs = [pair for name in BROAD for pair in labelled(name)]
    verdicts = list(zip(model.predict(pairs), (pair.gold for pair in pairs), strict=True))
    for kind in (Label.ENTAILMENT, Label.CONTRADICTION):
        right = [gold in (kind, kind.for_ways(2)) for label, gold in verdicts if label is kind]
        print(f"precision of {kind}: {share(right)}")
    print(f"pairs with a verdict: {share([label is not Label.UNKNOWN for label, _ in verdicts])}")


def accuracy(model):
    for name in TARGETED:
        pairs = labelled(name)
        labels = zip(model.predict(pairs), pairs, strict=True)
        right = [label.for_ways(2) is pair.gold.for_ways(2) for label, pair in labels]
        print(f"two-way accuracy on {name}: {share(right)}")


def invariance(model):
    chance = random.Random(0)
    pairs = [pair for name in (*BROAD, *TARGETED) for pair in chance.sample(labelled(name), PAIRS_A_SET)]

    def closed(text):
        return text if text.rstrip("\"'”’) ").endswith((".", "!", "?")) else text + "."

    def emphasised(text, opening, closing):
        words = text.split()
        plain = [position for position, word in enumerate(words) if word.isalpha()]
        for position in chance.sample(plain, min(2, len(plain))):
            words[position] = opening + words[position] + closing
        return " ".join(words)

    changes = {
        "an unrelated sentence before the text": lambda text: f"{chance.choice(UNRELATED)} {text}",
        "an unrelated sentence after the text": lambda text: f"{text} {chance.choice(UNRELATED)}",
        "Markdown": lambda text: emphasised(text, "**", "**"),
        "HTML": lambda text: f"<p>{emphasised(text, '<b>', '</b>')}</p>",
    }
    pairs = [Pair(closed(pair.text), pair.hypothesis) for pair in pairs]
    before = model.predict(pairs)
    for name, change in changes.items():
        after = model.predict([Pair(change(pair.text), pair.hypothesis) for pair in pairs])
        print(f"verdicts changed by {name}: {share([a != b for a, b in zip(before, after, strict=True)])}")


def amounts(model):
    """The engines' time alone, the least of five runs on cached parses."""

    def seconds(count):
        listed = ", ".join(f"{amount} euros" for amount in random.Random(0).sample(range(100, 9999), count))
        annotated = model.annotator.annotate([Pair(f"The rooms cost {listed}.", "The rooms cost 55 euros.")])
        started = time.process_time()
        model.cascade.decide(model.cascade.judge(model.cascade.measure(annotated)))
        return time.process_time() - started

    few, many = (min(seconds(count) for _ in range(5)) for count in (150, 1500))
    print(f"1,500 listed amounts against 150: {many / few:.1f} times ({many:.3f} and {few:.3f} CPU-s)")


def main():
    rows = {row.__name__: row for row in (precision, accuracy, invariance, amounts)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", nargs="*", help="by default all")
    chosen = parser.parse_args().rows or list(rows)
    if unknown := set(chosen) - set(rows):
        parser.error(f"no row {', '.join(sorted(unknown))}; choose from {', '.join(rows)}")
    if "TEXTENT_DATA" not in os.environ:
        parser.error("TEXTENT_DATA must name the folder that holds phenomena/ and rte/")
    model = named_model("rules")
    for name in chosen:
        rows[name](model)


if __name__ == "__main__":
    main()
