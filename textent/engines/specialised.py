"""An engine for one phenomenon, written as plain Python on one pair."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPair, AnnotatedPairs
from textent.components import learned
from textent.corpora.monothematic import bundled_names, bundled_pairs
from textent.costs.schema import price
from textent.edits import EPSILON, Edit, Operation, Relation
from textent.engines.engine import NEGATIVE, NEUTRAL, POSITIVE, Engine, Finding, Judgement, Measurement
from textent.errors import SettingError
from textent.labels import Label
from textent.learning.thresholds import fit_threshold
from textent.learning.training import Training
from textent.rules.book import RuleBook, rule_book, rule_sources
from textent.runtime.arrays import Floats

NOTHING = Finding()
UNTRAINED_THRESHOLD = 0.5


@dataclass(kw_only=True)
class SpecialisedEngine(Engine):
    """The distance is 0 when neutral, up to the threshold when positive, and above it when negative."""

    rules: str | list[str] = "builtin+wordnet"
    threshold: float | None = None
    """By default trained: on the bundled monothematic set of the engine's name, else on the run's pairs."""
    trained_threshold: float | None = learned()

    _language = "en"

    def __post_init__(self) -> None:
        if self.threshold is not None and not EPSILON <= self.threshold < np.inf:
            raise SettingError(
                f"engines.{self.name}.threshold must be at least {EPSILON}, or null to train it."
            )

    @abstractmethod
    def examine(self, pair: AnnotatedPair) -> Finding:
        """The edits that this engine's phenomenon explains, and the text after them; else NOTHING."""

    @cached_property
    def rule_book(self) -> RuleBook:
        return rule_book(self.rules, self._language)

    def check(self, annotator: Annotator) -> None:
        super().check(annotator)
        self._language = annotator.language
        rule_sources(self.rules)

    def measure(self, pairs: AnnotatedPairs) -> Measurement:
        settled = (pairs.equal | pairs.blank).tolist()
        findings = [
            NOTHING if done else self.examine(pair) for pair, done in zip(pairs, settled, strict=True)
        ]
        entailing, contradicting = np.zeros((2, len(pairs)))
        entailing[pairs.equal] = EPSILON
        changed = {}
        for index, finding in enumerate(findings):
            if finding.edits or finding.rewritten is not None:
                changed[index] = pairs[index].after(
                    finding.edits, finding.rewritten, renews=finding.text is None
                )
                # The costliest edit, not the sum: many good synonyms must not add up to a contradiction.
                for edit in finding.edits:
                    edit.phenomenon = edit.phenomenon or self.name
                    side = contradicting if edit.relation.contradicts else entailing
                    side[index] = max(side[index], edit.cost)
        return Measurement(
            pairs,
            pairs.replacing(changed),
            np.where(contradicting > 0, contradicting, entailing),
            findings.__getitem__,
            {"entailing": entailing, "contradicting": contradicting},
        )

    def prepare(self, annotator: Annotator) -> None:
        if self._has_own_set(annotator.language) and self.threshold is None:
            pairs = list(bundled_pairs(self.name, "train"))
            distances = self.measure(annotator.annotate(pairs)).distances
            self._train(distances, np.array([pair.gold is not Label.ENTAILMENT for pair in pairs]))

    def fit(self, measurement: Measurement, training: Training) -> None:
        if not self._has_own_set(measurement.received.lexicon.language.code):
            self._train(measurement.distances[training.rows], training.gold[training.rows] > 0)

    def judge(self, measurement: Measurement) -> Judgement:
        threshold = self.threshold or self.trained_threshold or UNTRAINED_THRESHOLD
        contradicting = measurement.signals["contradicting"]
        # However weak an entailment rule is, it is no evidence of a contradiction.
        distances = np.where(contradicting > 0, contradicting, np.minimum(measurement.distances, threshold))
        outcomes = np.where(distances > threshold, NEGATIVE, np.where(distances > 0, POSITIVE, NEUTRAL))
        return Judgement(self, measurement, distances, np.full(len(distances), threshold), outcomes)

    def _has_own_set(self, language: str) -> bool:
        return language == "en" and self.name in bundled_names()

    def _train(self, distances: Floats, is_negative: np.ndarray) -> None:
        fired = distances > 0
        threshold = fit_threshold(distances[fired], is_negative[fired], "accuracy")
        self.trained_threshold = threshold if 0 < threshold < np.inf else None


def explained_edit(
    pair: AnnotatedPair,
    text_positions: Sequence[int],
    hypothesis_positions: Sequence[int],
    relation: Relation,
    rule: str,
    probability: float = 1.0,
    source: str = "builtin",
    firm: bool = True,
) -> Edit:
    """The edit that turns these words of the text into those of the hypothesis, priced by the schema.

    `relation` holds between the whole sentences, so it already allows for negations and quantifiers
    above the words. REVERSE and INDEPENDENT edits are free: they leave the engine neutral, and tell
    `logic` and `learned` why the hypothesis does not follow. An edit that is not `firm` is a hint, on
    which no proof may rest.
    """
    operation = Operation.SUBSTITUTE
    if not (text_positions and hypothesis_positions):
        operation = Operation.DELETE if text_positions else Operation.INSERT
    return Edit(
        operation,
        pair.text.phrase(text_positions),
        pair.hypothesis.phrase(hypothesis_positions),
        tuple(text_positions),
        tuple(hypothesis_positions),
        price(operation, relation, probability),
        relation,
        rule,
        source,
        probability,
        firm=firm,
    )
