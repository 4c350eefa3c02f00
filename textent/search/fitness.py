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
    free = settled == FREE
    confusions = np.zeros((distances.shape[1], *empty_confusions().shape), np.int64)
    if not free.all():
        fixed = empty_confusions()[0]
        np.add.at(fixed, (folds[~free], gold[~free], settled[~free]), 1)
        confusions += fixed
    for group in np.unique(groups[free]):
        rows = free & (groups == group)
        pairs = training = _sorted_pairs(distances, gold, folds, rows)
        if group == UNGROUPED and (rows != free).any():
            training = _sorted_pairs(distances, gold, folds, free)
        _count_labels(*pairs, fit_splits(training, SPLITS, ways, objective), ways, confusions)
    return scores_of_each(confusions, objective)


def _sorted_pairs(distances: Floats, gold: Integers, folds: Integers, rows: Booleans) -> SortedPairs:
    # Floats that are not negative sort as their bits do. A float32 leaves the last bits of a float64 free to carry
    # the pair's fold and label, so one quick sort of integers orders all three.
    keys = np.abs(distances[rows].T, dtype=np.float32).astype(np.float64, order="C").view(np.int64)
    keys |= folds[rows].astype(np.int64) << _GOLD_BITS | gold[rows]
    keys.sort()
    tags = keys.astype(np.int8)
    keys &= ~_TAG_MASK
    return SortedPairs(keys.view(np.float64), tags & (1 << _GOLD_BITS) - 1, tags >> _GOLD_BITS)


@kernel
def _count_labels(
    distances: Floats, gold: Integers, folds: Integers, bands: Floats, ways: int, confusions: Integers
) -> None:
    """Add the labels that each split's bands give the sorted pairs to each scheme's confusions."""
    schemes, pairs = gold.shape
    # `within` counts the pairs within the near cut, within the far cut, and in all. The splits' cuts lie close
    # together, so each split's counts are updated from those of the split before.
    within, ends = np.zeros((3, FOLDS, _LABELS), np.int64), np.zeros(2, np.int64)
    for row in range(pairs):
        within[2, folds[0, row], gold[0, row]] += 1
    for scheme in range(schemes):
        for cut in range(2):
            ends[cut] = pairs
            for fold in range(FOLDS):
                for label in range(_LABELS):
                    within[cut, fold, label] = within[2, fold, label]
        for split in range(len(SPLITS)):
            for cut in range(2):
                end, limit = ends[cut], bands[scheme, split, cut]
                while end > 0 and distances[scheme, end - 1] > limit:
                    end -= 1
                    within[cut, folds[scheme, end], gold[scheme, end]] -= 1
                while end < pairs and distances[scheme, end] <= limit:
                    within[cut, folds[scheme, end], gold[scheme, end]] += 1
                    end += 1
                ends[cut] = end
            for band in range(ways):
                predicted = np.uint64(bands[scheme, split, 2 + band])
                for fold in range(FOLDS):
                    for label in range(ways):
                        nearer = within[band - 1, fold, label] if band else 0
                        confusions[scheme, split, fold, label, predicted] += (
                            within[band, fold, label] - nearer
                        )


@kernel
def scores_of_each(confusions: Integers, objective: int) -> Floats:
    scores = np.empty((len(confusions), 2, VIEWS))
    for scheme in range(len(confusions)):
        own = scores_of(confusions[scheme], objective)
        for kind in range(2):
            for view in range(VIEWS):
                scores[scheme, kind, view] = own[kind, view]
    return scores
