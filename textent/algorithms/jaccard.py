"""The share of the words of both sides that only one side has."""

from dataclasses import dataclass

from textent.algorithms.algorithm import Algorithm, Costs, link_coverage, share
from textent.algorithms.coverage import uncovered_hypothesis, uncovered_text
from textent.runtime.arrays import Floats


@dataclass(kw_only=True)
class Jaccard(Algorithm):
    name = "jaccard"

    def distances(self, costs: Costs) -> Floats:
        coverage = link_coverage(costs)
        inserted, hypothesis = uncovered_hypothesis(costs, coverage, costs.insertion)
        deleted, _ = uncovered_text(costs, coverage, costs.deletion)
        return share(inserted + deleted, hypothesis + deleted)
