"""The share of the hypothesis's runs of 1 to n words that are missing from the text."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from textent.algorithms.algorithm import Algorithm, Costs, link_coverage, share
from textent.algorithms.coverage import uncovered_hypothesis
from textent.runtime.arrays import Floats, kernel


@dataclass(kw_only=True)
class Ngram(Algorithm):
    n: Annotated[int, Meta(ge=1, le=10)] = 2

    name = "ngram"
    deletes = False

    def distances(self, costs: Costs) -> Floats:
        """A run weighs the mean of its words, and is covered as well as the worst of them."""
        words = runs = link_coverage(costs)
        uncovered, whole = uncovered_hypothesis(costs, words, costs.insertion)
        for length in range(2, self.n + 1):
            runs = extend_runs(costs, runs, words, 1, 1)
            weights = run_weights(costs, np.arange(length))
            missing, total = uncovered_hypothesis(costs, runs, weights)
            uncovered += missing
            whole += total
        return share(uncovered, whole)


@kernel
def extend_runs(costs: Costs, runs: Floats, words: Floats, back: int, reach: int) -> Floats:
    """Each link's coverage as the end of a run whose last word was `back` before it in the hypothesis,
    and at most `reach` before it in the text."""
    offsets, linked = costs.link_offsets, costs.linked
    extended = np.zeros_like(words)
    for pair in range(len(costs.hypothesis_offsets) - 1):
        for h in range(costs.hypothesis_offsets[pair] + back, costs.hypothesis_offsets[pair + 1]):
            nearest, end = offsets[h - back], offsets[h - back + 1]
            for link in range(offsets[h], offsets[h + 1]):
                while nearest < end and linked[nearest] < linked[link] - reach:
                    nearest += 1
                for earlier in range(nearest, end):
                    if linked[earlier] >= linked[link]:
                        break
                    for scheme in range(words.shape[1]):
                        extended[link, scheme] = max(
                            extended[link, scheme], min(runs[earlier, scheme], words[link, scheme])
                        )
    return extended


@kernel
def run_weights(costs: Costs, backs: np.ndarray) -> Floats:
    """For each word of the hypotheses, the mean weight of the words these distances before it."""
    insertion = costs.insertion
    weights = np.zeros_like(insertion)
    part = np.float32(1 / len(backs))
    for pair in range(len(costs.hypothesis_offsets) - 1):
        for h in range(costs.hypothesis_offsets[pair] + backs[-1], costs.hypothesis_offsets[pair + 1]):
            for back in backs:
                for scheme in range(insertion.shape[1]):
                    weights[h, scheme] += part * insertion[h - back, scheme]
    return weights
