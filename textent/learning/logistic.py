"""A small ridge-regularised softmax regression, by Newton's method."""

from itertools import combinations_with_replacement

import numpy as np
from threadpoolctl import ThreadpoolController

from textent.runtime.arrays import Floats, Integers

_THREAD_POOLS = ThreadpoolController()
_MOST_STEPS = 50
_USUAL_SPREAD, _LEAST_SPREAD = 0.15, 0.001
_TOLERANCE = 1e-7
INTERCEPT_PENALTY = 0.01
"""Keeps the intercept of a label that never occurs finite."""


def fit_logistic(
    features: Floats, gold: Integers, classes: int, penalty: float | Floats = 1.0, start: Floats | None = None
) -> Floats:
    """Weights with a column for each class and a row for each feature, and last the intercepts.

    It minimises the summed log loss plus half of `penalty` (one number, or one for each feature) times the
    squared weights. Starting from the weights of a similar fit saves steps.
    """
    # At these sizes a second thread gains nothing, and on a busy machine its spinning costs a hundredfold.
    with _THREAD_POOLS.limit(limits=1, user_api="blas"):
        return _newton(features, gold, classes, penalty, start)


def class_basis(classes: int) -> Floats:
    """The weights of a feature sum to 0 at the optimum, so one coordinate fewer than the classes will do."""
    basis: Floats = np.linalg.svd(np.eye(classes) - 1 / classes)[0][:, :-1]
    return basis


def _newton(
    features: Floats, gold: Integers, classes: int, penalty: float | Floats, start: Floats | None
) -> Floats:
    design = np.column_stack([features, np.ones(len(features))]).astype(np.float64)
    size = design.shape[1]
    penalties = np.append(np.broadcast_to(penalty, size - 1), INTERCEPT_PENALTY)
    basis = class_basis(classes)
    targets = np.eye(classes)[gold]
    weights = np.zeros((size, classes - 1)) if start is None else start @ basis

    def loss(candidate: Floats) -> float:
        chosen = softmax(design @ candidate @ basis.T)[np.arange(len(gold)), gold]
        return float(penalties @ np.square(candidate).sum(axis=1) / 2 - np.log(chosen + 1e-300).sum())

    current = loss(weights)
    for _ in range(_MOST_STEPS):
        probabilities = softmax(design @ weights @ basis.T)
        gradient = design.T @ (probabilities - targets) @ basis + penalties[:, None] * weights
        means = probabilities @ basis
        blocks = {}
        for a, b in combinations_with_replacement(range(classes - 1), 2):
            curvature = probabilities @ (basis[:, a] * basis[:, b]) - means[:, a] * means[:, b]
            blocks[a, b] = blocks[b, a] = (design.T * curvature) @ design + np.diag(penalties) * (a == b)
        hessian = np.block([[blocks[a, b] for b in range(classes - 1)] for a in range(classes - 1)])
        step = np.linalg.solve(hessian, gradient.T.ravel()).reshape(classes - 1, size).T
        while (reached := loss(weights - step)) > current and np.abs(step).max() > _TOLERANCE:
            step /= 2
        weights, current, gain = weights - step, reached, current - reached
        if gain < _TOLERANCE:
            break
    fitted: Floats = weights @ basis.T
    return fitted


def fit_stack(features: Floats, members: int, gold: Integers, classes: int, penalty: float) -> Floats:
    """The first `members` features are distances, penalised as if all had the same spread; the rest mark groups."""
    spreads = features[:, :members].std(axis=0) if len(features) else np.zeros(members)
    penalties = np.ones(features.shape[1])
    penalties[:members] = penalty * np.square(np.maximum(spreads, _LEAST_SPREAD) / _USUAL_SPREAD)
    return fit_logistic(features, gold, classes, penalties)


def logistic_probabilities(features: Floats, weights: Floats) -> Floats:
    # Unlike a matrix product, this adds in the same order whatever the number of rows.
    return softmax(
        np.einsum("pf,fc->pc", np.ascontiguousarray(features, np.float64), weights[:-1]) + weights[-1]
    )


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=1, keepdims=True)
    return shares
