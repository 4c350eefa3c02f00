"""Exact thresholds: the cuts that divide the distances into bands, one for each label.

Two-way, the near band is entailment. Three-way, the order of the bands is learned too, since a
contradiction often shares more words with its text than an entailment does. Whatever the
training pairs say, a distance of 0 is never too far, and some band is entailment.
"""

from typing import NamedTuple

import numpy as np

from textent.learning.objectives import objective_code, term
from textent.runtime.arrays import Booleans, Floats, Integers, kernel

_ORDERS = np.array([(0, 2, 1), (0, 1, 2), (1, 0, 2), (1, 2, 0)], np.int64)
"""Of orders that score alike the first wins: entailment, unknown, contradiction."""


class Bands(NamedTuple):
    near: float
    """The greatest distance of the first band, which always holds the distance 0."""
    far: float
    """The greatest distance of the second band."""
    first: int
    second: int
    third: int


def fit_bands(distances: Floats, gold: Integers | Booleans, ways: int, objective: str) -> Bands:
    order = np.argsort(distances, kind="stable")
    sorted_distances, sorted_gold = distances[order].astype(np.float64), gold[order].astype(np.int8)
    return best_bands(sorted_distances, sorted_gold, ways, objective_code(objective))


def fit_threshold(distances: Floats, is_far: Integers | Booleans, objective: str) -> float:
    """Infinite where it is best to call every pair near, and 0 where it is best to call none."""
    return fit_bands(distances, is_far, 2, objective).near


def label_by_bands(bands: Bands, distances: Floats) -> Integers:
    return np.where(
        distances <= bands.near, bands.first, np.where(distances <= bands.far, bands.second, bands.third)
    )


@kernel
def best_bands(distances: Floats, gold: Integers, ways: int, objective: int) -> Bands:
    """The distances must be sorted, and none negative."""
    if ways == 2:
        return Bands(_cut(distances, _best_split(distances, gold, objective)), np.inf, 0, 1, 1)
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
    best, bands = -1.0, Bands(np.inf, np.inf, 0, 2, 1)
    for order in _ORDERS:
        score, near, far = _best_two_splits(ends[:cuts], counts[:cuts], order, objective, best, least)
        if score > best:
            near_cut, far_cut = _cut(distances, ends[near]), _cut(distances, ends[far])
            best, bands = (
                score,
                Bands(near_cut, far_cut, order[0], order[1], order[2]),
            )
    return bands


@kernel
def _cut(distances: Floats, end: int) -> float:
    if end == len(distances):
        return np.inf
    return (distances[end - 1] + distances[end]) / 2 if end else 0.0


@kernel
def _best_split(distances: Floats, gold: Integers, objective: int) -> int:
    pairs = len(gold)
    far = 0
    for row in range(pairs):
        far += gold[row]
    near = pairs - far
    best = term(objective, 0, near, pairs, near)
    best_end, far_so_far = pairs, 0
    for end in range(pairs):
        score = term(objective, 0, end - far_so_far, end, near) + term(
            objective, 1, far - far_so_far, pairs - end, far
        )
        if score > best and (distances[end - 1] if end else 0) < distances[end]:
            best, best_end = score, end
        far_so_far += gold[end]
    return best_end


@kernel
def _best_two_splits(
    ends: Integers, counts: Integers, order: Integers, objective: int, best: float, least: int
) -> tuple[float, int, int]:
    """Beat `best`, if possible, with cuts from `least` on. A bound rules out whole blocks of cuts."""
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
                        if score > best and near >= least and _may_stand(order, counts, near, far):
                            best, best_near, best_far = score, near, far
    return best, best_near, best_far


@kernel
def _may_stand(order: Integers, counts: Integers, near: int, far: int) -> bool:
    """Contradictions take the nearest band only if some lie in it, and entailments in a band beyond."""
    if order[0] == 0:
        return True
    entailed = counts[far, 0] - counts[near, 0] if order[1] == 0 else counts[-1, 0] - counts[far, 0]
    return bool(counts[near, 1] > 0 and entailed > 0)
