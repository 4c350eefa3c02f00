"""Add signals to a fitted pooled regression by one step of Newton's method.

From a good start, one step comes about as near to the truth as a full fit does. It is linear algebra
alone, so many candidates for one signal can be tried together.
"""

from typing import NamedTuple

import numpy as np

from textent.learning.logistic import INTERCEPT_PENALTY, class_basis
from textent.learning.pooled import LEAST_SPREAD, Pooled, pooled_probabilities
from textent.runtime.arrays import Floats, Integers

_COMMON_PENALTY = 100.0
"""The penalty on the size that signals share in the direction of their leanings."""
_CONSTANT = 1e-10
"""A signal whose variance is a smaller share of its mean square does not vary."""


class Changes(NamedTuple):
    """The change of the weights for each candidate, in the coordinates of `class_basis`."""

    shared: Floats
    """By signal, candidate and coordinate: the first signals, the intercept, and the added signals."""
    candidates: Floats
    """By candidate and coordinate: the weight of the candidate itself."""


class NewtonStep:
    """All weights move, except the groups' own. Signals are given for all pairs, and `rows` are trained on."""

    def __init__(
        self,
        start: Pooled,
        signals: Floats,
        leanings: Floats,
        groups: Integers,
        gold: Integers,
        rows: Integers,
    ) -> None:
        self.start, self._rows = start, rows
        probabilities = pooled_probabilities(start, signals, groups)
        self.basis = basis = class_basis(probabilities.shape[1])
        self._design = np.column_stack([signals, np.ones(len(signals))])
        logs = np.log(probabilities.T + 1e-300)
        self._log_odds = (logs[1:] - logs[0])[:, :, None]
        trained = probabilities[rows]
        means = trained @ basis
        self._residuals = basis[gold[rows]] - means
        self._curvatures = (
            np.einsum("pk,ka,kb->pab", trained, basis, basis) - means[:, :, None] * means[:, None, :]
        )
        self._scales = np.append(_scales(signals[rows]), 1)
        self._first = self._design[rows] * self._scales
        penalties = np.zeros((len(self._scales),) * 2)
        penalties[:-1, :-1], penalties[-1, -1] = self._penalties(leanings), INTERCEPT_PENALTY
        hessian = self._products(self._first, self._weighted(self._first))
        self._inverse = np.linalg.inv(hessian + self._for_each_coordinate(penalties))

    def changes(self, added: Floats, candidates: Floats, leanings: Floats) -> Changes:
        """For `added` together with each column of `candidates` in turn. The last of `leanings` is theirs."""
        count, width = added.shape[1], self.basis.shape[1]
        signals = np.concatenate([added, candidates], axis=1).take(self._rows, axis=0)
        signals *= (scales := _scales(signals))
        weighted, size = self._weighted(signals), count * width

        def of_candidates(matrix: Floats) -> Floats:
            return matrix[:, size:].reshape(len(matrix), candidates.shape[1], width)

        # Block elimination: first of the weights already fitted, and then of the added ones.
        with_first = self._products(self._first, weighted)
        displaced = self._inverse @ with_first
        hessian = self._products(signals[:, :count], weighted) - with_first[:, :size].T @ displaced
        corner = np.einsum("pv,pavb->vab", signals[:, count:], weighted[:, :, count:])
        corner -= np.einsum("kva,kvb->vab", of_candidates(with_first), of_candidates(displaced))
        penalties = self._for_each_coordinate(self._penalties(leanings))
        border = of_candidates(hessian) + penalties[:size, None, size:]
        gradient = signals.T @ self._residuals
        solved = np.linalg.solve(
            hessian[:, :size] + penalties[:size, :size],
            np.column_stack([border.reshape(size, candidates.shape[1] * width), gradient[:count].ravel()]),
        )
        given_up, alone = solved[:, :-1].reshape(border.shape), solved[:, -1]
        own = np.linalg.solve(
            corner + penalties[size:, size:] - np.einsum("kva,kvb->vab", border, given_up),
            (gradient[count:] - np.einsum("kva,k->va", border, alone))[..., None],
        )[..., 0]
        of_added = alone[:, None] - np.einsum("kvb,vb->kv", given_up, own)
        of_first = -displaced[:, :size] @ of_added - np.einsum("kvb,vb->kv", of_candidates(displaced), own)
        shared = np.vstack([of_first, of_added]).reshape(-1, width, len(own)).transpose(0, 2, 1)
        return Changes(
            shared * np.append(self._scales, scales[:count])[:, None, None], own * scales[count:, None]
        )

    def log_odds(self, added: Floats, candidates: Floats, leanings: Floats) -> Floats:
        """Of each later label against the first, by label, pair and candidate."""
        against_first = (self.basis[1:] - self.basis[0]).T
        shared, own = (changes @ against_first for changes in self.changes(added, candidates, leanings))
        shared, first = np.ascontiguousarray(shared.transpose(2, 0, 1)), self._design.shape[1]
        log_odds: Floats = self._design @ shared[:, :first]
        log_odds += added @ shared[:, first:]
        log_odds += candidates * own.T[:, None]
        log_odds += self._log_odds
        return log_odds

    def regression(self, added: Floats, leanings: Floats) -> Pooled:
        """The regression on the first signals and then the added ones."""
        shared, own = self.changes(added[:, :-1], added[:, -1:], leanings)
        changes = np.vstack([shared[:, 0], own]) @ self.basis.T
        first = len(self.start.centres)
        intercept, changes = changes[first], np.delete(changes, first, axis=0)
        centres = np.append(self.start.centres, added[self._rows].mean(axis=0))
        weights = np.insert(np.array(self.start.weights), [first] * added.shape[1], 0, axis=1)
        weights += np.vstack([changes, intercept + centres @ changes])
        return Pooled(centres.tolist(), weights.tolist(), self.start.penalty)

    def _penalties(self, leanings: Floats) -> Floats:
        """As a matrix: each weight is pulled toward its leaning times a common size, and that size toward 0."""
        penalty = self.start.penalty
        common = np.outer(leanings, leanings) / (_COMMON_PENALTY / penalty + leanings @ leanings)
        return np.asarray(penalty * (np.eye(len(leanings)) - common))

    def _for_each_coordinate(self, penalties: Floats) -> Floats:
        width = self.basis.shape[1]
        return np.asarray(np.kron(penalties, np.eye(width))) if width > 1 else penalties

    def _weighted(self, signals: Floats) -> Floats:
        return np.asarray(signals[:, None, :, None] * self._curvatures[:, :, None, :])

    def _products(self, signals: Floats, weighted: Floats) -> Floats:
        """The block of the Hessian between two sets of signals, with the coordinates of a signal side by side."""
        pairs, width, others, _ = weighted.shape
        products = signals.T @ weighted.reshape(pairs, -1)
        return products.reshape(signals.shape[1] * width, others * width)


def _scales(signals: Floats) -> Floats:
    """What standardises each signal. One that does not vary gets 0, and so no weight."""
    squares = np.einsum("ps,ps->s", signals, signals) / len(signals)
    variances = squares - np.square(np.ones(len(signals)) @ signals / len(signals))
    spreads = np.maximum(np.sqrt(np.abs(variances)), LEAST_SPREAD)
    return np.where(variances > _CONSTANT * squares, 1 / spreads, 0)
