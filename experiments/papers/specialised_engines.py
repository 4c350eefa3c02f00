"""Experiments 1 and 2 of the paper on specialised engines, with its literal combiners, on the bundled sets.

python -m experiments.papers.specialised_engines [--update]

Fails if any figure differs from specialised_engines.json, a higher one too. --update rewrites that file.
"""

import argparse
import json
import sys
from pathlib import Path

from rich.console import Console

from textent.app.composition import compose_model
from textent.corpora.monothematic import bundled_pairs
from textent.evaluation.disjointness import PairSet, check_set
from textent.evaluation.scores import score_labels
from textent.reports.tables import Table
from textent.reports.terminal import plain, print_table

EXPECTED = Path(__file__).with_suffix(".json")
VOTE = ["combiner=vote", "combiner.literal=true"]
SYSTEMS = {
    "neg, accuracy on its set": ("neg", VOTE, "0.90"),
    "lex, accuracy on its set": ("lex", VOTE, "0.50"),
    "vote, neutral < positive < negative": ("lex+neg", [*VOTE, "combiner.precedence=positive"], "0.66"),
    "vote, positive < neutral < negative": ("lex+neg", [*VOTE, "combiner.precedence=neutral"], "lower"),
    "sum of distances": ("lex+neg", ["combiner=sum", "combiner.literal=true"], "0.64"),
}
"""The engines, which also name the set; the combiner; and the paper's accuracy on its own 50 pairs."""

CAVEAT = (
    "The paper's sets are lost. Ours are model-written and model-labelled, alongside the engines: these "
    "scores show only that the machinery works. They do not measure accuracy."
)

Figure = tuple[str, int, int, str]
"""What was counted, the count, the number of pairs, and what the paper reports."""


def firing() -> list[Figure]:
    model = compose_model(["engine=neg+lex"])
    figures = []
    for name in ("neg", "lex"):
        pair_set = PairSet(name, bundled_pairs(name, "test"), (name,))
        checked = check_set(model.annotator, model.cascade.engines, pair_set)
        for check in checked.engines:
            reported = "1.00" if check.engine == name else "0.00"
            figures.append((f"{check.engine} fires on {name} pairs", check.fired, checked.pairs, reported))
    return figures


def accuracy(title: str, name: str, combiner: list[str], reported: str) -> Figure:
    """Three-way, so that a neutral verdict counts as wrong."""
    model, test = compose_model([f"engine={name}", *combiner]), bundled_pairs(name, "test")
    model.fit(bundled_pairs(name, "train"), ways=3)
    scores = score_labels([pair.gold for pair in test], model.predict(test), model.labels)
    return title, round(scores["accuracy"] * scores["pairs"]), scores["pairs"], reported


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    update, console = parser.parse_args().update, Console()
    scored = [accuracy(title, *system) for title, system in SYSTEMS.items()]
    experiments = {
        "Experiment 1: each engine alone, on the monothematic test sets": firing() + scored[:2],
        "Experiment 2: lex, then neg, on the merged test set": scored[2:],
    }
    found = {}
    for heading, figures in experiments.items():
        found |= {title: f"{count} of {pairs}" for title, count, pairs, _ in figures}
        rows = [
            (title, found[title], f"{count / pairs:.2f}", paper) for title, count, pairs, paper in figures
        ]
        print_table(console, Table(heading, ("", "pairs", "ours", "paper"), rows))
    console.print()
    console.print(plain(CAVEAT, "yellow"))
    if update:
        EXPECTED.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")
    expected = json.loads(EXPECTED.read_text(encoding="utf-8"))
    differing = [title for title in expected | found if expected.get(title) != found.get(title)]
    for title in differing:
        print(f"{title}: expected {expected.get(title)}, found {found.get(title)}", file=sys.stderr)
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
