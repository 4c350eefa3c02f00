"""Turn a combiner's confidence into probabilities that match how often it is right."""

import numpy as np

from textent.learning.logistic import fit_logistic, logistic_probabilities
from textent.runtime.arrays import Floats, Integers

_SUREST = 1e-4
_LEAD = 1e-3


def fit_calibration(verdicts: Integers, probabilities: Floats, gold: Integers) -> Floats:
    """The verdicts must come from folds that were held out of training."""
    return fit_logistic(_features(verdicts, probabilities), gold, probabilities.shape[1], penalty=0.5)


def calibrate(verdicts: Integers, probabilities: Floats, weights: Floats) -> Floats:
    return logistic_probabilities(_features(verdicts, probabilities), weights)


def with_verdict_leading(verdicts: Integers, probabilities: Floats) -> Floats:
    """Move just enough probability to each verdict to make it the likeliest label."""
    chosen = np.eye(probabilities.shape[1])[verdicts]
    behind = (probabilities * (1 - chosen)).max(axis=1) - (probabilities * chosen).sum(axis=1) + _LEAD
    moved = (np.maximum(behind, 0) / (1 + np.maximum(behind - _LEAD, -0.5)))[:, None]
    leading: Floats = (1 - moved) * probabilities + moved * chosen
    return leading


def _features(verdicts: Integers, probabilities: Floats) -> Floats:
    logs = np.log(probabilities.clip(_SUREST))
    return np.column_stack(
        [logs - logs.mean(axis=1, keepdims=True), np.eye(probabilities.shape[1])[verdicts]]
    )
