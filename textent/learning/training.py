"""What a component is given to learn from."""

from dataclasses import dataclass

import numpy as np

from textent.arrays import Integers

FOLDS = 5


@dataclass(frozen=True)
class Training:
    gold: Integers
    """A label for each measured pair, as its position in `labels_for(ways)`."""
    rows: Integers
    """The pairs to learn from. The labels of all others are held out, and must not be read."""
    ways: int
    objective: str
    alone: bool = False
    """Whether the engine being fitted is the only one in its cascade."""


def assign_folds(gold: Integers, seed: int) -> Integers:
    """Deal the pairs into FOLDS folds, each with its share of every label."""
    shuffled = np.random.default_rng(seed).permutation(len(gold))
    folds = np.empty(len(gold), np.int8)
    folds[shuffled[np.argsort(gold[shuffled], kind="stable")]] = np.arange(len(gold)) % FOLDS
    return folds
