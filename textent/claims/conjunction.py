"""One verdict for a hypothesis from those on its claims: it is as well supported as the weakest."""

from dataclasses import replace

import numpy as np

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN
from textent.documents.split import SplitPairs
from textent.runtime.arrays import Floats, Integers
from textent.verdicts import Grounds, Prediction

_WEAKEST_FIRST = np.array([CONTRADICTION, UNKNOWN, ENTAILMENT])
_RANKS = np.argsort(_WEAKEST_FIRST)


def weakest_claims(split: SplitPairs, verdicts: Integers, probabilities: Floats) -> Integers:
    """Return, for each pair, the part that decides: one that is contradicted, or else the least likely."""
    order: Integers = np.lexsort((probabilities[:, ENTAILMENT], _RANKS[verdicts], split.owners))
    return order[split.offsets[:-1]]


def conjoined_verdicts(split: SplitPairs, verdicts: Integers) -> Integers:
    """Return the verdicts of the pairs alone. Those of the parts may have a column for each of several systems."""
    several = np.flatnonzero(np.diff(split.offsets)[split.owners] > 1)
    owners, starts = np.unique(split.owners[several], return_index=True)
    joined = verdicts[split.offsets[:-1]]
    joined[owners] = _WEAKEST_FIRST[np.minimum.reduceat(_RANKS[verdicts[several]], starts)]
    return joined


def conjoined(split: SplitPairs, verdicts: Integers, probabilities: Floats) -> tuple[Integers, Floats]:
    """Return the labels and probabilities of the pairs, from those of their parts."""
    weakest = weakest_claims(split, verdicts, probabilities)
    joined = probabilities[weakest]
    least = np.minimum.reduceat(probabilities[:, ENTAILMENT], split.offsets[:-1])
    joined[:, -1] += joined[:, ENTAILMENT] - least
    joined[:, ENTAILMENT] = least
    return verdicts[weakest], joined


def conjoined_grounds(claims: list[Prediction], weakest: int) -> Grounds:
    """Return the grounds of the weakest claim. Entailment is proved only if every claim is."""
    grounds = claims[weakest].grounds
    if len(claims) == 1:
        return grounds
    failing = sum(claim.label != "entailment" for claim in claims)
    if failing:
        count = f"{failing} of {len(claims)} claims {'is' if failing == 1 else 'are'} not supported"
        return replace(grounds, reason=f"{count}; on claim {weakest + 1}, {grounds.reason}")
    return replace(
        grounds,
        reason=f"all {len(claims)} claims are supported",
        proved=all(claim.grounds.proved for claim in claims),
    )
