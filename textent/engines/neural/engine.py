"""A cross-encoder as an engine. Its distance is the probability that H does not follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPairs
from textent.arrays import Booleans, Floats, Integers
from textent.components import learned
from textent.edits import EPSILON, EngineResult, Outcome
from textent.engines.engine import (
    NEGATIVE,
    OUTCOMES,
    POSITIVE,
    UNEXPLAINED,
    Engine,
    Finding,
    Judgement,
    Measurement,
)
from textent.engines.neural.checkpoint import Checkpoint, find_checkpoint, require_extra
from textent.engines.neural.reader import Reader, Reading
from textent.errors import SettingError
from textent.learning.logistic import fit_logistic
from textent.learning.thresholds import fit_threshold
from textent.learning.training import Training

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
SMALL_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
_LEAST_TOKENS = 32
_SUREST = 1e-5
_EQUAL, _BLANK = Reading(1 - EPSILON, 0, EPSILON, 0), Reading(0, 0, 1, 0, ())


class NeuralMeasurement(Measurement):
    """The model reads a pair only when someone asks about it, so that a combiner can spare it the work."""

    def __init__(self, pairs: AnnotatedPairs, reader: Reader) -> None:
        self.received = self.handed_on = pairs
        self.finding = self._finding
        self._reader = reader
        self._readings = dict.fromkeys(np.flatnonzero(pairs.equal).tolist(), _EQUAL)
        self._readings |= dict.fromkeys(np.flatnonzero(pairs.blank).tolist(), _BLANK)

    def probabilities(self, rows: Sequence[int]) -> Floats:
        """In the order of THREE_WAY."""
        if unread := [row for row in rows if row not in self._readings]:
            self._readings |= self._reader.read(self.received.original, unread)
        return np.array([self._readings[row][:3] for row in rows], np.float64).reshape(-1, 3)

    @cached_property
    def distances(self) -> Floats:  # type: ignore[override]
        return _distances(self.probabilities(range(len(self.received))))

    @cached_property
    def signals(self) -> Mapping[str, Floats]:  # type: ignore[override]
        probabilities = self.probabilities(range(len(self.received)))
        return {
            "log odds of entailment": _log_odds(probabilities[:, 0]),
            "log odds of contradiction": _log_odds(probabilities[:, 1]),
        }

    def _finding(self, index: int) -> Finding:
        self.probabilities([index])
        sentences = self._readings[index].sentences
        if sentences is None:
            sentences = tuple(range(self.received.original[index].text[-1].sentence + 1))
        return Finding(evidence=sentences)


class NeuralJudgement(Judgement):
    measurement: NeuralMeasurement

    def __init__(self, engine: "NeuralEngine", measurement: NeuralMeasurement) -> None:
        self.engine, self.measurement = engine, measurement
        self._cuts = engine.trained_threshold if engine.threshold is None else engine.threshold
        self._contradiction_share = engine.contradiction_share
        self._rows: Sequence[int] = range(len(measurement.received))

    def only_of(self, rows: Sequence[int]) -> None:
        """Leave all other pairs unread, and neutral."""
        self._rows = rows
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
        if OUTCOMES[self.outcomes[index]] is Outcome.NEUTRAL:
            return EngineResult(self.engine.name, Outcome.NEUTRAL, 0.0, 0.0)
        return super().result(index)

    @cached_property
    def _judged(self) -> tuple[Floats, Floats, Floats, Integers]:
        pairs, rows = self.measurement.received, list(self._rows)
        probabilities, was_read = np.zeros((len(pairs), 3)), np.zeros(len(pairs), bool)
        probabilities[rows], was_read[rows] = self.measurement.probabilities(rows), True
        distances = _distances(probabilities)
        # Untrained, the likeliest label wins.
        thresholds = 1 - probabilities[:, 1:].max(axis=1)
        if self._cuts is not None:
            thresholds[:] = self._cuts
        entailed = ((distances <= thresholds) | pairs.equal) & ~pairs.blank
        contradicted = _contradiction_shares(probabilities) > self._contradiction_share
        outcomes = np.where(entailed, POSITIVE, np.where(contradicted, NEGATIVE, UNEXPLAINED))
        return probabilities, distances * was_read, thresholds, outcomes * was_read


@dataclass(kw_only=True)
class NeuralEngine(Engine):
    model: str = DEFAULT_MODEL
    """A name on the Hugging Face Hub, or a folder."""
    revision: str | None = None
    """Training pins it, so that a saved model keeps the weights that its thresholds were fitted to."""
    labels: list[str] | None = None
    """The meaning of each output, for a model whose config does not tell."""
    precision: Literal["fast", "full"] = "fast"
    device: str = "auto"
    max_tokens: int | None = None
    """A longer pair is read in excerpts. By default, and at most, the model's window."""
    excerpts: int | None = 3
    """How many are read of a long text, the best matches for the hypothesis. With None, all of it is read."""
    threshold: float | None = None
    """By default trained."""

    trained_threshold: float | None = learned()
    contradiction_share: float = learned(0.5)
    """Of the probability that H does not follow. Past it, H is contradicted."""

    name = "neural"
    span = 2000.0
    abstains = False
    has_threads = True

    def __post_init__(self) -> None:
        if self.max_tokens is not None and self.max_tokens < _LEAST_TOKENS:
            raise SettingError(f"engines.neural.max_tokens must be {_LEAST_TOKENS} or more, or null.")
        if self.excerpts is not None and self.excerpts < 1:
            raise SettingError("engines.neural.excerpts must be 1 or more, or null to read the whole text.")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise SettingError("engines.neural.threshold is a probability, and must lie between 0 and 1.")
        if self.model and (folder := Path(self.model).expanduser()).is_dir():
            self.model = str(folder.absolute())

    def check(self, annotator: Annotator) -> None:
        require_extra()
        if annotator.language != "en" and self.model in (DEFAULT_MODEL, SMALL_MODEL):
            raise SettingError(
                f"{self.model} knows only English, and language={annotator.language}. "
                "Name a model of that language with engines.neural.model=NAME."
            )

    def measure(self, pairs: AnnotatedPairs, earlier: Sequence[Measurement]) -> Measurement:
        reader = Reader(self._checkpoint(), self.precision, self.device, self.max_tokens, self.excerpts)
        return NeuralMeasurement(pairs, reader)

    def prepare(self, annotator: Annotator) -> None:
        self.revision = self._checkpoint().revision

    def fit(self, measurement: Measurement, training: Training) -> None:
        assert isinstance(measurement, NeuralMeasurement)
        probabilities = measurement.probabilities(range(len(training.gold)))[training.rows]
        gold = training.gold[training.rows]
        self.trained_threshold = _fit_cut(_distances(probabilities), gold > 0, training.objective)
        share = None
        if training.ways == 3:
            shares = _contradiction_shares(probabilities[gold > 0])
            share = _fit_cut(shares, gold[gold > 0] == 1, "accuracy")
        self.contradiction_share = 0.5 if share is None else share

    def judge(self, measurement: Measurement) -> Judgement:
        assert isinstance(measurement, NeuralMeasurement)
        return NeuralJudgement(self, measurement)

    def _checkpoint(self) -> Checkpoint:
        return find_checkpoint(self.model, self.revision, self.labels)


def _distances(probabilities: Floats) -> Floats:
    return 1 - probabilities[:, 0]


def _contradiction_shares(probabilities: Floats) -> Floats:
    shares: Floats = probabilities[:, 1] / probabilities[:, 1:].sum(axis=1).clip(_SUREST)
    return shares


def _log_odds(probabilities: Floats) -> Floats:
    bounded = probabilities.clip(_SUREST, 1 - _SUREST)
    odds: Floats = np.log(bounded / (1 - bounded))
    return odds


def _fit_cut(probabilities: Floats, is_far: Booleans, objective: str) -> float | None:
    """None where the pairs teach nothing."""
    if len(set(is_far.tolist())) < 2:
        return None
    if objective != "accuracy":
        return float(np.clip(fit_threshold(probabilities, is_far, objective), 0, 1))
    # Few pairs lie near the cut, so the exact optimum is mostly noise. A fitted curve uses them all.
    slope, intercept = np.diff(fit_logistic(_log_odds(probabilities)[:, None], is_far.astype(np.int8), 2))[
        :, 0
    ]
    return float((1 + np.tanh(-intercept / slope / 2)) / 2) if slope > 0 else None
