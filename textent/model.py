"""An annotator and a cascade: the whole system, to train, predict with, save and load."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPairs
from textent.annotation.spacy_parser import SpacyAnnotator
from textent.cascade import Cascade
from textent.claims.checker import ClaimChecker, Reader, reader_of
from textent.claims.conjunction import conjoined, weakest_claims
from textent.claims.explaining import joined_predictions
from textent.claims.places import whole_claim
from textent.combiners.combiner import Decisions
from textent.components import Component, Description, build, describe, learned, optional
from textent.documents.wording import has_content
from textent.engines.engine import Engine, Judgement, Measurement
from textent.errors import DataError
from textent.labels import Label, labels_for
from textent.learning.calibration import calibrate, fit_calibration, with_verdict_leading
from textent.learning.objectives import objective_code
from textent.learning.training import Training, assign_folds
from textent.pairs import Pair
from textent.runtime.arrays import Floats, Integers
from textent.runtime.progress import progress
from textent.stored.model_folder import read_model, write_model
from textent.verdicts import Prediction

_MOST_PAIRS_AT_ONCE = 4096
_MOST_CHARACTERS_AT_ONCE = 2_000_000


class TrainingLabels(NamedTuple):
    """The labels that a model gives its own training pairs."""

    fitted: list[Label]
    cross_validated: list[Label]


class _Batch(NamedTuple):
    judgements: list[Judgement]
    decisions: Decisions
    """On what the cascade judged: the pairs, or their claims."""

    def of_pairs(self) -> tuple[Integers, Floats]:
        split = self.judgements[0].measurement.received.split
        decided = self.decisions.verdicts, self.decisions.probabilities
        return conjoined(split, *decided) if split else decided


@dataclass(kw_only=True)
class Model(Component):
    annotator: Annotator = field(default_factory=SpacyAnnotator)
    cascade: Cascade = field(default_factory=Cascade)
    claims: ClaimChecker | None = optional()
    """Without it, the whole hypothesis is judged against the whole text."""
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

    @property
    def is_calibrated(self) -> bool:
        return self.calibration is not None or self.cascade.combiner.is_calibrated(self.cascade.engines)

    def fit(self, pairs: Sequence[Pair], ways: int | None = None) -> TrainingLabels:
        """Three-way by default if any label is contradiction or unknown, and none is not_entailment."""
        self.ways, gold = gold_codes(pairs, ways)
        self.cascade.prepare(self.annotator)
        return self.fit_calibrated(pairs, self.measure(pairs), gold, np.arange(len(gold)))

    def fit_calibrated(
        self, pairs: Sequence[Pair], measurements: Sequence[Measurement], gold: Integers, rows: Integers
    ) -> TrainingLabels:
        """Train on `rows` of the measured pairs, and calibrate on their out-of-fold verdicts."""
        folds = np.full(len(gold), -1)
        folds[rows] = assign_folds([pairs[row] for row in rows.tolist()], gold[rows], self.seed)
        verdicts, probabilities = self.cross_validate(measurements, gold, folds)
        self.calibration = fit_calibration(verdicts[rows], probabilities[rows], gold[rows]).tolist()
        fitted, _ = self.fit_measured(measurements, gold, rows)
        return TrainingLabels(self._named(fitted[rows]), self._named(verdicts[rows]))

    def fit_measured(
        self, measurements: Sequence[Measurement], gold: Integers, rows: Integers
    ) -> tuple[Integers, Floats]:
        """Train on `rows`, and give the labels and uncalibrated probabilities of every pair."""
        training = self.training(measurements[0].received, gold, rows)
        judgements = (
            self.cascade.fit(measurements, training) if training else self.cascade.judge(measurements)
        )
        return self._folded(*self._judged(judgements).of_pairs())

    def training(self, pairs: AnnotatedPairs, gold: Integers, rows: Integers) -> Training | None:
        """What the cascade learns from. None if the claims that it decides all have one label."""
        if split := pairs.split:
            # A claim is trained on with its pair's label, unless the combiner is not the one to decide it.
            is_weighed = split.narrowed & bool(self._neural_engine())
            gold, rows = gold[split.owners], np.flatnonzero(np.isin(split.owners, rows) & ~is_weighed)
            if len(np.unique(gold[rows])) < 2:
                return None
        visible = np.zeros_like(gold)
        visible[rows] = gold[rows]
        rows = rows[~(pairs.equal | pairs.blank)[rows]]
        return Training(visible, rows, self.ways, self.objective, pairs.pairs)

    def cross_validate(
        self, measurements: Sequence[Measurement], gold: Integers, folds: Integers
    ) -> tuple[Integers, Floats]:
        """Return each pair's out-of-fold label and probabilities. Pairs in fold -1 take no part."""
        verdicts, probabilities = np.zeros_like(gold), np.zeros((len(gold), self.ways))
        for fold in np.unique(folds[folds >= 0]):
            held = folds == fold
            rows = np.flatnonzero(~held & (folds >= 0))
            all_verdicts, all_probabilities = self.fit_measured(measurements, gold, rows)
            verdicts[held], probabilities[held] = all_verdicts[held], all_probabilities[held]
        return verdicts, probabilities

    def measure(self, pairs: Sequence[Pair]) -> list[Measurement]:
        return self.cascade.measure(self.annotate(pairs))

    def annotate(self, pairs: Sequence[Pair]) -> AnnotatedPairs:
        """What the cascade is to judge: the pairs, or their claims."""
        if self.claims is None:
            return self.annotator.annotate(pairs)
        split = self.claims.split(pairs, self.annotator.language, self._reader())
        annotated = self.annotator.annotate(*split.claim_pairs())
        annotated.split = split
        return annotated

    def with_claims(self) -> "Model":
        """This model, with the usual claim checker if it has none."""
        checking = copy(self)
        checking.claims = self.claims or ClaimChecker()
        return checking

    def annotation_settings(self) -> list[Description]:
        """All that `annotate` depends on."""
        parts = [self.annotator, self.claims, self.claims and self._neural_engine()]
        return [describe(part, trained=False) for part in parts if part]

    def predict(self, pairs: Sequence[Pair]) -> list[Label]:
        """Labels alone, which is much quicker than `explain`."""
        return [
            label
            for batch in self._decide(pairs)
            for label in self._named(self._folded(*batch.of_pairs())[0])
        ]

    def score(self, pairs: Sequence[Pair]) -> tuple[list[Label], Floats]:
        """Labels and probabilities, with a column for each of `labels`."""
        scored = [self._calibrated(*batch.of_pairs()) for batch in self._decide(pairs)]
        probabilities = np.concatenate([np.zeros((0, self.ways)), *(part for _, part in scored)])
        return [label for verdicts, _ in scored for label in self._named(verdicts)], probabilities

    def explain(self, pairs: Sequence[Pair]) -> list[Prediction]:
        return [prediction for batch in self._decide(pairs) for prediction in self._explained(batch)]

    def _explained(self, batch: _Batch) -> list[Prediction]:
        judgements, decisions = batch
        annotated = judgements[0].measurement.received
        verdicts, probabilities = self._calibrated(decisions.verdicts, decisions.probabilities)
        predictions = [
            Prediction(
                annotated.pairs[index],
                label,
                dict(zip(self.labels, row, strict=True)),
                self.is_calibrated,
                tuple(judgement.result(index) for judgement in judgements),
                decisions.grounds(index),
                annotated[index].hypothesis.words,
                annotated[index].text.sentences(),
            )
            for index, (label, row) in enumerate(
                zip(self._named(verdicts), probabilities.tolist(), strict=True)
            )
        ]
        if not (self.claims and (split := annotated.split)):
            for prediction, hypothesis in zip(predictions, annotated.wording.hypotheses, strict=True):
                prediction.claims = whole_claim(prediction) if has_content(hypothesis) else ()
            return predictions
        weakest = weakest_claims(split, decisions.verdicts, decisions.probabilities).tolist()
        joined = list(
            joined_predictions(
                self.claims, self.annotator.language, self._reader(), split, predictions, weakest
            )
        )
        for prediction, row in zip(joined, self._calibrated(*batch.of_pairs())[1].tolist(), strict=True):
            prediction.probabilities = dict(zip(self.labels, row, strict=True))
        return joined

    def _decide(self, pairs: Sequence[Pair]) -> Iterator[_Batch]:
        with progress("Predicting", len(pairs)) as advance:
            for batch in _batches(pairs):
                yield self._judged(self.cascade.judge(self.measure(batch)))
                advance(len(batch))

    def _judged(self, judgements: list[Judgement]) -> _Batch:
        decisions = self.cascade.decide(judgements)
        return _Batch(judgements, self.claims.weigh(judgements, decisions) if self.claims else decisions)

    def _reader(self) -> Reader | None:
        return reader_of(engine, self.annotator.language) if (engine := self._neural_engine()) else None

    def _neural_engine(self) -> Engine | None:
        return next((engine for engine in self.cascade.engines if engine.name == "neural"), None)

    def _folded(self, verdicts: Integers, probabilities: Floats) -> tuple[Integers, Floats]:
        if self.ways == 3:
            return verdicts, probabilities
        entailed = probabilities[:, 0]
        return np.minimum(verdicts, 1), np.column_stack([entailed, 1 - entailed])

    def _calibrated(self, verdicts: Integers, probabilities: Floats) -> tuple[Integers, Floats]:
        verdicts, probabilities = self._folded(verdicts, probabilities)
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
