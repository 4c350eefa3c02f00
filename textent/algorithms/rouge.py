"""One less ROUGE-SU recall: the hypothesis's words, and its ordered pairs of nearby words, in the text."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from textent.algorithms.algorithm import Algorithm, Costs, link_coverage, share
from textent.algorithms.coverage import uncovered_hypothesis
from textent.algorithms.ngram import extend_runs, run_weights
from textent.runtime.arrays import Floats


@dataclass(kw_only=True)
class Rouge(Algorithm):
    skip: Annotated[int, Meta(ge=0, le=20)] = 4
    """The most words that may stand between the two of a pair."""

    name = "rouge"
    deletes = False

    def distances(self, costs: Costs) -> Floats:
        words = link_coverage(costs)
        uncovered, whole = uncovered_hypothesis(costs, words, costs.insertion)
        for back in range(1, self.skip + 2):
            skip_bigrams = extend_runs(costs, words, words, back, self.skip + 1)
            missing, total = uncovered_hypothesis(
                costs, skip_bigrams, run_weights(costs, np.array([0, back]))
            )
            uncovered += missing
            whole += total
        return share(uncovered, whole)
