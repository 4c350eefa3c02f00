"""The share of the hypothesis that is missing from the text."""

from dataclasses import dataclass

from textent.algorithms.algorithm import Algorithm, Costs, link_coverage, share
from textent.algorithms.coverage import uncovered_hypothesis
from textent.runtime.arrays import Floats


@dataclass(kw_only=True)
class Overlap(Algorithm):
    name = "overlap"
    deletes = False

    def distances(self, costs: Costs) -> Floats:
        return share(*uncovered_hypothesis(costs, link_coverage(costs), costs.insertion))
