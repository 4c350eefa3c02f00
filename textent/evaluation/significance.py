"""Significance tests and confidence intervals for systems that ran on the same pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from textent.evaluation.scores import confusion_scores
from textent.labels import Label

BySeed = Sequence[Sequence[Label]]
"""A system's verdicts on the same pairs, once for each seed."""

RESAMPLES = 4999
SEED = 0
_TIE = 1e-12


def mcnemar(won: int, lost: int) -> float:
    """Return the exact two-sided p-value for a difference in accuracy."""
    from scipy.special import bdtr

    return min(1.0, 2 * float(bdtr(min(won, lost), won + lost, 0.5))) if won + lost else 1.0


def randomisation_test(
    gold: Sequence[Label], one: BySeed, other: BySeed, labels: Sequence[Label], metric: str
) -> float:
    """Return the two-sided p-value for any metric, from swapping the two systems' verdicts on random pairs.

    All seeds' verdicts on a pair are swapped together, so more seeds do not count as more pairs.
    """

    def votes(system: BySeed, weight: int) -> Iterator[tuple[int, ...]]:
        counted = cache(lambda verdicts: tuple(weight * verdicts.count(label) for label in labels))
        return map(counted, zip(*system, strict=True))

    random = np.random.default_rng(SEED)
    confusions = np.zeros((2, RESAMPLES + 1, len(labels), len(labels)), np.int64)
    # Weighing each system by the other's number of seeds gives both the same votes for a pair.
    kinds = Counter(zip(gold, votes(one, len(other)), votes(other, len(one)), strict=True))
    for (expected, first, second), count in sorted(kinds.items()):
        # The first sample swaps nothing: it is the difference that was observed.
        swapped = np.append(0, random.binomial(count, 0.5, RESAMPLES))[:, None]
        for system, own, foreign in ((0, first, second), (1, second, first)):
            confusions[system, :, labels.index(expected)] += (count - swapped) * own + swapped * foreign
    scores = confusion_scores(confusions)[metric]
    differences = np.abs(scores[0] - scores[1])
    return float(np.mean(differences >= differences[0] - _TIE))


def bootstrap_interval(
    confusion: list[list[int]], labels: Sequence[Label], metric: str
) -> tuple[float, float]:
    """Return the 95% percentile interval of any metric, from resampling the pairs."""
    counts = np.ravel(confusion)
    samples = np.random.default_rng(SEED).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    scores = confusion_scores(samples.reshape(-1, len(labels), len(labels)))[metric]
    low, high = np.quantile(scores, [0.025, 0.975]).tolist()
    return low, high


def holm(p_values: Sequence[float]) -> list[float]:
    """Return the p-values corrected for multiple comparisons, by Holm's step-down method."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = corrected[position] = max(highest, min(1.0, (len(p_values) - rank) * p_values[position]))
    return corrected
