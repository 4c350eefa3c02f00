"""How much of each side of a pair the other side covers, whatever the order of the words."""

import numpy as np

from textent.algorithms.algorithm import Costs
from textent.runtime.arrays import Floats, Integers, kernel


def uncovered_hypothesis(costs: Costs, coverage: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """For each pair and scheme, the weight that no link covers, and the whole weight."""
    return _uncovered(costs.hypothesis_offsets, costs.link_offsets, coverage, weights)


def uncovered_text(costs: Costs, coverage: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """For each pair and scheme, the weight of the text that no link covers, and its whole weight."""
    links_a_pair = np.diff(costs.link_offsets[costs.hypothesis_offsets])
    words: Integers = costs.linked + np.repeat(costs.text_offsets[:-1], links_a_pair)
    order = np.argsort(words, kind="stable")
    link_offsets = np.searchsorted(words[order], np.arange(len(weights) + 1))
    return _uncovered(costs.text_offsets, link_offsets, coverage[order], weights)


def _uncovered(
    offsets: Integers, link_offsets: Integers, coverage: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    uncovered, whole = np.zeros((2, len(offsets) - 1, weights.shape[1]), np.float32)
    _add_words(
        offsets, link_offsets, coverage, weights, np.zeros(weights.shape[1], np.float32), uncovered, whole
    )
    return uncovered, whole


@kernel
def _add_words(
    offsets: Integers,
    link_offsets: Integers,
    coverage: Floats,
    weights: Floats,
    best: Floats,
    uncovered: Floats,
    whole: Floats,
) -> None:
    """`best` starts as zeros, and is working space for each word's best coverage."""
    for pair in range(len(whole)):
        for word in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            for link in range(np.uint64(link_offsets[word]), np.uint64(link_offsets[word + np.uint64(1)])):
                for scheme in range(len(best)):
                    best[scheme] = (
                        coverage[link, scheme] if coverage[link, scheme] > best[scheme] else best[scheme]
                    )
            for scheme in range(len(best)):
                uncovered[pair, scheme] += weights[word, scheme] * (np.float32(1) - best[scheme])
                whole[pair, scheme] += weights[word, scheme]
                best[scheme] = 0
