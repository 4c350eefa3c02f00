"""Measure what each engine adds to a system, and its precision when it fires."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from textent.annotation.corpus import AnnotatedPairs
from textent.components import build, describe
from textent.engines.engine import NEGATIVE, POSITIVE, UNEXPLAINED, Engine, Judgement
from textent.engines.sharing import SharedMeasurements
from textent.errors import DataError
from textent.evaluation.scores import score_labels
from textent.evaluation.significance import mcnemar
from textent.learning.training import assign_folds
from textent.model import Model, gold_codes
from textent.pairs import Pair
from textent.runtime.arrays import Booleans, Integers
from textent.runtime.progress import progress


@dataclass(frozen=True)
class Firing:
    pairs: int
    precision: float | None


@dataclass(frozen=True)
class Contribution:
    engine: str
    score_without: float | None
    """None for a system's only engine."""
    won: int
    lost: int
    """The pairs that the system gets right only without the engine. `won` counts those right only with it."""
    p_value: float
    positive: Firing
    """Positive outcomes, which are right if the pair is an entailment."""
    negative: Firing
    """Negative outcomes, which are right if the pair is a contradiction or, with two labels, not an entailment."""
    doubtful: Firing
    """Edits that do not preserve truth, or an unexplained H. These are right if the pair is not an entailment."""


@dataclass(frozen=True)
class Ablation:
    objective: str
    score: float
    pairs: int
    cross_validated: bool
    contributions: list[Contribution]


def ablate(model: Model, train: Sequence[Pair], test: Sequence[Pair] | None, ways: int) -> Ablation:
    """Train the system again without each engine in turn. Without test pairs, cross-validate."""
    model = build(describe(model), Model)  # The caller's model is left as it is.
    trial = _Trial(model, train, test, ways)
    engines = model.cascade.engines
    with progress("Ablating", len(engines) + 1) as advance:
        verdicts, judgements = trial.run(engines)
        advance(1)
        right, contributions = verdicts == trial.scored_gold, []
        for judgement, engine in zip(judgements, engines, strict=True):
            others = [other for other in engines if other is not engine]
            without = trial.run(others)[0] if others else verdicts
            still_right = without == trial.scored_gold
            won, lost = int((right & ~still_right).sum()), int((~right & still_right).sum())
            score = trial.score(without) if others else None
            contributions.append(
                Contribution(engine.name, score, won, lost, mcnemar(won, lost), *trial.firings(judgement))
            )
            advance(1)
    return Ablation(model.objective, trial.score(verdicts), len(verdicts), test is None, contributions)


class _Trial:
    """Trains and scores subsets of a system's engines, which share their measurements."""

    def __init__(self, model: Model, train: Sequence[Pair], test: Sequence[Pair] | None, ways: int) -> None:
        self._model = model
        self._model.ways, gold = gold_codes(train, ways)
        self._model.cascade.prepare(model.annotator)
        labelled = [pair for pair in test or () if pair.gold is not None]
        if test is not None and not labelled:
            raise DataError("No test pair has a gold label. Use --cross-validate, or labelled test pairs.")
        labels = self._model.labels
        test_gold = [labels.index(pair.gold.for_ways(len(labels))) for pair in labelled if pair.gold]
        self._gold = np.append(gold, test_gold).astype(np.int8)
        self._folds = assign_folds(train, gold, model.seed) if test is None else None
        self._training_size = len(train)
        self._scored = np.arange(0 if test is None else len(train), len(self._gold))
        self.scored_gold = self._gold[self._scored]
        self._pairs: AnnotatedPairs = model.annotate([*train, *labelled])
        owners = self._pairs.split.owners if self._pairs.split else np.arange(len(self._gold))
        self._parts = np.flatnonzero(np.isin(owners, self._scored))
        """The scored pairs or, if they are split, their claims. A claim has the label of its pair."""
        self._parts_gold = self._gold[owners[self._parts]]
        self._shared = SharedMeasurements(self._pairs)

    def run(self, engines: Sequence[Engine]) -> tuple[Integers, list[Judgement]]:
        model = copy(self._model)
        model.cascade = replace(model.cascade, engines=list(engines))
        measurements = self._shared.measure(engines)
        if self._folds is None:
            verdicts = model.fit_measured(measurements, self._gold, np.arange(self._training_size))[0]
        else:
            verdicts = model.cross_validate(measurements, self._gold, self._folds)[0]
        return verdicts[self._scored], model.cascade.judge(measurements)

    def score(self, verdicts: Integers) -> float:
        labels = self._model.labels
        gold, predicted = (
            [labels[code] for code in codes.tolist()] for codes in (self.scored_gold, verdicts)
        )
        return float(score_labels(gold, predicted, labels)[self._model.objective])

    def firings(self, judgement: Judgement) -> tuple[Firing, Firing, Firing]:
        outcomes, gold = judgement.outcomes[self._parts], self._parts_gold
        doubtful = outcomes == UNEXPLAINED
        if judgement.engine.abstains:
            found = (judgement.measurement.finding(index).edits for index in self._parts.tolist())
            doubtful = np.array(
                [any(not (e.relation.entails or e.relation.contradicts) for e in edits) for edits in found]
            )
        # With two labels or three, entailment is the first, and what a negative engine claims the second.
        return (
            _firing(outcomes == POSITIVE, gold == 0),
            _firing(outcomes == NEGATIVE, gold == 1),
            _firing(doubtful, gold != 0),
        )


def _firing(fired: Booleans, right: Booleans) -> Firing:
    return Firing(int(fired.sum()), float(right[fired].mean()) if fired.any() else None)
