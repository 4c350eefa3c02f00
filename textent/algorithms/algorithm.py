"""The contract of an algorithm, and the costs that it is given."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from textent.components import Component
from textent.runtime.arrays import Floats, Integers, kernel

NO_WORD = -1
_STRETCH = 10
"""Half the width, in words, of the windows that `_densest_window` compares."""


class Costs(NamedTuple):
    """The edit costs of a whole corpus. The last axis of each float array is a batch of cost schemes.

    Putting a word of the hypothesis in the place of a word of the text costs `replacement`, less the
    fraction `quality` where a link joins them; of several links, the best counts.
    """

    text_offsets: Integers
    """Where each pair's words start in the arrays over the texts."""
    hypothesis_offsets: Integers
    link_offsets: Integers
    """Where the links of each word of the hypotheses start. They are sorted by `linked`."""
    linked: Integers
    """For each link, a position within the pair's text."""
    text_heads: Integers
    hypothesis_heads: Integers
    insertion: Floats
    deletion: Floats
    replacement: Floats
    quality: Floats
    scale: Floats
    """For each pair, a factor of at most 1 that the engine applies to the distance and the edits."""


class WordEdit(NamedTuple):
    """An edit: a deletion has NO_WORD in the hypothesis, and an insertion NO_WORD in the text."""

    text: int
    hypothesis: int
    cost: float
    link: int | None = None


@dataclass(kw_only=True)
class Algorithm(Component, ABC):
    name: ClassVar[str]
    needs_parse: ClassVar[bool] = False
    deletes: ClassVar[bool] = True
    """False if it never reads `Costs.deletion`, which is then left empty."""
    schemes_at_once: ClassVar[int] = 1
    """A batch is quickest when its size is a multiple of this."""

    @abstractmethod
    def distances(self, costs: Costs) -> Floats:
        """Distances from 0 to 1, with a row for each pair and a column for each scheme."""

    def script(self, costs: Costs, pair: int) -> list[WordEdit]:
        """The edits of one pair under the first scheme. By default, each hypothesis word with its best link."""
        start, end = costs.hypothesis_offsets[pair : pair + 2].tolist()
        first, last_link = int(costs.link_offsets[start]), int(costs.link_offsets[end])
        offsets = (costs.link_offsets[start : end + 1] - first).tolist()
        linked, quality = (
            costs.linked[first:last_link].tolist(),
            costs.quality[first:last_link, 0].tolist(),
        )
        insertion, replacement = (
            costs.insertion[start:end, 0].tolist(),
            costs.replacement[start:end, 0].tolist(),
        )
        total = sum(insertion) or 1.0
        steps, last = [], None
        for h, weight in enumerate(insertion):
            link, links_end = offsets[h], offsets[h + 1]
            if links_end - link > 1:
                last = _densest_window(linked, offsets, quality, insertion) if last is None else last
                link = min([(-quality[at], abs(linked[at] - last - 1), at) for at in range(link, links_end)])[
                    2
                ]
            if (
                link < links_end
                and quality[link] > 0
                and (cost := replacement[h] * (1 - quality[link])) <= weight
            ):
                last = linked[link] if weight else last
                steps.append(WordEdit(linked[link], h, cost / total, first + link))
            else:
                steps.append(WordEdit(NO_WORD, h, weight / total))
        return steps


def _densest_window(linked: list[int], offsets: list[int], quality: list[float], weights: list[float]) -> int:
    """The start of the window of the text that covers most of the hypothesis. Ties between links go to the nearest."""
    covered: dict[int, float] = {}
    for h, weight in enumerate(weights):
        links = range(offsets[h], offsets[h + 1]) if weight else ()
        for stretch in {linked[at] // _STRETCH - shift for at in links if quality[at] for shift in (0, 1)}:
            covered[stretch] = covered.get(stretch, 0) + weight
    return max(covered, key=lambda stretch: (covered[stretch], stretch), default=0) * _STRETCH


def link_coverage(costs: Costs) -> Floats:
    """For each link, the fraction of its hypothesis word's insertion cost that the substitution saves."""
    coverage = np.empty_like(costs.quality)
    _fill_coverage(costs.link_offsets, costs.insertion, costs.replacement, costs.quality, coverage)
    return coverage


@kernel
def _fill_coverage(
    link_offsets: Integers, insertion: Floats, replacement: Floats, quality: Floats, coverage: Floats
) -> None:
    zero, one = np.float32(0), np.float32(1)
    for h in range(len(insertion)):
        for link in range(np.uint64(link_offsets[h]), np.uint64(link_offsets[h + 1])):
            for scheme in range(quality.shape[1]):
                ratio = replacement[h, scheme] / insertion[h, scheme]
                saved = one - (ratio if insertion[h, scheme] > zero else one) * (one - quality[link, scheme])
                coverage[link, scheme] = saved if (saved > zero) & (quality[link, scheme] > zero) else zero


def pair_totals(weights: Floats, offsets: Integers) -> Floats:
    """The sum of each pair's rows. NumPy's own sums would round a batch of one differently from a larger one."""
    totals = np.zeros((len(offsets) - 1, weights.shape[1]), np.float32)
    _add_rows(weights, offsets, totals)
    return totals


@kernel
def _add_rows(weights: Floats, offsets: Integers, totals: Floats) -> None:
    for pair in range(len(totals)):
        for word in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            for scheme in range(weights.shape[1]):
                totals[pair, scheme] += weights[word, scheme]


def share(part: Floats, whole: Floats) -> Floats:
    """`part / whole`, and 0 where `whole` is 0."""
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)
