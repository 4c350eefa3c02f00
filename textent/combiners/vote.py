"""Combine the engines' outcomes by voting."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Combiner, Decisions
from textent.combiners.evidence import (
    decisions,
    engines_with,
    margins_of,
    outcomes_of,
    plain_grounds,
    plain_verdicts,
)
from textent.engines.engine import NEGATIVE, NEUTRAL, OUTCOMES, POSITIVE, UNEXPLAINED, Judgement
from textent.verdicts import Grounds

_VERDICTS = {NEGATIVE: CONTRADICTION, POSITIVE: ENTAILMENT, NEUTRAL: UNKNOWN}


@dataclass(kw_only=True)
class Vote(Combiner):
    """Neutral engines abstain, and one negative is enough for a contradiction."""

    literal: bool = False
    """The paper's plain majority, in which neutral engines vote too."""
    precedence: Literal["positive", "neutral"] = "positive"
    """Which of the two wins a tie in the literal vote. Negative wins over both."""

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        outcomes = outcomes_of(judgements)
        if not self.literal:
            verdicts = plain_verdicts(outcomes)
            return decisions(verdicts, margins_of(judgements, verdicts), partial(plain_grounds, judgements))
        ranked = (
            [NEGATIVE, POSITIVE, NEUTRAL] if self.precedence == "positive" else [NEGATIVE, NEUTRAL, POSITIVE]
        )
        outcomes = np.where(outcomes == UNEXPLAINED, NEUTRAL, outcomes)
        votes = np.stack([(outcomes == outcome).sum(axis=0) for outcome in ranked])
        winners = votes.argmax(axis=0)
        verdicts = np.array([_VERDICTS[outcome] for outcome in ranked])[winners]

        def grounds(index: int) -> Grounds:
            winner = ranked[winners[index]]
            tally = f"{votes[winners[index], index]} of {len(judgements)} engines voted {OUTCOMES[winner]}"
            return Grounds(tally, engines_with(winner, judgements, index))

        return decisions(verdicts, margins_of(judgements, verdicts), grounds)
