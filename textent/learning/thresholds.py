"""Exact thresholds: the cuts that divide the distances into bands, one for each label.

Two-way, the near band is entailment. Three-way, the order of the bands is learned too, since a
contradiction often shares more words with its text than an entailment does. Whatever the
training labels are, a distance of 0 is always in the nearest band, and one band is entailment.
"""

from typing import NamedTuple

import numpy as np

from textent.learning.objectives import objective_code, term
from textent.runtime.arrays import Booleans, Floats, Integers, kernel

_ORDERS = np.array([(0, 2, 1), (0, 1, 2), (1, 0, 2), (1, 2, 0)], np.int64)
"""The possible labels of the bands, from near to far. Ties go to the first: entailment, unknown, contradiction."""


class Bands(NamedTuple):
    near: float
    """The greatest distance of the first band, which always holds the distance 0."""
    far: float
    """The greatest distance of the second band."""
    first: int
    second: int
    third: int


class SortedPairs(NamedTuple):
    """The same pairs under several cost schemes: a row for each scheme, sorted by distance."""

    distances: Floats
    """In float64. None is negative."""
    gold: Integers
    folds: Integers
    """In int8, like `gold`."""


def fit_bands(distances: Floats, gold: Integers | Booleans, ways: int, objective: str) -> Bands:
    order = np.argsort(distances, kind="stable")[None]
    pairs = SortedPairs(
        distances[order].astype(np.float64), gold[order].astype(np.int8), np.zeros(order.shape, np.int8)
    )
    bands = fit_splits(pairs, np.ones((1, 1), bool), ways, objective_code(objective))
    near, far, *labels = bands[0, 0].tolist()
    return Bands(near, far, *map(int, labels))


def fit_splits(pairs: SortedPairs, splits: Booleans, ways: int, objective: int) -> Floats:
    """The fields of the best `Bands`, by scheme and split. `splits` says which folds each split trains on."""
    bands = np.empty((len(pairs.gold), len(splits), len(Bands._fields)))
    if ways == 2:
        bands[:] = Bands(np.inf, np.inf, 0, 1, 1)
        trains = np.ascontiguousarray(splits.T, np.float64)
        # A kernel that allocates takes much longer to compile.
        total, passed = np.empty((2, 2, len(splits)))
        best, best_end = np.empty(len(splits)), np.empty(len(splits), np.int64)
        _fill_thresholds(*pairs, trains, objective, total, passed, best, best_end, bands)
    else:
        _fill_three_bands(*pairs, splits, objective, bands)
    return bands


def fit_threshold(distances: Floats, is_far: Integers | Booleans, objective: str) -> float:
    """The best two-way threshold. It is infinite if all pairs are best called near, and 0 if none is."""
    return fit_bands(distances, is_far, 2, objective).near


def label_by_bands(bands: Bands, distances: Floats) -> Integers:
    return np.where(
        distances <= bands.near, bands.first, np.where(distances <= bands.far, bands.second, bands.third)
    )


@kernel
def _fill_thresholds(
    distances: Floats,
    gold: Integers,
    folds: Integers,
    trains: Floats,
    objective: int,
    total: Floats,
    passed: Floats,
    best: Floats,
    best_end: Integers,
    bands: Floats,
) -> None:
    """Set `near` in `bands`, for all splits in one pass. Splits are the innermost axis, so that they are vectorised.

    `trains` is 1 or 0 by fold and split. The rest is working space: `total` and `passed` count training pairs by
    label and split, and `best_end` holds how many pairs are within each split's best cut so far.
    """
    schemes, pairs = gold.shape
    splits = len(best)
    for split in range(splits):
        total[0, split] = total[1, split] = 0
    for row in range(pairs if schemes else 0):
        for split in range(splits):
            total[gold[0, row], split] += trains[folds[0, row], split]
    for scheme in range(schemes):
        for split in range(splits):
            near = total[0, split]
            best[split], best_end[split] = term(objective, 0, near, near + total[1, split], near), pairs
            passed[0, split] = passed[1, split] = 0
        previous, follows_near = 0.0, True
        for end in range(pairs):
            distance, label, fold = distances[scheme, end], gold[scheme, end], folds[scheme, end]
            is_cut, is_tied = previous < distance, distances[scheme, min(end + 1, pairs - 1)] == distance
            # A cut can only be the best if near pairs lie just before it and far pairs just after it.
            is_candidate = is_cut & follows_near & (is_tied | (label != 0))
            previous, follows_near = distance, (label == 0) | (follows_near & (not is_cut))
            if is_candidate:
                for split in range(splits):
                    near, far = total[0, split], total[1, split]
                    near_hits, far_hits = passed[0, split], far - passed[1, split]
                    called_near = near_hits + passed[1, split]
                    score = term(objective, 0, near_hits, called_near, near) + term(
                        objective, 1, far_hits, near + far - called_near, far
                    )
                    best_end[split] = end if score > best[split] else best_end[split]
                    best[split] = score if score > best[split] else best[split]
            for split in range(splits):
                passed[label, split] += trains[fold, split]
        # Each threshold lies midway between the two nearest pairs that its split trains on.
        for split in range(splits):
            below, above = best_end[split] - 1, best_end[split]
            if above < pairs:
                while below >= 0 and not trains[folds[scheme, below], split]:
                    below -= 1
                while not trains[folds[scheme, above], split]:
                    above += 1
                bands[scheme, split, 0] = (
                    (distances[scheme, below] + distances[scheme, above]) / 2 if below >= 0 else 0
                )


