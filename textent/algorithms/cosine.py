"""One less the cosine between the weighted word vectors of the two sides."""

from dataclasses import dataclass

import numpy as np

from textent.algorithms.algorithm import Algorithm, Costs, link_coverage, share
from textent.algorithms.coverage import uncovered_hypothesis, uncovered_text
from textent.runtime.arrays import Floats


@dataclass(kw_only=True)
class Cosine(Algorithm):
    name = "cosine"

    def distances(self, costs: Costs) -> Floats:
        # The squared cosine is the product of the shares of each side's squared weight that are covered.
        coverage = link_coverage(costs)
        hypothesis = 1 - share(*uncovered_hypothesis(costs, coverage, np.square(costs.insertion)))
        text = 1 - share(*uncovered_text(costs, coverage, np.square(costs.deletion)))
        distances: Floats = 1 - np.sqrt(np.maximum(hypothesis * text, 0))
        return distances
