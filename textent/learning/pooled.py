"""A regression for few pairs and many weak signals, which borrows strength wherever it can.

A ridge alone pulls every weight toward 0. Here it pulls them toward a common size in the direction that each
signal is expected to point, and pulls each group's weights toward those of all pairs.
"""

from typing import NamedTuple

import numpy as np

from textent.learning.logistic import fit_logistic, logistic_probabilities
from textent.learning.training import INNER_FOLDS, deal
from textent.runtime.arrays import Floats, Integers

PENALTIES = (3.0, 30.0, 200.0, 1000.0)
_AS_GOOD = 1.015
"""Of penalties whose loss is this near to the least, the strongest carries best to pairs of another source."""
LEAST_SPREAD = 0.15
"""A rare signal is not blown up to the size of a common one."""
_FREE, _COMMON = 1.0, 0.1
"""The penalties on a group's own size and intercept, and on the size that is common to all pairs."""
_OWN_SHARE = 0.3
"""Of the penalty, for a group's own weights."""


class Pooled(NamedTuple):
    centres: list[float]
    weights: list[list[list[float]]]
    """For each group, and last for pairs of no group: a row for each centred signal and one of intercepts,
    with a column for each label."""
    penalty: float


def fit_pooled(
    signals: Floats,
    leanings: Floats,
    groups: Integers,
    gold: Integers,
    classes: int,
    penalty: float | None,
    folds: Integers | None = None,
) -> Pooled:
    """`groups` count from 0; a pair of no group has -1. Without a penalty, cross-validation chooses one.

    Its `folds` come from `Training.inner_folds`. Without them, the rows are taken to be independent.
    """
    centres, spreads = signals.mean(axis=0), np.maximum(signals.std(axis=0), LEAST_SPREAD)
    # The last column sums the signals as they lean; its weight is the common size.
    spanning = (
        np.column_stack([np.eye(len(leanings)), leanings / max(np.abs(leanings).sum(), 1)]) / spreads[:, None]
    )
    shared = (signals - centres) @ spanning
    in_group = groups[:, None] == np.arange(groups.max() + 1)
    if penalty is None:
        folds = deal(np.arange(len(gold)), gold, INNER_FOLDS) if folds is None else folds
        penalty = _best_penalty(shared, in_group, gold, classes, folds)
    penalties = np.append(np.full(len(leanings), penalty), _COMMON)
    of_a_group = np.append(np.full(len(leanings), penalty * _OWN_SHARE), _FREE)
    blocks = [shared, *(shared * member[:, None] for member in in_group.T)]
    fitted = fit_logistic(
        np.column_stack([*blocks, in_group]),
        gold,
        classes,
        np.concatenate([penalties, np.tile(of_a_group, len(blocks) - 1), np.full(in_group.shape[1], _FREE)]),
    )
    common, *own = fitted[: len(blocks) * len(penalties)].reshape(len(blocks), -1, classes)
    *shifts, intercept = fitted[len(blocks) * len(penalties) :]
    weights = [
        np.vstack([spanning @ (common + deviation), intercept + shift]).tolist()
        for deviation, shift in [
            *zip(own, shifts, strict=True),
            (np.zeros_like(common), np.zeros_like(intercept)),
        ]
    ]
    return Pooled(centres.tolist(), weights, penalty)


def pooled_probabilities(model: Pooled, signals: Floats, groups: Integers) -> Floats:
    centred, weights = signals - np.array(model.centres), np.array(model.weights)
    probabilities = np.zeros((len(signals), weights.shape[2]))
    for group in np.unique(groups):
        probabilities[groups == group] = logistic_probabilities(centred[groups == group], weights[group])
    return probabilities


def _best_penalty(
    shared: Floats, in_group: np.ndarray, gold: Integers, classes: int, folds: Integers
) -> float:
    features = np.column_stack([shared, in_group])
    losses = dict.fromkeys(PENALTIES, 0.0)
    for fold in np.unique(folds):
        held, weights = folds == fold, None
        for penalty in sorted(PENALTIES, reverse=True):
            penalties = np.repeat([penalty, _COMMON, _FREE], [shared.shape[1] - 1, 1, in_group.shape[1]])
            weights = fit_logistic(features[~held], gold[~held], classes, penalties, start=weights)
            probabilities = logistic_probabilities(features[held], weights)
            losses[penalty] -= np.log(probabilities[np.arange(held.sum()), gold[held]] + 1e-12).sum()
    return max(penalty for penalty in PENALTIES if losses[penalty] <= _AS_GOOD * min(losses.values()))
