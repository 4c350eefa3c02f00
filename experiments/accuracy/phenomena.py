"""Accuracy of a model on each set in $TEXTENT_DATA/phenomena. These sets are development data.

python -m experiments.accuracy.phenomena [--model rules] [--by-category] [SET ...]

A set with two labels is scored two-way, and any other three-way.
"""

import argparse
import os
from collections import defaultdict
from pathlib import Path

from textent.builtin import named_model
from textent.corpora.reading import read_pairs
from textent.labels import Label
from textent.model import Model


def outcomes(model: Model, path: Path) -> tuple[int, dict[str, list[bool]]]:
    """The number of ways, and whether each pair was labelled rightly, by category."""
    pairs = [pair for pair in read_pairs(path) if pair.gold is not None]
    golds = {pair.gold for pair in pairs}
    ways = 2 if model.ways == 2 or len(golds) == 2 or Label.NOT_ENTAILMENT in golds else 3
    by_category = defaultdict(list)
    for pair, label in zip(pairs, model.predict(pairs), strict=True):
        right = pair.gold is not None and label.for_ways(ways) is pair.gold.for_ways(ways)
        by_category[pair.extra.get("category", "")].append(right)
    return ways, by_category


def row(name: str, right: list[bool], ways: int) -> str:
    return f"{name:<44} {len(right):>6} {ways:>5} {100 * sum(right) / len(right):>9.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", help="names of sets; by default all")
    parser.add_argument("--model", default="rules", help="a name, a saved model or a run's folder")
    parser.add_argument("--by-category", action="store_true", help="also score each category of a set")
    arguments = parser.parse_args()
    found = sorted(Path(os.environ.get("TEXTENT_DATA", ""), "phenomena").glob("*.jsonl"))
    paths = {path.stem: path for path in found}
    if not paths:
        parser.error("TEXTENT_DATA must name a folder that has phenomena/*.jsonl in it")
    if unknown := set(arguments.sets) - set(paths):
        parser.error(f"no set {', '.join(sorted(unknown))}; choose from {', '.join(paths)}")
    model = named_model(arguments.model)
    print(f"{'set':<44} {'pairs':>6} {'ways':>5} {'accuracy':>9}")
    for name in arguments.sets or paths:
        ways, by_category = outcomes(model, paths[name])
        print(row(name, [right for some in by_category.values() for right in some], ways))
        for category in sorted(filter(None, by_category)) if arguments.by_category else ():
            print(row(f"  {category}", by_category[category], ways))


if __name__ == "__main__":
    main()
