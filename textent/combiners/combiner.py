"""The contract of a combiner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textent.components import Component
from textent.edits import EngineResult
from textent.engines.engine import Engine, Judgement
from textent.labels import THREE_WAY, Label
from textent.learning.training import Training
from textent.runtime.arrays import Floats, Integers
from textent.verdicts import Grounds

ENTAILMENT, CONTRADICTION, UNKNOWN = range(len(THREE_WAY))


@dataclass
class Decisions:
    """Verdicts on many pairs. The cascade folds them for a two-way task, and a model calibrates them."""

    verdicts: Integers
    """ENTAILMENT, CONTRADICTION or UNKNOWN."""
    probabilities: Floats
    """Uncalibrated: a row for each pair, in the order of THREE_WAY."""
    grounds: Callable[[int], Grounds]


@dataclass(kw_only=True)
class Combiner(Component, ABC):
    def fit(self, judgements: Sequence[Judgement], training: Training) -> None:
        """Learn from the engines' results on the training pairs, if there is anything to learn."""

    def is_calibrated(self, engines: Sequence[Engine]) -> bool:
        """Whether its probabilities are calibrated without training, when it combines these engines."""
        return False

    @abstractmethod
    def decide(self, judgements: Sequence[Judgement]) -> Decisions: ...


class Decision(NamedTuple):
    label: Label
    """ENTAILMENT, CONTRADICTION or UNKNOWN."""
    confidence: float
    """From 0.5 to 1."""
    grounds: Grounds


@dataclass(kw_only=True)
class PairCombiner(Combiner):
    """A combiner written as plain Python on one pair."""

    @abstractmethod
    def combine(self, results: Sequence[EngineResult]) -> Decision: ...

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        decisions = [
            self.combine([judgement.result(index) for judgement in judgements])
            for index in range(len(judgements[0].outcomes))
        ]
        return gathered(decisions)


def gathered(decisions: Sequence[Decision]) -> Decisions:
    verdicts = np.array([THREE_WAY.index(decision.label) for decision in decisions], np.int8)
    confidences = np.array([decision.confidence for decision in decisions])
    return Decisions(verdicts, spread(verdicts, confidences), lambda index: decisions[index].grounds)


def spread(verdicts: Integers, confidences: Floats) -> Floats:
    """Probabilities that give each verdict its confidence, and the other two labels equal shares."""
    probabilities = np.repeat((1 - confidences)[:, None] / 2, len(THREE_WAY), axis=1)
    probabilities[np.arange(len(verdicts)), verdicts] = confidences
    return probabilities
