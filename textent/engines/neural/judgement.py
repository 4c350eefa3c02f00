"""The neural engine's results. The model reads a pair only when asked, so a combiner can spare it the work."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from textent.annotation.corpus import AnnotatedPairs
from textent.edits import EPSILON, EngineResult, Outcome
from textent.engines.engine import NEGATIVE, NEUTRAL, POSITIVE, UNEXPLAINED, Finding, Judgement, Measurement
from textent.engines.neural.reader import ClaimScores, Reader
from textent.labels import THREE_WAY
from textent.runtime.arrays import Floats, Integers

if TYPE_CHECKING:
    from textent.engines.neural.engine import NeuralEngine

_SUREST = 1e-5
_EQUAL, _BLANK = ClaimScores(1 - EPSILON, 0, EPSILON), ClaimScores(0, 0, 1, ())


class NeuralMeasurement(Measurement):
    def __init__(self, pairs: AnnotatedPairs, reader: Reader) -> None:
        self.received = self.handed_on = pairs
        self.finding = self._finding
        self._reader = reader
        self._readings = dict.fromkeys(np.flatnonzero(pairs.equal).tolist(), _EQUAL)
        self._readings |= dict.fromkeys(np.flatnonzero(pairs.blank).tolist(), _BLANK)

    def probabilities(self, rows: Sequence[int]) -> Floats:
        """Return the probabilities of these pairs, in the order of THREE_WAY."""
        if unread := [row for row in rows if row not in self._readings]:
            self._readings |= self._reader.read(self.received.original, unread)
        return np.array([self._readings[row][:3] for row in rows], np.float64).reshape(-1, 3)

    @cached_property
    def distances(self) -> Floats:  # type: ignore[override]
        return distances_of(self.probabilities(range(len(self.received))))

    @cached_property
    def signals(self) -> Mapping[str, Floats]:  # type: ignore[override]
        bounded = self.probabilities(range(len(self.received))).clip(_SUREST, 1 - _SUREST)
        odds = np.log(bounded / (1 - bounded))
        return {"log odds of entailment": odds[:, 0], "log odds of contradiction": odds[:, 1]}

    def _finding(self, index: int) -> Finding:
        self.probabilities([index])
        sentences = self._readings[index].sentences
        if sentences is None:
            sentences = tuple(range(self.received.original[index].text[-1].sentence + 1))
        return Finding(evidence=sentences)


class NeuralJudgement(Judgement):
    engine: "NeuralEngine"
    measurement: NeuralMeasurement

    def __init__(self, engine: "NeuralEngine", measurement: NeuralMeasurement) -> None:
        self.engine, self.measurement = engine, measurement
        self.only_of(range(len(measurement.received)))

    def only_of(self, rows: Sequence[int]) -> None:
        """Leave all other pairs unread, and neutral."""
        engine = self.engine
        self._threshold = engine.trained_threshold if engine.threshold is None else engine.threshold
        self._contradiction_share = engine.contradiction_share
        self._rows = list(rows)
        vars(self).pop("_judged", None)

    @property
    def probabilities(self) -> Floats:
        return self._judged[0]

    @property
    def distances(self) -> Floats:  # type: ignore[override]
        return self._judged[1]

    @property
    def thresholds(self) -> Floats:  # type: ignore[override]
        return self._judged[2]

    @property
    def outcomes(self) -> Integers:  # type: ignore[override]
        return self._judged[3]

    def result(self, index: int) -> EngineResult:
        if self.outcomes[index] == NEUTRAL:
            return EngineResult(self.engine.name, Outcome.NEUTRAL, 0.0, 0.0)
        result = super().result(index)
        result.probabilities = dict(zip(THREE_WAY, self.probabilities[index].tolist(), strict=True))
        return result

    @cached_property
    def _judged(self) -> tuple[Floats, Floats, Floats, Integers]:
        pairs, rows = self.measurement.received, self._rows
        probabilities, was_read = np.zeros((len(pairs), 3)), np.zeros(len(pairs), bool)
        probabilities[rows], was_read[rows] = self.measurement.probabilities(rows), True
        distances, shares = distances_of(probabilities), contradiction_shares(probabilities)
        thresholds = 1 / (1 + np.maximum(shares, 1 - shares))  # where entailment stops being the likeliest
        if self._threshold is not None:
            thresholds[:] = self._threshold
        entailed = ((distances <= thresholds) | pairs.equal) & ~pairs.blank
        contradicted = shares > self._contradiction_share
        outcomes = np.select([~was_read, entailed, contradicted], [NEUTRAL, POSITIVE, NEGATIVE], UNEXPLAINED)
        return probabilities, distances * was_read, thresholds, outcomes


def neural_and_other(judgements: Sequence[Judgement]) -> tuple[list[NeuralJudgement], list[Judgement]]:
    """Return the judgements of the neural engines, and those of the others."""
    neural = [each for each in judgements if isinstance(each, NeuralJudgement)]
    return neural, [each for each in judgements if not isinstance(each, NeuralJudgement)]


def distances_of(probabilities: Floats) -> Floats:
    return 1 - probabilities[:, 0]


def contradiction_shares(probabilities: Floats) -> Floats:
    shares: Floats = probabilities[:, 1] / probabilities[:, 1:].sum(axis=1).clip(_SUREST)
    return shares
