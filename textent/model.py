"""An annotator and a cascade: the whole system, to train, predict with, save and load."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from textent.annotation.annotator import Annotator
from textent.annotation.spacy_parser import SpacyAnnotator
from textent.arrays import Floats, Integers
from textent.cascade import Cascade
from textent.combiners.combiner import Decisions
from textent.components import Component, build, describe, learned
from textent.engines.engine import Judgement, Measurement
from textent.errors import DataError
from textent.labels import Label, labels_for
from textent.learning.calibration import calibrate, fit_calibration, with_verdict_leading
from textent.learning.objectives import objective_code
from textent.learning.training import Training, assign_folds
from textent.model_folder import read_model, write_model
from textent.pairs import Pair
from textent.progress import progress
from textent.verdicts import Prediction

_MOST_PAIRS_AT_ONCE = 4096
_MOST_CHARACTERS_AT_ONCE = 2_000_000


class TrainingLabels(NamedTuple):
    """The labels that a model gives its own training pairs."""

    fitted: list[Label]
    cross_validated: list[Label]


@dataclass(kw_only=True)
class Model(Component):
    annotator: Annotator = field(default_factory=SpacyAnnotator)
    cascade: Cascade = field(default_factory=Cascade)
    objective: str = "accuracy"
    seed: Annotated[int, Meta(ge=0)] = 0

    ways: Literal[2, 3] = learned(3)
    calibration: list[list[float]] | None = learned()

    spellings: dict[Label, str | bool | int | float] | None = learned()
    """How the labels that `Classifier` was trained on were written."""

    def __post_init__(self) -> None:
        objective_code(self.objective)
        for engine in self.cascade.engines:
            engine.check(self.annotator)

    @classmethod
    def load(cls, folder: str | Path) -> "Model":
        """From a saved model's folder, or from the folder of the run that saved it."""
        return build(read_model(Path(folder)), cls)

    def save(self, folder: str | Path) -> None:
        write_model(describe(self), Path(folder))

    @property
    def labels(self) -> tuple[Label, ...]:
        return labels_for(self.ways)

    def fit(self, pairs: Sequence[Pair], ways: int | None = None) -> TrainingLabels:
        """Three-way by default if any label is contradiction or unknown, and none is not_entailment."""
        self.ways, gold = gold_codes(pairs, ways)
        self.cascade.prepare(self.annotator)
        measurements = self.measure(pairs)
        folds = assign_folds(pairs, gold, self.seed)
        verdicts, probabilities = self.cross_validate(measurements, gold, folds)
        self.calibration = fit_calibration(verdicts, probabilities, gold).tolist()
        fitted, _ = self.fit_measured(measurements, gold, np.arange(len(gold)))
        return TrainingLabels(self._named(fitted), self._named(verdicts))

    def fit_measured(
        self, measurements: Sequence[Measurement], gold: Integers, rows: Integers
    ) -> tuple[Integers, Floats]:
        """Train on `rows`, and give the labels and uncalibrated probabilities of every pair."""
        visible = np.zeros_like(gold)
        visible[rows] = gold[rows]
        training = Training(visible, rows, self.ways, self.objective, measurements[0].received.pairs)
        judgements = self.cascade.fit(measurements, training)
        return self._folded(self.cascade.decide(judgements))

    def cross_validate(
        self, measurements: Sequence[Measurement], gold: Integers, folds: Integers
    ) -> tuple[Integers, Floats]:
        verdicts, probabilities = np.zeros_like(gold), np.zeros((len(gold), self.ways))
        for fold in np.unique(folds):
            held = folds == fold
            all_verdicts, all_probabilities = self.fit_measured(measurements, gold, np.flatnonzero(~held))
            verdicts[held], probabilities[held] = all_verdicts[held], all_probabilities[held]
        return verdicts, probabilities

    def measure(self, pairs: Sequence[Pair]) -> list[Measurement]:
        return self.cascade.measure(self.annotator.annotate(pairs))

    def predict(self, pairs: Sequence[Pair]) -> list[Label]:
        """Labels alone, which is much quicker than `explain`."""
        return [
            label for _, decisions in self._decide(pairs) for label in self._named(self._folded(decisions)[0])
        ]

    def score(self, pairs: Sequence[Pair]) -> tuple[list[Label], Floats]:
        """Labels and probabilities, with a column for each of `labels`."""
        scored = [self._calibrated(decisions) for _, decisions in self._decide(pairs)]
        probabilities = np.concatenate([np.zeros((0, self.ways)), *(part for _, part in scored)])
        return [label for verdicts, _ in scored for label in self._named(verdicts)], probabilities

    def explain(self, pairs: Sequence[Pair]) -> list[Prediction]:
        predictions = []
        for judgements, decisions in self._decide(pairs):
            annotated = judgements[0].measurement.received
            verdicts, probabilities = self._calibrated(decisions)
            for index, (label, row) in enumerate(
                zip(self._named(verdicts), probabilities.tolist(), strict=True)
            ):
                predictions.append(
                    Prediction(
                        annotated.pairs[index],
                        label,
                        dict(zip(self.labels, row, strict=True)),
                        self.calibration is not None,
                        tuple(judgement.result(index) for judgement in judgements),
                        decisions.grounds(index),
                        annotated[index].hypothesis.words,
                        annotated[index].text.sentences(),
                    )
                )
        return predictions

    def _decide(self, pairs: Sequence[Pair]) -> Iterator[tuple[list[Judgement], Decisions]]:
        with progress("Predicting", len(pairs)) as advance:
            for batch in _batches(pairs):
                judgements = self.cascade.judge(self.measure(batch))
                yield judgements, self.cascade.decide(judgements)
                advance(len(batch))

    def _folded(self, decisions: Decisions) -> tuple[Integers, Floats]:
        if self.ways == 3:
            return decisions.verdicts, decisions.probabilities
        entailed = decisions.probabilities[:, 0]
        return np.minimum(decisions.verdicts, 1), np.column_stack([entailed, 1 - entailed])

    def _calibrated(self, decisions: Decisions) -> tuple[Integers, Floats]:
        verdicts, probabilities = self._folded(decisions)
        if self.calibration is not None:
            probabilities = calibrate(verdicts, probabilities, np.array(self.calibration))
        # Other objectives choose a rare label on purpose, even where it is not the likeliest.
        leading = self.objective == "accuracy"
        return verdicts, with_verdict_leading(verdicts, probabilities) if leading else probabilities

    def _named(self, verdicts: Integers) -> list[Label]:
        return list(map(self.labels.__getitem__, verdicts.tolist()))


