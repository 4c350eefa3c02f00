"""What `vote` and `sum` share: negatives mean contradiction, and an unexplained hypothesis unknown."""

from collections.abc import Callable, Sequence

import numpy as np

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Decisions, spread
from textent.engines.engine import NEGATIVE, POSITIVE, UNEXPLAINED, Judgement
from textent.runtime.arrays import Floats, Integers
from textent.verdicts import Grounds

_STEEPNESS = 6.0
"""How quickly the uncalibrated confidence rises with the distance from a threshold."""


def outcomes_of(judgements: Sequence[Judgement]) -> Integers:
    """A row for each engine."""
    return np.stack([judgement.outcomes for judgement in judgements])


def plain_verdicts(outcomes: Integers) -> Integers:
    entailed = (outcomes == POSITIVE).any(axis=0) & ~(outcomes == UNEXPLAINED).any(axis=0)
    return np.where(
        (outcomes == NEGATIVE).any(axis=0), CONTRADICTION, np.where(entailed, ENTAILMENT, UNKNOWN)
    )


def plain_grounds(judgements: Sequence[Judgement], index: int) -> Grounds:
    for outcome, reason in (
        (NEGATIVE, "found a contradiction"),
        (UNEXPLAINED, "left too much of the hypothesis unexplained"),
        (POSITIVE, "supported the hypothesis"),
    ):
        if names := engines_with(outcome, judgements, index):
            return Grounds(f"{' and '.join(names)} {reason}", names)
    return Grounds("every engine was neutral")


def engines_with(outcome: int, judgements: Sequence[Judgement], index: int) -> tuple[str, ...]:
    return tuple(judgement.engine.name for judgement in judgements if judgement.outcomes[index] == outcome)


def margins_of(judgements: Sequence[Judgement], verdicts: Integers) -> Floats:
    """How far from their thresholds the engines that back each verdict are."""
    outcomes = outcomes_of(judgements)
    margins = np.stack([np.abs(judgement.distances - judgement.thresholds) for judgement in judgements])
    backing = outcomes == np.array([POSITIVE, NEGATIVE, UNEXPLAINED])[verdicts]
    weakest = margins.min(axis=0, where=backing, initial=1) * backing.any(axis=0)
    strongest = margins.max(axis=0, where=backing, initial=0)
    return np.asarray(np.where(verdicts == ENTAILMENT, weakest, strongest))


def decisions(verdicts: Integers, margins: Floats, grounds: Callable[[int], Grounds]) -> Decisions:
    confidences = 1 / (1 + np.exp(-_STEEPNESS * np.minimum(margins, 0.5)))
    return Decisions(verdicts, spread(verdicts, confidences), grounds)
