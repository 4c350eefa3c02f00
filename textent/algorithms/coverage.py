"""How much of each side of a pair the other side covers, whatever the order of the words."""

import numpy as np

from textent.algorithms.algorithm import Costs
from textent.runtime.arrays import Floats, Integers, kernel


@kernel
def uncovered_hypothesis(costs: Costs, coverage: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """For each pair and scheme, the weight that no link covers, and the whole weight."""
    offsets, schemes = costs.hypothesis_offsets, weights.shape[1]
    uncovered = np.zeros((len(offsets) - 1, schemes), np.float32)
    whole = np.zeros_like(uncovered)
    best = np.empty(schemes, np.float32)
    for pair in range(len(offsets) - 1):
        for h in range(offsets[pair], offsets[pair + 1]):
            for scheme in range(schemes):
                best[scheme] = 0
            for link in range(costs.link_offsets[h], costs.link_offsets[h + 1]):
                for scheme in range(schemes):
                    best[scheme] = max(best[scheme], coverage[link, scheme])
            for scheme in range(schemes):
                uncovered[pair, scheme] += weights[h, scheme] * (np.float32(1) - best[scheme])
                whole[pair, scheme] += weights[h, scheme]
    return uncovered, whole


def uncovered_text(costs: Costs, coverage: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The same for the text: the links are followed the other way."""
    links_a_pair = np.diff(costs.link_offsets[costs.hypothesis_offsets])
    words: Integers = costs.linked + np.repeat(costs.text_offsets[:-1], links_a_pair)
    order = np.argsort(words, kind="stable")
    link_offsets = np.searchsorted(words[order], np.arange(len(weights) + 1))
    mirrored = costs._replace(hypothesis_offsets=costs.text_offsets, link_offsets=link_offsets)
    return uncovered_hypothesis(mirrored, coverage[order], weights)
