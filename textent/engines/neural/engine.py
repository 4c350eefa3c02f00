"""A cross-encoder as an engine. Its distance is the probability that H does not follow."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPairs
from textent.components import learned
from textent.engines.engine import Engine, Judgement, Measurement
from textent.engines.neural.judgement import (
    NeuralJudgement,
    NeuralMeasurement,
    contradiction_shares,
    distances_of,
)
from textent.engines.neural.reader import Reader
from textent.errors import SettingError
from textent.learning.thresholds import fit_threshold
from textent.learning.training import Training
from textent.neural.models import BASE, LANGUAGES, LARGE
from textent.neural.scorer import NeuralScorer
from textent.runtime.arrays import Booleans, Floats

_LEAST_TOKENS = 32


@dataclass(kw_only=True)
class NeuralEngine(Engine):
    model: str = BASE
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
    """How many excerpts of a long text are read, the best matches first. With None, all of it is read."""
    threshold: float | None = None
    """The greatest distance that counts as entailment. By default it is trained."""

    trained_threshold: float | None = learned()
    contradiction_share: float = learned(0.5)
    """H is contradicted if contradiction has more than this share of the probability that H does not follow."""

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
        if annotator.language not in LANGUAGES.get(self.model, [annotator.language]):
            raise SettingError(
                f"{self.model} was trained on English alone, and language={annotator.language}. "
                f"Name a model of that language with engines.{self.name}.model=NAME."
            )

    def measure(self, pairs: AnnotatedPairs) -> Measurement:
        return NeuralMeasurement(pairs, Reader(self.scorer(), self.max_tokens, self.excerpts))

    def prepare(self, annotator: Annotator) -> None:
        self.revision = self.scorer().revision

    def fit(self, measurement: Measurement, training: Training) -> None:
        assert isinstance(measurement, NeuralMeasurement)
        probabilities = measurement.probabilities(training.rows.tolist())
        gold = training.gold[training.rows]
        self.trained_threshold = _fit_cut(distances_of(probabilities), gold > 0, training.objective)
        share = None
        if training.ways == 3:
            shares = contradiction_shares(probabilities[gold > 0])
            share = _fit_cut(shares, gold[gold > 0] == 1, "accuracy")
        self.contradiction_share = 0.5 if share is None else share

    def judge(self, measurement: Measurement) -> Judgement:
        assert isinstance(measurement, NeuralMeasurement)
        return NeuralJudgement(self, measurement)

    def load(self) -> None:
        """Load the model now, instead of when the first pair needs it."""
        self.scorer().load()

    @property
    def on_gpu(self) -> bool:
        return self.scorer().on_gpu

    def scorer(self) -> NeuralScorer:
        return NeuralScorer(self.model, self.revision, self.labels, self.precision, self.device)


@dataclass(kw_only=True)
class LargeEngine(NeuralEngine):
    """A second, slower model. Under `combiner=hybrid` it reads only the pairs that are left in doubt."""

    model: str = LARGE

    name = "large"
    span = 3000.0


def _fit_cut(probabilities: Floats, is_far: Booleans, objective: str) -> float | None:
    """Return the best threshold, or None if all the pairs are on one side."""
    if len(set(is_far.tolist())) < 2:
        return None
    return float(np.clip(fit_threshold(probabilities, is_far, objective), 0, 1))