@kernel
def _fill_three_bands(
    distances: Floats, gold: Integers, folds: Integers, splits: Booleans, objective: int, bands: Floats
) -> None:
    chosen_distances, chosen_gold = np.empty(gold.shape[1]), np.empty(gold.shape[1], np.int8)
    for scheme in range(len(gold)):
        for split in range(len(splits)):
            count = 0
            for row in range(gold.shape[1]):
                chosen_distances[count], chosen_gold[count] = distances[scheme, row], gold[scheme, row]
                count += splits[split, folds[scheme, row]]
            best = _best_three_bands(chosen_distances[:count], chosen_gold[:count], objective)
            for at, value in enumerate(best):
                bands[scheme, split, at] = value


@kernel
def _best_three_bands(
    distances: Floats, gold: Integers, objective: int
) -> tuple[float, float, float, float, float]:
    ends = np.zeros(len(gold) + 1, np.int64)
    counts = np.zeros((len(gold) + 1, 3), np.int64)
    cuts = 1
    for row in range(len(gold)):
        counts[cuts, gold[row]] += 1
        if row + 1 == len(gold) or distances[row] < distances[row + 1]:
            ends[cuts] = row + 1
            cuts += 1
            if cuts < len(counts):
                for label in range(3):
                    counts[cuts, label] = counts[cuts - 1, label]
    least = int(len(gold) > 0 and distances[0] == 0)
    best, bands = -1.0, (np.inf, np.inf, 0.0, 2.0, 1.0)
    for order in _ORDERS:
        score, near, far = _best_two_cuts(ends[:cuts], counts[:cuts], order, objective, best, least)
        if score > best:
            near_cut, far_cut = _cut(distances, ends[near]), _cut(distances, ends[far])
            best, bands = score, (near_cut, far_cut, float(order[0]), float(order[1]), float(order[2]))
    return bands


@kernel
def _cut(distances: Floats, end: int) -> float:
    if end == len(distances):
        return np.inf
    return (distances[end - 1] + distances[end]) / 2 if end else 0.0


@kernel
def _best_two_cuts(
    ends: Integers, counts: Integers, order: Integers, objective: int, best: float, least: int
) -> tuple[float, int, int]:
    """The best score above `best` and its two cuts, from `least` on, by branch and bound over blocks of cuts."""
    cuts = len(ends)
    first, middle, last = order[0], order[1], order[2]
    total = counts[cuts - 1]
    side = max(int(np.sqrt(cuts) / 2), 1)
    blocks = (cuts + side - 1) // side
    below, above = np.empty((2, cuts))
    most_below, most_above = np.zeros((2, blocks))
    for cut in range(cuts):
        below[cut] = term(objective, first, counts[cut, first], ends[cut], total[first])
        above[cut] = term(objective, last, total[last] - counts[cut, last], ends[-1] - ends[cut], total[last])
        most_below[cut // side] = max(most_below[cut // side], below[cut])
        most_above[cut // side] = max(most_above[cut // side], above[cut])
    best_near = best_far = 0
    # A first pass over one cut of each block gives the bound something to beat.
    for stride in (side, 1):
        for near_block in range(blocks):
            n0, n1 = near_block * side, min((near_block + 1) * side, cuts) - 1
            for far_block in range(near_block, blocks):
                f0, f1 = far_block * side, min((far_block + 1) * side, cuts) - 1
                hits = counts[f1, middle] - counts[n0, middle]
                misses = max(ends[f0] - counts[f0, middle] - ends[n1] + counts[n1, middle], 0)
                inner = term(objective, middle, hits, hits + misses, total[middle])
                if most_below[near_block] + inner + most_above[far_block] <= best:
                    continue
                for near in range(n0, n1 + 1, stride):
                    for far in range(max(near, f0), f1 + 1, stride):
                        hits = counts[far, middle] - counts[near, middle]
                        score = (
                            below[near]
                            + term(objective, middle, hits, ends[far] - ends[near], total[middle])
                            + above[far]
                        )
                        if score > best and near >= least and _is_allowed(order, counts, near, far):
                            best, best_near, best_far = score, near, far
    return best, best_near, best_far


@kernel
def _is_allowed(order: Integers, counts: Integers, near: int, far: int) -> bool:
    """The nearest band may be contradiction only if it holds some, and the band of entailment holds some too."""
    if order[0] == 0:
        return True
    entailed = counts[far, 0] - counts[near, 0] if order[1] == 0 else counts[-1, 0] - counts[far, 0]
    return bool(counts[near, 1] > 0 and entailed > 0)
