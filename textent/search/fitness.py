"""Nested cross-validation of a configuration, from sixteen trainings.

A split leaves out no fold, one, or two. With each split's confusion counts on each fold, a
configuration has a score on all the training pairs, and five more that each ignore one fold wholly.
A winner chosen by one of those five can be tested fairly on the fold that it ignores.
"""

from itertools import combinations

import numpy as np

from textent.learning.groups import UNGROUPED
from textent.learning.objectives import objective_of
from textent.learning.thresholds import best_bands
from textent.learning.training import FOLDS
from textent.runtime.arrays import Floats, Integers, kernel

SPLITS = np.array(
    [
        [fold not in out for fold in range(FOLDS)]
        for size in range(3)
        for out in combinations(range(FOLDS), size)
    ]
)
"""Which folds each split trains on."""
VIEWS = FOLDS + 1
"""View `k` ignores fold `k`, and the last view ignores none."""
ALL_FOLDS = FOLDS
CROSS_VALIDATED, TRAINING = 0, 1
FREE = -1
_LABELS = 3
_CELL_BITS, _DISTANCE_BITS = 8, 32


def _split_without(*folds: int) -> int:
    return int(np.flatnonzero((np.isin(np.arange(FOLDS), folds) != SPLITS).all(axis=1))[0])


_SPLIT_FOR = np.array(
    [
        [[_split_without(view, fold) for fold in range(FOLDS)] for view in range(VIEWS)],
        [[_split_without(view)] * FOLDS for view in range(VIEWS)],
    ]
)


def empty_confusions() -> Integers:
    """Counts by split, fold, gold label and predicted label."""
    return np.zeros((len(SPLITS), FOLDS, _LABELS, _LABELS), np.int64)


@kernel
def scores_of(confusions: Integers, objective: int) -> Floats:
    """The objective, CROSS_VALIDATED and on the TRAINING pairs themselves, in each view."""
    scores = np.empty((2, VIEWS))
    pooled = np.empty((_LABELS, _LABELS), np.int64)
    for kind in range(2):
        for view in range(VIEWS):
            pooled[:] = 0
            for fold in range(FOLDS):
                if fold != view:
                    for gold in range(_LABELS):
                        for label in range(_LABELS):
                            pooled[gold, label] += confusions[_SPLIT_FOR[kind, view, fold], fold, gold, label]
            scores[kind, view] = objective_of(pooled, objective)
    return scores


def score_distances(
    distances: Floats,
    gold: Integers,
    folds: Integers,
    groups: Integers,
    settled: Integers,
    ways: int,
    objective: int,
) -> Floats:
    """`scores_of` each scheme, for the general engine alone. `settled` holds FREE, or a pair's fixed label."""
    free = settled == FREE
    fixed = empty_confusions()
    np.add.at(fixed[0], (folds[~free], gold[~free], settled[~free]), 1)
    fixed[1:] = fixed[0]
    # Floats that are not negative sort as their bits do, so one quick integer sort orders everything.
    bits = np.abs(distances[free].T, order="C", dtype=np.float32).view(np.uint32).astype(np.int64)
    keys = bits << _CELL_BITS | folds[free] * _LABELS + gold[free]
    segments = groups[free].astype(np.int64) - UNGROUPED
    sizes = np.bincount(segments, minlength=1)
    by_group = np.sort(keys | segments << _CELL_BITS + _DISTANCE_BITS)
    together = np.sort(keys) if sizes[0] and len(sizes) > 1 else by_group
    return _score_sorted(by_group, together, sizes, fixed, ways, objective)


@kernel
def _score_sorted(
    by_group: Integers, together: Integers, sizes: Integers, fixed: Integers, ways: int, objective: int
) -> Floats:
    schemes, pairs = by_group.shape
    scores = np.empty((schemes, 2, VIEWS))
    before = np.zeros((pairs + 1, FOLDS * _LABELS + 1), np.int32)
    chosen_distances, chosen_gold = np.empty(pairs + 1), np.empty(pairs + 1, np.int8)
    for scheme in range(schemes):
        confusions = fixed.copy()
        end = 0
        for segment in range(len(sizes)):
            start, end = end, end + sizes[segment]
            if start == end:
                continue
            keys = by_group[scheme, start:end]
            distances, folds, gold = _unpacked(keys)
            for row in range(len(keys)):
                for cell in range(FOLDS * _LABELS + 1):
                    before[row + 1, cell] = before[row, cell] + (cell == keys[row] & 0xFF)
            # Pairs in no group take the threshold of all pairs.
            learn_from = (
                _unpacked(together[scheme]) if segment == 0 and len(sizes) > 1 else (distances, folds, gold)
            )
            for split in range(len(SPLITS)):
                count = _choose(learn_from, SPLITS[split], chosen_distances, chosen_gold)
                bands = best_bands(chosen_distances[:count], chosen_gold[:count], ways, objective)
                near, far = (
                    np.searchsorted(distances, bands.near, "right"),
                    np.searchsorted(distances, bands.far, "right"),
                )
                for fold in range(FOLDS):
                    for label in range(ways):
                        cell = fold * _LABELS + label
                        confusions[split, fold, label, bands.first] += before[near, cell]
                        confusions[split, fold, label, bands.second] += before[far, cell] - before[near, cell]
                        confusions[split, fold, label, bands.third] += (
                            before[len(keys), cell] - before[far, cell]
                        )
        scores[scheme] = scores_of(confusions, objective)
    return scores


@kernel
def _unpacked(keys: Integers) -> tuple[Floats, Integers, Integers]:
    bits, folds, gold = (
        np.empty(len(keys), np.uint32),
        np.empty(len(keys), np.uint8),
        np.empty(len(keys), np.int8),
    )
    for row in range(len(keys)):
        cell = np.uint8(keys[row] & 0xFF)
        bits[row], folds[row], gold[row] = keys[row] >> _CELL_BITS, cell // _LABELS, cell % _LABELS
    return bits.view(np.float32).astype(np.float64), folds, gold


@kernel
def _choose(
    rows: tuple[Floats, Integers, Integers], trains_on: np.ndarray, distances: Floats, gold: Integers
) -> int:
    count = np.uint64(0)
    for row in range(len(rows[0])):
        distances[count], gold[count] = rows[0][row], rows[2][row]
        count += np.uint64(trains_on[rows[1][row]])
    return int(count)
