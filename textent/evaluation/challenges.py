"""How the entrants of the RTE challenges scored, two-way, counting each entrant's best run.

The figures are those of Table 1 in the paper on EDITS-GA.
"""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple


class Challenge(NamedTuple):
    name: str
    metric: str
    systems: int
    best: float
    average: float
    lowest: float
    edits: float | None
    """The official result of EDITS, where it took part."""
    edits_ga: float

    def position(self, score: float) -> str:
        """Return in words where a score ranks among the entries. The published figures have four decimals."""
        for mark, name in ((self.best, "best"), (self.average, "average"), (self.lowest, "lowest")):
            if abs(score - mark) < _HALF_A_DIGIT:
                return f"level with the {name}"
            if score > mark:
                return f"above the {name}"
        return "below the lowest"


_HALF_A_DIGIT = 5.1e-5

CHALLENGES = {
    "rte1": Challenge("RTE1", "accuracy", 15, 0.586, 0.544, 0.495, 0.559, 0.5787),
    "rte2": Challenge("RTE2", "accuracy", 23, 0.7538, 0.5977, 0.5288, 0.605, 0.6225),
    "rte3": Challenge("RTE3", "accuracy", 26, 0.8, 0.6237, 0.4963, None, 0.6875),
    "rte4": Challenge("RTE4", "accuracy", 26, 0.746, 0.5935, 0.516, 0.57, 0.595),
    "rte5": Challenge("RTE5", "accuracy", 20, 0.735, 0.6141, 0.5, 0.6017, 0.6233),
    "rte6": Challenge("RTE6", "f1", 18, 0.4801, 0.323, 0.116, 0.4471, 0.4673),
}
_BY_DIGEST = {
    "da8cf926db517027": "rte1",
    "7cdb6bb736d383a9": "rte2",
    "8d19e58d29b00dfe": "rte3",
    "a100519dfdb04fd4": "rte4",
    "e70429f713ec73f8": "rte5",
}
_MOST_PAIRS = 1000


def challenge_of(hypotheses: list[str], dataset: str = "") -> Challenge | None:
    """Return the challenge that this test set belongs to, if any.

    RTE1 to RTE5 are recognised by content, so that no dev set or translation is mistaken for one.
    """
    if dataset == "rte6":
        return CHALLENGES[dataset]
    return CHALLENGES.get(_BY_DIGEST.get(_digest(hypotheses), "")) if len(hypotheses) <= _MOST_PAIRS else None


def _digest(hypotheses: Iterable[str]) -> str:
    bare = sorted(re.sub("[^a-z0-9]", "", hypothesis.lower()) for hypothesis in hypotheses)
    return hashlib.sha256("\n".join(bare).encode()).hexdigest()[:16]
