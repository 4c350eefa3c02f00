"""Nested cross-validation of a configuration, from sixteen trainings.

A split leaves out no fold, one, or two. With each split's confusion counts on each fold, a
configuration has a score on all the training pairs, and five more that each ignore one fold wholly.
A winner chosen by one of those five can be tested fairly on the fold that it ignores.
"""

from itertools import combinations

import numpy as np

from textent.learning.groups import UNGROUPED
from textent.learning.objectives import objective_of
from textent.learning.thresholds import SortedPairs, fit_splits
from textent.learning.training import FOLDS
from textent.runtime.arrays import Booleans, Floats, Integers, kernel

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
_GOLD_BITS, _TAG_MASK = 2, 0xFF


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
    """For each column of distances, the scores of `scores_of` when trained thresholds alone decide.

    `settled` holds FREE, or a pair's fixed label. Pairs in no group use the threshold of all pairs.
    """
    free, distances = settled == FREE, np.abs(distances, dtype=np.float32, order="C")
    confusions = np.zeros((distances.shape[1], *empty_confusions().shape), np.int64)
    if not free.all():
        fixed = empty_confusions()[0]
        np.add.at(fixed, (folds[~free], gold[~free], settled[~free]), 1)
        confusions += fixed
    for group in np.unique(groups[free]):
        rows = free & (groups == group)
        training = _sorted_pairs(distances, gold, folds, free if group == UNGROUPED else rows)
        bands = fit_splits(training, SPLITS, ways, objective)
        within = np.zeros((FOLDS, _LABELS, ways - 1, len(SPLITS), len(bands)), np.int32)
        cuts = _rounded_down(bands.T[: ways - 1])
        _count_within(distances, np.flatnonzero(rows), gold, folds, cuts, within)
        totals = np.bincount(folds[rows] * _LABELS + gold[rows], minlength=FOLDS * _LABELS)
        _add_labels(within, totals.reshape(FOLDS, _LABELS), bands, confusions)
    return scores_of_each(confusions, objective)


def _sorted_pairs(distances: Floats, gold: Integers, folds: Integers, rows: Booleans) -> SortedPairs:
    # Floats that are not negative sort as their bits do. A float32 leaves the last bits of a float64 free to carry
    # the pair's fold and label, so one quick sort of integers orders all three.
    keys = distances[rows].T.astype(np.float64, order="C").view(np.int64)
    keys |= folds[rows].astype(np.int64) << _GOLD_BITS | gold[rows]
    keys.sort()
    tags = keys.astype(np.int8)
    keys &= ~_TAG_MASK
    return SortedPairs(keys.view(np.float64), tags & (1 << _GOLD_BITS) - 1, tags >> _GOLD_BITS)


def _rounded_down(cuts: Floats) -> Floats:
    """The cuts in float32, such that each float32 distance stays on its side of each."""
    nearest = cuts.astype(np.float32, order="C")
    return np.nextafter(nearest, np.float32(-1), out=nearest, where=nearest > cuts)


@kernel
def _count_within(
    distances: Floats, rows: Integers, gold: Integers, folds: Integers, cuts: Floats, within: Integers
) -> None:
    """Count the pairs within each cut, by fold, gold label, cut, split and scheme."""
    for row in rows:
        fold, label = folds[row], gold[row]
        for cut in range(len(cuts)):
            for split in range(len(SPLITS)):
                for scheme in range(distances.shape[1]):
                    within[fold, label, cut, split, scheme] += (
                        distances[row, scheme] <= cuts[cut, split, scheme]
                    )


@kernel
def _add_labels(within: Integers, totals: Integers, bands: Floats, confusions: Integers) -> None:
    """Add the pairs in each band to the confusions, under the band's label."""
    ways = within.shape[2] + 1
    for scheme in range(len(bands)):
        for split in range(len(SPLITS)):
            for fold in range(FOLDS):
                for gold in range(ways):
                    nearer = 0
                    for band in range(ways):
                        count = (
                            within[fold, gold, band, split, scheme] if band < ways - 1 else totals[fold, gold]
                        )
                        confusions[scheme, split, fold, gold, np.uint64(bands[scheme, split, 2 + band])] += (
                            count - nearer
                        )
                        nearer = count


@kernel
def scores_of_each(confusions: Integers, objective: int) -> Floats:
    scores = np.empty((len(confusions), 2, VIEWS))
    for scheme in range(len(confusions)):
        own = scores_of(confusions[scheme], objective)
        for kind in range(2):
            for view in range(VIEWS):
                scores[scheme, kind, view] = own[kind, view]
    return scores
