"""The Jaro–Winkler distance, over weighted words in place of characters."""

from dataclasses import dataclass

import numpy as np

from textent.algorithms.algorithm import Algorithm, Costs, link_coverage, pair_totals
from textent.runtime.arrays import Floats, kernel

_LONGEST_PREFIX = 4
_PREFIX_WEIGHT = 0.1
_BOOST_ABOVE = 0.7


@dataclass(kw_only=True)
class JaroWinkler(Algorithm):
    name = "jaro_winkler"

    def distances(self, costs: Costs) -> Floats:
        text_totals = pair_totals(costs.deletion, costs.text_offsets)
        hypothesis_totals = pair_totals(costs.insertion, costs.hypothesis_offsets)
        return _distances(costs, link_coverage(costs), text_totals, hypothesis_totals)


@kernel
def _distances(costs: Costs, coverage: Floats, text_totals: Floats, hypothesis_totals: Floats) -> Floats:
    offsets, linked, insertion, deletion = costs.link_offsets, costs.linked, costs.insertion, costs.deletion
    schemes = coverage.shape[1]
    distances = np.ones((len(costs.text_offsets) - 1, schemes), np.float32)
    for pair in range(len(distances)):
        t0, h0 = costs.text_offsets[pair], costs.hypothesis_offsets[pair]
        n, m = costs.text_offsets[pair + 1] - t0, costs.hypothesis_offsets[pair + 1] - h0
        window = max(max(n, m) // 2 - 1, 0)
        text_weights, hypothesis_weights = text_totals[pair], hypothesis_totals[pair]
        taken_under = np.full(n, -1)
        matched = np.empty(m, np.int64)
        for scheme in range(schemes):
            matches = prefix = 0
            text_covered = hypothesis_covered = 0.0
            for h in range(m):
                for link in range(offsets[h0 + h], offsets[h0 + h + 1]):
                    t = linked[link]
                    if coverage[link, scheme] > 0 and abs(t - h) <= window and taken_under[t] != scheme:
                        taken_under[t], matched[matches] = scheme, t
                        matches += 1
                        prefix += t == h == prefix
                        text_covered += coverage[link, scheme] * deletion[t0 + t, scheme]
                        hypothesis_covered += coverage[link, scheme] * insertion[h0 + h, scheme]
                        break
            if matches:
                misplaced = 0
                for match in range(matches):
                    rank = 0
                    for other in range(matches):
                        rank += matched[other] < matched[match]
                    misplaced += rank != match
                similarity = 1 - misplaced // 2 / matches
                similarity += text_covered / text_weights[scheme] if text_weights[scheme] else 1.0
                similarity += (
                    hypothesis_covered / hypothesis_weights[scheme] if hypothesis_weights[scheme] else 1.0
                )
                similarity /= 3
                if similarity > _BOOST_ABOVE:
                    similarity += min(prefix, _LONGEST_PREFIX) * _PREFIX_WEIGHT * (1 - similarity)
                distances[pair, scheme] = 1 - similarity
    return distances
