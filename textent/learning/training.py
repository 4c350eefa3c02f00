"""What a component is given to learn from, and the folds of cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

import numpy as np

from textent.corpora.normalising import normalised
from textent.pairs import Pair
from textent.runtime.arrays import Integers

FOLDS = 5
INNER_FOLDS = 3


@dataclass(frozen=True)
class Training:
    gold: Integers
    """A label for each measured pair, as its position in `labels_for(ways)`."""
    rows: Integers
    """The pairs to learn from. The labels of all others are held out, and must not be read."""
    ways: int
    objective: str
    pairs: Sequence[Pair]
    """All the measured pairs, as they were before any engine rewrote them."""
    alone: bool = False
    """Whether the engine being fitted is the only one in its cascade."""

    def inner_folds(self) -> Integers:
        """A fold for each of `rows`, for a component that cross-validates a setting of its own."""
        families = pair_families([self.pairs[row] for row in self.rows.tolist()])
        return deal(families, self.gold[self.rows], INNER_FOLDS)


def assign_folds(pairs: Sequence[Pair], gold: Integers, seed: int) -> Integers:
    """A fold for each pair. With fewer families than FOLDS, the last folds stay empty."""
    families = pair_families(pairs)
    shuffled_ranks = np.argsort(np.random.default_rng(seed).permutation(families.max(initial=-1) + 1))
    return deal(shuffled_ranks[families], gold, FOLDS)


def pair_families(pairs: Sequence[Pair]) -> Integers:
    """A number for each pair, shared by the pairs that must stay in one fold: those with the same text.

    Where all pairs have one text, no text can be held out, and only the copies of a pair stay together.
    Where all are copies of one pair, only the labels' shares can be learned, and each stands alone.
    """
    if (by_text := text_numbers([pair.text for pair in pairs])).any():
        return by_text
    by_hypothesis = text_numbers([pair.hypothesis for pair in pairs])
    return by_hypothesis if by_hypothesis.any() else np.arange(len(pairs))


def text_numbers(texts: Sequence[str]) -> Integers:
    """The texts numbered in order of appearance. Those that differ only in case or spacing count as one."""
    keys: dict[str, int] = {}
    numbers = {text: keys.setdefault(normalised(text), len(keys)) for text in dict.fromkeys(texts)}
    return np.array([numbers[text] for text in texts], np.int64)


def deal(families: Integers, gold: Integers, fold_count: int) -> Integers:
    """A fold for each pair. Whole families go, the largest first, to the fold that most lacks their labels."""
    counts = np.zeros((families.max(initial=-1) + 1, gold.max(initial=0) + 1), np.int64)
    np.add.at(counts, (families, gold), 1)
    order = np.lexsort((counts.argmax(axis=1), -counts.sum(axis=1)))
    label_weights = 1 / np.maximum(counts.sum(axis=0), 1) ** 2
    dealt = [[0] * counts.shape[1] for _ in range(fold_count)]
    folds = np.empty(len(counts), np.int8)
    for family, labels, weights in zip(
        order.tolist(), counts[order].tolist(), (counts[order] * label_weights).tolist(), strict=True
    ):
        _, _, fold = min((sum(map(mul, weights, held)), sum(held), at) for at, held in enumerate(dealt))
        dealt[fold] = [held + added for held, added in zip(dealt[fold], labels, strict=True)]
        folds[family] = fold
    return folds[families]
