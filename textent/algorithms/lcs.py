"""The share of the hypothesis outside its heaviest common subsequence with the text."""

from dataclasses import dataclass

import numpy as np

from textent.algorithms.algorithm import NO_WORD, Costs, WordEdit, link_coverage
from textent.algorithms.token import TokenEdit
from textent.runtime.arrays import Floats


@dataclass(kw_only=True)
class CommonSubsequence(TokenEdit):
    """Token edits in which deleting is free, and only linked words may replace each other."""

    name = "lcs"
    deletes = False

    _last_costs = None

    def distances(self, costs: Costs) -> Floats:
        return super().distances(_without_deletion(costs))

    def script(self, costs: Costs, pair: int) -> list[WordEdit]:
        known = self._last_costs
        if known is None or known[0] is not costs:
            known = self._last_costs = (costs, _without_deletion(costs))
        return [step for step in super().script(known[1], pair) if step.hypothesis != NO_WORD]


def _without_deletion(costs: Costs) -> Costs:
    free = np.zeros((costs.text_offsets[-1], costs.insertion.shape[1]), np.float32)
    return costs._replace(deletion=free, replacement=costs.insertion, quality=link_coverage(costs))
