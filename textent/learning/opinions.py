"""A softmax regression over named signals and the opinion of a model, with few weights."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import numpy as np

from textent.learning.logistic import softmax
from textent.runtime.arrays import Booleans, Floats, Integers

_LEAST_PROBABILITY = 2e-4
"""A model that is surer than this is no more often right."""
_DECIMALS = 3


class OpinionWeights(msgspec.Struct, frozen=True):
    signals: dict[str, tuple[float, float, float]]
    """What each signal adds to the log odds of entailment, contradiction and unknown."""
    trust: float
    """The factor on the model's log probabilities."""
    trust_when_sure: float
    """What is added to that factor where the rules are sure."""


class Opinions(NamedTuple):
    signals: Mapping[str, Floats]
    sureness: Floats
    """Of the rules, from 0 to 1."""

    def of(self, rows: Integers | Booleans) -> "Opinions":
        return Opinions({name: values[rows] for name, values in self.signals.items()}, self.sureness[rows])


def weigh(evidence: Opinions, opinion: Floats, weights: OpinionWeights) -> Floats:
    """The probabilities of the three labels for each pair. `opinion` holds the model's own."""
    return softmax(np.einsum("plw,w->pl", _terms(evidence, opinion), _flattened(weights, evidence)))


def pulls(
    evidence: Opinions, weights: OpinionWeights, row: int, label: int, rival: int
) -> list[tuple[str, float]]:
    """What each signal adds to the log odds of a label against its rival, strongest first."""
    added = [
        (name, round(float(values[row]) * (by_label[label] - by_label[rival]), 2))
        for name, values in evidence.signals.items()
        if (by_label := weights.signals.get(name))
    ]
    return sorted([pull for pull in added if pull[1]], key=lambda pull: -abs(pull[1]))


def fit_weights(
    evidence: Opinions,
    opinion: Floats,
    allowed: Booleans,
    importance: Floats,
    penalty: float,
    prior: OpinionWeights | None = None,
) -> OpinionWeights:
    """Minimises the log loss plus half of `penalty` times the squared distance from `prior`, or from zero.

    `allowed` has a row for each pair, true for each label that agrees with its gold label, so that two-way
    and three-way pairs can be mixed.
    """
    from scipy.optimize import minimize

    terms = _terms(evidence, opinion).reshape(allowed.size, -1)
    start = np.zeros(terms.shape[1]) if prior is None else _flattened(prior, evidence)

    def loss_and_gradient(vector: Floats) -> tuple[float, Floats]:
        probabilities = softmax((terms @ vector).reshape(-1, 3))
        right = (probabilities * allowed).sum(axis=1, keepdims=True) + 1e-300
        errors = (probabilities - probabilities * allowed / right) * importance[:, None]
        moved = vector - start
        loss = penalty / 2 * moved @ moved - importance @ np.log(right[:, 0])
        return float(loss), errors.ravel() @ terms + penalty * moved

    fitted = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x.round(_DECIMALS)
    by_signal = map(tuple, fitted[:-2].reshape(-1, 3).tolist())
    return OpinionWeights(dict(zip(evidence.signals, by_signal, strict=True)), *fitted[-2:].tolist())


def _terms(evidence: Opinions, opinion: Floats) -> Floats:
    """For each pair and label, what each weight multiplies."""
    logs = np.log(opinion.clip(_LEAST_PROBABILITY))[:, :, None]
    by_signal = [values[:, None, None] * np.eye(3) for values in evidence.signals.values()]
    return np.concatenate([*by_signal, logs, logs * evidence.sureness[:, None, None]], axis=2)


def _flattened(weights: OpinionWeights, evidence: Opinions) -> Floats:
    by_signal = [weights.signals.get(name, (0, 0, 0)) for name in evidence.signals]
    return np.array([*np.ravel(by_signal), weights.trust, weights.trust_when_sure])
