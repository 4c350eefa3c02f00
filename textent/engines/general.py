"""The all-purpose engine: an algorithm, a cost scheme, rules and a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from msgspec import Meta

from textent.algorithms.algorithm import Algorithm, Costs
from textent.algorithms.overlap import Overlap
from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPairs
from textent.components import Component, learned
from textent.costs.links import Links
from textent.costs.scheme import CostScheme, batch_of, idf_costs, weigh
from textent.edits import EPSILON
from textent.engines.engine import NEGATIVE, POSITIVE, UNEXPLAINED, Engine, Judgement, Measurement
from textent.engines.general_edits import Scripts
from textent.errors import SettingError
from textent.learning.groups import UNGROUPED, group_names, group_numbers, large_groups
from textent.learning.logistic import fit_stack, logistic_probabilities
from textent.learning.thresholds import Bands, fit_bands, label_by_bands
from textent.learning.training import Training
from textent.rules.book import rule_book, rule_sources
from textent.runtime.arrays import Floats, Integers

UNTRAINED_THRESHOLD = 0.35
_DECIMALS = 5
"""Distances that differ only by rounding error must tie, or a threshold could fall between them."""
_ABOVE_ALL = 1.0


@dataclass(kw_only=True)
class Member(Component):
    """One way to measure the distance."""

    algorithm: Algorithm = field(default_factory=Overlap)
    cost: CostScheme = field(default_factory=idf_costs)


@dataclass(kw_only=True)
class GeneralEngine(Engine, Member):
    rules: str | list[str] = "builtin+wordnet"
    threshold: Annotated[float, Meta(ge=0, le=1)] | None = None
    """By default trained."""
    by_task: bool = False
    by_length: bool = False
    members: list[Member] = field(default_factory=list)
    """An ensemble, in place of `algorithm` and `cost`. The edits shown are those of its first member."""
    stack_penalty: float | None = None
    """With a number, a logistic regression with this ridge penalty weighs the members; else they are averaged."""

    weights: list[list[float]] | None = learned()
    groups: tuple[str, ...] = learned(())
    bands: tuple[Bands, ...] = learned(())
    """Those of each group, and last those of all pairs."""
    three_way: bool = learned(False)

    name = "general"
    span = 1000.0
    abstains = False

    @property
    def measures(self) -> Sequence[Member]:
        return self.members or [self]

    def check(self, annotator: Annotator) -> None:
        rule_sources(self.rules)
        if self.stack_penalty is not None and not 0 < self.stack_penalty < np.inf:
            raise SettingError(
                "engines.general.stack_penalty must be above 0, or null to average the members."
            )
        for member in self.measures:
            if member.algorithm.needs_parse and not annotator.parses:
                raise SettingError(
                    f"algorithm={member.algorithm.name} needs a dependency parse, which annotator={annotator.name} "
                    "does not make. Use annotator=spacy, or an algorithm such as token or overlap."
                )

    def measure(self, pairs: AnnotatedPairs) -> Measurement:
        book = rule_book(self.rules, pairs.lexicon.language.code)
        links = Links(pairs, book, spelling=any(member.cost.spelling for member in self.measures))
        signals = {}
        for number, member in enumerate(self.measures, 1):
            costs = weigh(links, batch_of([member.cost]), with_deletion=member.algorithm.deletes)
            distances = scheme_distances(member.algorithm, costs, pairs)[:, 0].astype(np.float64)
            signals[f"{member.algorithm.name} {number}"] = distances
            if number == 1:
                scripts = Scripts(member.algorithm, costs, links)
        return Measurement(pairs, pairs, np.mean(list(signals.values()), axis=0), scripts.finding, signals)

    def fit(self, measurement: Measurement, training: Training) -> None:
        names, rows = self._group_names(measurement), training.rows
        self.three_way = training.alone and training.ways == 3
        self.groups = tuple(large_groups(names))
        groups, ways = group_numbers(names, self.groups), 2 + self.three_way
        gold = np.minimum(training.gold, ways - 1)
        if self.stack_penalty is None:
            subsets = [*(rows[groups[rows] == group] for group in range(len(self.groups))), rows]
            fitted = [
                fit_bands(measurement.distances[some], gold[some], ways, training.objective)
                for some in subsets
            ]
        else:
            features = _stack_features(measurement, groups, len(self.groups))[rows]
            self.weights = fit_stack(
                features, len(measurement.signals), gold[rows], ways, self.stack_penalty
            ).tolist()
            distances = 1 - logistic_probabilities(features, np.array(self.weights))[:, 0]
            # For accuracy the likeliest label wins: that varies less from sample to sample than the best cut.
            is_cut = training.objective != "accuracy"
            fitted = [fit_bands(distances, gold[rows] > 0, 2, training.objective)] if is_cut else []
        self.bands = tuple(
            bands._replace(near=min(bands.near, _ABOVE_ALL), far=min(bands.far, _ABOVE_ALL))
            for bands in fitted
        )

    def judge(self, measurement: Measurement) -> Judgement:
        pairs, distances = measurement.received, measurement.distances
        groups = np.full(len(pairs), UNGROUPED)
        if self.groups:
            groups = group_numbers(self._group_names(measurement), self.groups)
        if self.weights is not None:
            features = _stack_features(measurement, groups, len(self.groups))
            distances, thresholds, labels = self._by_stack(
                logistic_probabilities(features, np.array(self.weights))
            )
        elif self.bands and self.threshold is None:
            bands = Bands(*np.array(self.bands)[groups].T)
            labels = label_by_bands(bands, distances).astype(np.int8)
            is_far = (bands.far < _ABOVE_ALL) & (distances > (bands.near + bands.far) / 2)
            thresholds = np.where(is_far, bands.far, bands.near)
        else:
            thresholds = np.full(
                len(pairs), UNTRAINED_THRESHOLD if self.threshold is None else self.threshold
            )
            labels = np.where(distances <= thresholds, 0, 2)
        outcomes = np.array([POSITIVE, NEGATIVE if self.three_way else UNEXPLAINED, UNEXPLAINED])[labels]
        # A stack may put any pair past its threshold, but not one whose hypothesis the text wholly covers.
        covered = (measurement.distances == 0) & (outcomes == UNEXPLAINED)
        outcomes[covered], distances = POSITIVE, np.where(covered, 0, distances)
        outcomes[pairs.equal], outcomes[pairs.blank] = POSITIVE, UNEXPLAINED
        return Judgement(self, measurement, np.where(pairs.equal, EPSILON, distances), thresholds, outcomes)

    def _group_names(self, measurement: Measurement) -> list[str]:
        return group_names(measurement.received.pairs, self.by_task, self.by_length)

    def _by_stack(self, probabilities: Floats) -> tuple[Floats, Floats, Integers]:
        """Distances, thresholds and labels. The distance is the probability of anything but entailment."""
        distances, rivals = 1 - probabilities[:, 0], probabilities[:, 1:]
        thresholds = 1 - rivals.max(axis=1) if self.three_way else np.full(len(distances), 0.5)
        if self.threshold is not None or self.bands:
            thresholds[:] = self.bands[0].near if self.threshold is None else self.threshold
        return distances, thresholds, np.where(distances <= thresholds, 0, 1 + rivals.argmax(axis=1))


def _stack_features(measurement: Measurement, groups: Integers, group_count: int) -> Floats:
    return np.column_stack([*measurement.signals.values(), groups[:, None] == np.arange(group_count)])


def scheme_distances(algorithm: Algorithm, costs: Costs, pairs: AnnotatedPairs) -> Floats:
    """The distance of each pair under each cost scheme. A run has one scheme, and a search many."""
    return final_distances(algorithm.distances(costs) * costs.scale, pairs)


def final_distances(scaled: Floats, pairs: AnnotatedPairs) -> Floats:
    """An algorithm's scaled distances, rounded, and with fixed values for equal and empty texts."""
    distances = scaled.clip(0, 1).round(_DECIMALS)
    distances[pairs.equal] = EPSILON
    distances[pairs.blank] = 1
    return distances
