"""Combine the engines by holding the sum of their distances against a global threshold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Combiner, Decisions
from textent.combiners.evidence import decisions, margins_of, outcomes_of, plain_grounds, plain_verdicts
from textent.components import learned
from textent.engines.engine import NEUTRAL, Judgement
from textent.learning.thresholds import fit_threshold
from textent.learning.training import Training
from textent.runtime.arrays import Booleans, Floats
from textent.verdicts import Grounds


@dataclass(kw_only=True)
class Sum(Combiner):
    """As `Vote`, except that edits which cost too much together leave the verdict unknown."""

    literal: bool = False
    """The paper's equations 6 and 7: the sum alone decides, past the global threshold it means
    contradiction, and that threshold is at least the sum of the engines' own."""
    threshold: Annotated[float, Meta(ge=0)] | None = None
    """By default trained."""
    trained_threshold: float | None = learned()

    def fit(self, judgements: Sequence[Judgement], training: Training) -> None:
        rows, totals, gold = training.rows, _totals(judgements), training.gold
        if self.literal:
            rows = rows[totals[rows] > _least_thresholds(judgements)[rows]]
        elif len(judgements) == 1 and not judgements[0].engine.abstains:
            return  # The engine has just fitted a threshold to these very distances.
        else:
            rows = rows[
                (plain_verdicts(outcomes_of(judgements)) == ENTAILMENT)[rows] & ~_covered(judgements)[rows]
            ]
        if training.ways == 3:
            rows = rows[np.isin(gold[rows], (ENTAILMENT, CONTRADICTION if self.literal else UNKNOWN))]
        threshold = fit_threshold(totals[rows], gold[rows] != ENTAILMENT, training.objective)
        if threshold == np.inf:
            self.trained_threshold = float(totals[rows].max(initial=0)) if self.literal else None
        else:
            # Every edit costs something, so a threshold under the least total would entail nothing.
            self.trained_threshold = max(threshold, 0 if self.literal else float(totals[rows].min()))

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        totals, outcomes = _totals(judgements), outcomes_of(judgements)
        threshold = self.trained_threshold if self.threshold is None else self.threshold
        if self.literal:
            thresholds = np.maximum(_least_thresholds(judgements), threshold or 0)
            by_sum = (outcomes != NEUTRAL).any(axis=0)
            verdicts = np.where(by_sum, np.where(totals <= thresholds, ENTAILMENT, CONTRADICTION), UNKNOWN)
        else:
            thresholds = np.full(len(totals), np.inf if threshold is None else threshold)
            verdicts = plain_verdicts(outcomes)
            by_sum = (verdicts == ENTAILMENT) & (totals > thresholds)
            if self.threshold is None:
                by_sum &= ~_covered(judgements)
            verdicts[by_sum] = UNKNOWN

        def grounds(index: int) -> Grounds:
            if not by_sum[index]:
                return plain_grounds(judgements, index)
            side = "within" if verdicts[index] == ENTAILMENT else "past"
            return Grounds(
                f"the distances add up to {totals[index]:.3f}, {side} the global threshold of {thresholds[index]:.3f}",
                tuple(
                    judgement.engine.name for judgement in judgements if judgement.outcomes[index] != NEUTRAL
                ),
            )

        margins = np.where(by_sum, np.abs(totals - thresholds), margins_of(judgements, verdicts))
        return decisions(verdicts, margins, grounds)


def _totals(judgements: Sequence[Judgement]) -> Floats:
    return np.asarray(np.sum([judgement.distances for judgement in judgements], axis=0))


def _covered(judgements: Sequence[Judgement]) -> Booleans:
    """Whether the engines that judge the whole pair find all of the hypothesis in the text."""
    wholes = [judgement.distances == 0 for judgement in judgements if not judgement.engine.abstains]
    return np.all(wholes, axis=0) if wholes else np.zeros(len(judgements[0].distances), bool)


def _least_thresholds(judgements: Sequence[Judgement]) -> Floats:
    return np.asarray(np.sum([judgement.thresholds for judgement in judgements], axis=0))