def gold_codes(pairs: Sequence[Pair], ways: int | None) -> tuple[Literal[2, 3], Integers]:
    """The number of labels, and each training pair's position among them."""
    golds = [pair.gold for pair in pairs if pair.gold is not None]
    if len(golds) < len(pairs):
        raise DataError(
            f"{len(pairs) - len(golds)} training pairs have no gold label. Label them or leave them out."
        )
    if ways == 3 and Label.NOT_ENTAILMENT in golds:
        raise DataError("Three-way training needs contradiction and unknown in place of not_entailment.")
    count: Literal[2, 3] = 2 if ways == 2 or Label.NOT_ENTAILMENT in golds else 3
    codes = np.array([labels_for(count).index(gold.for_ways(count)) for gold in golds], np.int8)
    if len(set(codes.tolist())) < 2:
        raise DataError(
            "The training pairs have fewer than two different labels. Add pairs of another label."
        )
    return count, codes


def _batches(pairs: Sequence[Pair]) -> Iterator[Sequence[Pair]]:
    start = 0
    while start < len(pairs):
        most = pairs[start : start + _MOST_PAIRS_AT_ONCE]
        characters = np.cumsum([len(pair.text) for pair in most])
        batch = most[: int(np.searchsorted(characters, _MOST_CHARACTERS_AT_ONCE)) + 1]
        yield batch
        start += len(batch)
