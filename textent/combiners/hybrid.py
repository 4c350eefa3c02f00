"""One calibrated decision from the rules' proof, the edit distance and the scores of neural models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, Combiner, Decisions
from textent.combiners.hybrid_signals import evidence_of
from textent.combiners.logic import grounds_of, has_rules, proofs
from textent.combiners.proof import ProofStatus
from textent.components import learned
from textent.engines.engine import Engine, Judgement
from textent.engines.neural.engine import NeuralEngine
from textent.engines.neural.judgement import NeuralJudgement, neural_and_other
from textent.errors import SettingError
from textent.learning.opinions import Opinions, OpinionWeights, fit_weights, pulls, weigh
from textent.learning.training import Training
from textent.neural.models import BASE
from textent.runtime.arrays import Booleans, Floats, Integers
from textent.verdicts import Grounds

WEIGHTS_FILE = Path(__file__).with_name("hybrid_weights.json")
"""Weights by the name of the model that they weigh. experiments/weights/hybrid.py writes it."""
_PULL_TO_SHIPPED = 1.0
"""The penalty in training on moving a weight, so that a few pairs change little."""
_PROVED = {ProofStatus.PROVED: ENTAILMENT, ProofStatus.DISPROVED: CONTRADICTION}
_WORDS_OF_A_LONG_TEXT = 50


@dataclass(kw_only=True)
class Hybrid(Combiner):
    doubt: Annotated[float, Meta(ge=0, le=1)] = 0.25
    """A second neural engine reads a pair only where the verdict is at least this likely to be wrong."""

    weights: list[OpinionWeights] | None = learned()
    """For each neural engine."""

    def fit(self, judgements: Sequence[Judgement], training: Training) -> None:
        readers, others = _divided(judgements)
        rows = training.rows
        evidence = evidence_of(others, proofs(others)).of(rows)
        allowed = np.minimum(np.arange(3), training.ways - 1) == training.gold[rows, None]
        self.weights = [
            fit_weights(
                evidence,
                reader.measurement.probabilities(rows.tolist()),
                allowed,
                np.ones(len(rows)),
                _PULL_TO_SHIPPED,
                _shipped_for(reader),
            )
            for reader in readers
        ]

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        readers, others = _divided(judgements)
        weights = self.weights or list(map(_shipped_for, readers))
        pairs, found = readers[0].measurement.received, proofs(others)
        evidence = evidence_of(others, found)
        probabilities = weigh(evidence, readers[0].probabilities, weights[0])
        asked = np.zeros(len(pairs), bool)
        if len(readers) > 1:
            words = np.array([len(text.split()) for text in pairs.wording.texts])
            asked = in_doubt(probabilities, evidence, words, self.doubt) & ~(pairs.equal | pairs.blank)
            if pairs.split:  # the claim checker knows better which narrowed claims are in doubt
                asked &= ~pairs.split.narrowed
            readers[1].only_of(np.flatnonzero(asked).tolist())
            probabilities[asked] = weigh(evidence.of(asked), readers[1].probabilities[asked], weights[1])
        verdicts = probabilities.argmax(axis=1).astype(np.int8)

        def grounds(index: int) -> Grounds:
            by_rules, verdict = grounds_of(found[index], pairs[index].hypothesis), int(verdicts[index])
            if _PROVED.get(found[index].status) == verdict:
                return by_rules
            stage = int(asked[index])
            name, own = readers[stage].engine.name, int(readers[stage].probabilities[index].argmax())
            if by_rules.proved:
                return Grounds(f"judged: {name} outweighs the rules' reading", (name,))
            lack = f"; {by_rules.reason}" if has_rules(others) else ""
            if own == verdict:
                return replace(by_rules, reason=f"judged by {name}{lack}", decided_by=(name,))
            signals = tuple(pulls(evidence, weights[stage], index, verdict, own))
            return replace(by_rules, reason=f"judged: the signals outweigh {name}{lack}", weights=signals)

        return Decisions(verdicts, probabilities, grounds)

    def is_calibrated(self, engines: Sequence[Engine]) -> bool:
        models = {engine.model for engine in engines if isinstance(engine, NeuralEngine)}
        return self.weights is None and models <= _shipped().keys()


def in_doubt(probabilities: Floats, evidence: Opinions, words: Integers, doubt: float) -> Booleans:
    """Where a second reading is worth its cost, which is less for a short text.

    Doubt between contradiction and unknown counts half.
    """
    of_entailment = np.minimum(probabilities[:, ENTAILMENT], 1 - probabilities[:, ENTAILMENT])
    of_verdict = 1 - probabilities.max(axis=1)
    least = doubt * np.sqrt(np.minimum(words / _WORDS_OF_A_LONG_TEXT, 1))
    is_worth: Booleans = (np.maximum(of_entailment, of_verdict / 2) >= least) & (evidence.sureness < 1)
    return is_worth


def _divided(judgements: Sequence[Judgement]) -> tuple[list[NeuralJudgement], list[Judgement]]:
    readers, others = neural_and_other(judgements)
    if len(readers) not in (1, 2) or not others:
        raise SettingError(
            "combiner=hybrid needs the engine neural and at least one other. Use experiment=hybrid."
        )
    return readers, others


@cache
def _shipped() -> dict[str, OpinionWeights]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, OpinionWeights])


def _shipped_for(reader: NeuralJudgement) -> OpinionWeights:
    return _shipped().get(reader.engine.model) or _shipped()[BASE]
