"""What each label's probability is multiplied by, to serve an objective other than accuracy."""

import math
from functools import cache
from itertools import product

import numpy as np

from textent.learning.objectives import objective_code, objective_of
from textent.runtime.arrays import Floats, Integers, kernel

_FAVOURS = [math.exp(step / 5) for step in sorted(range(-15, 16), key=abs)]


def best_favours(probabilities: Floats, gold: Integers, objective: str) -> Floats:
    ways = probabilities.shape[1]
    if objective == "accuracy":
        return np.ones(ways)
    candidates = _candidates(ways, objective)
    rows = np.ascontiguousarray(probabilities), gold.astype(np.int8)
    return np.asarray(candidates[_scores(*rows, candidates, objective_code(objective)).argmax()])


@cache
def _candidates(ways: int, objective: str) -> Floats:
    if objective == "f1":
        # It cannot tell contradiction from unknown, so it must not be left to choose between them.
        return np.array([(favour, *[1.0] * (ways - 1)) for favour in _FAVOURS])
    return np.array([(*others, 1.0) for others in product(_FAVOURS, repeat=ways - 1)])


@kernel
def _scores(probabilities: Floats, gold: Integers, candidates: Floats, objective: int) -> Floats:
    scores, ways = np.empty(len(candidates)), candidates.shape[1]
    for number, favours in enumerate(candidates):
        confusion = np.zeros((ways, ways), np.int64)
        for row in range(len(gold)):
            best = 0
            for label in range(1, ways):
                if probabilities[row, label] * favours[label] > probabilities[row, best] * favours[best]:
                    best = label
            confusion[gold[row], best] += 1
        scores[number] = objective_of(confusion, objective)
    return scores
