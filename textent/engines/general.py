"""The all-purpose engine: an algorithm, a cost scheme, rules and a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from textent.algorithms.algorithm import NO_WORD, Algorithm, Costs, Step
from textent.algorithms.overlap import Overlap
from textent.annotation.annotator import Annotator
from textent.annotation.corpus import AnnotatedPair, AnnotatedPairs
from textent.arrays import Floats, Integers
from textent.components import Component, learned
from textent.costs.links import LinkKind, Links
from textent.costs.scheme import CostScheme, idf_costs, lanes_of, weigh
from textent.edits import EPSILON, Edit, Operation, Relation
from textent.engines.engine import NEGATIVE, POSITIVE, UNEXPLAINED, Engine, Finding, Judgement, Measurement
from textent.errors import SettingError
from textent.learning.groups import UNGROUPED, group_names, group_numbers, large_groups
from textent.learning.logistic import fit_logistic, logistic_probabilities
from textent.learning.thresholds import Bands, fit_bands, label_by_bands
from textent.learning.training import Training
from textent.rules.book import rule_book, rule_sources

UNTRAINED_THRESHOLD = 0.35
_DECIMALS = 5
"""Distances that differ only by rounding error must tie, or a threshold could fall between them."""
_BELOW_ALL, _ABOVE_ALL = -EPSILON, 1.0
_SAME_WORD = {
    LinkKind.CASE: "same word in another case",
    LinkKind.LEMMA: "same lemma",
    LinkKind.LEMMA_AND_STEM: "same stem",
    LinkKind.STEM: "same stem",
    LinkKind.SPELLING: "similar spelling",
}


@dataclass(kw_only=True)
class Member(Component):
    """One way to measure the distance."""

    algorithm: Algorithm = field(default_factory=Overlap)
    cost: CostScheme = field(default_factory=idf_costs)


@dataclass(kw_only=True)
class GeneralEngine(Engine, Member):
    rules: str | list[str] = "builtin+wordnet"
    threshold: float | None = None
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
        for member in self.measures:
            if member.algorithm.needs_parse and not annotator.parses:
                raise SettingError(
                    f"algorithm={member.algorithm.name} needs a dependency parse, which annotator={annotator.name} "
                    "does not make. Use annotator=spacy, or an algorithm such as token or overlap."
                )

    def measure(self, pairs: AnnotatedPairs, earlier: Sequence[Measurement]) -> Measurement:
        book = rule_book(self.rules, pairs.lexicon.language.code)
        links = Links(pairs, book, spelling=any(member.cost.spelling for member in self.measures))
        signals = {}
        for number, member in enumerate(self.measures, 1):
            costs = weigh(links, lanes_of([member.cost]), with_deletion=member.algorithm.deletes)
            distances = lane_distances(member.algorithm, costs, pairs)[:, 0].astype(np.float64)
            signals[f"{member.algorithm.name} {number}"] = distances
            if number == 1:
                scripts = _Scripts(member.algorithm, costs, links)
        return Measurement(pairs, pairs, np.mean(list(signals.values()), axis=0), scripts.finding, signals)

    def fit(self, measurement: Measurement, training: Training) -> None:
        rows, names = training.rows, self._group_names(measurement)
        self.three_way = training.alone and training.ways == 3
        self.groups = tuple(large_groups(names))
        groups = group_numbers(names, self.groups)
        gold = training.gold if self.three_way else np.minimum(training.gold, 1)
        if self.stack_penalty is not None:
            features = self._stack_features(measurement, groups)
            self.weights = fit_logistic(
                features[rows], np.minimum(gold[rows], 1), 2, self.stack_penalty
            ).tolist()
        distances = self._distances(measurement, groups)
        # A stack has already shifted each group's distances, and shares one threshold.
        subsets = [rows if self.weights else rows[groups[rows] == group] for group in range(len(self.groups))]
        fitted = [
            fit_bands(distances[some], gold[some], 2 + self.three_way, training.objective)
            for some in [*subsets, rows]
        ]
        if self.weights and training.objective == "accuracy" and not self.three_way:
            # The regression's own boundary varies less from sample to sample than the best cut does.
            fitted = [bands._replace(near=0.5) for bands in fitted]
        self.bands = tuple(b._replace(near=_finite(b.near), far=_finite(b.far)) for b in fitted)

    def judge(self, measurement: Measurement) -> Judgement:
        groups = np.full(len(measurement.distances), UNGROUPED)
        if self.groups:
            groups = group_numbers(self._group_names(measurement), self.groups)
        distances = self._distances(measurement, groups)
        if self.threshold is not None or not self.bands:
            threshold = UNTRAINED_THRESHOLD if self.threshold is None else self.threshold
            thresholds = np.full(len(distances), threshold)
            outcomes = np.where(distances <= threshold, POSITIVE, UNEXPLAINED)
        else:
            bands = Bands(*np.array(self.bands)[groups].T)
            by_label = np.array([POSITIVE, NEGATIVE if self.three_way else UNEXPLAINED, UNEXPLAINED])
            outcomes = by_label[label_by_bands(bands, distances).astype(np.int8)]
            beyond_middle = distances > (bands.near + bands.far) / 2
            thresholds = np.where(
                self.three_way & (bands.far < _ABOVE_ALL) & (beyond_middle | (bands.near < 0)),
                bands.far,
                bands.near,
            )
        outcomes[measurement.received.equal] = POSITIVE
        outcomes[measurement.received.blank] = UNEXPLAINED
        return Judgement(self, measurement, distances, thresholds, outcomes)

    def _group_names(self, measurement: Measurement) -> list[str]:
        return group_names(measurement.received.pairs, self.by_task, self.by_length)

    def _stack_features(self, measurement: Measurement, groups: Integers) -> Floats:
        in_group = groups[:, None] == np.arange(len(self.groups))
        return np.column_stack([*measurement.signals.values(), in_group])

    def _distances(self, measurement: Measurement, groups: Integers) -> Floats:
        if self.weights is None:
            return measurement.distances
        not_entailed = logistic_probabilities(
            self._stack_features(measurement, groups), np.array(self.weights)
        )[:, 1]
        return np.where(measurement.received.equal, EPSILON, not_entailed.round(_DECIMALS))


def lane_distances(algorithm: Algorithm, costs: Costs, pairs: AnnotatedPairs) -> Floats:
    """The distance of each pair under each cost scheme. A run has one scheme, and a search many."""
    distances = (algorithm.distances(costs) * costs.scale).clip(0, 1).round(_DECIMALS)
    distances[pairs.equal] = EPSILON
    distances[pairs.blank] = 1
    return distances


def _finite(cut: float) -> float:
    return float(np.clip(cut, _BELOW_ALL, _ABOVE_ALL))


class _Scripts:
    """Edit scripts, made only for the pairs that someone looks at."""

    def __init__(self, algorithm: Algorithm, costs: Costs, links: Links) -> None:
        self._algorithm, self._costs, self._links = algorithm, costs, links

    def finding(self, index: int) -> Finding:
        pairs = self._links.pairs
        if pairs.blank[index]:
            return Finding()
        pair = pairs[index]
        first_word = int(self._costs.hypothesis_offsets[index])
        steps = self._algorithm.script(self._costs, index)
        if (scale := float(self._costs.scale[index, 0])) != 1:
            steps = [step._replace(cost=step.cost * scale) for step in steps]
        evidence = {
            pair.text[step.text].sentence
            for step in steps
            if step.link is not None and self._weighty[first_word + step.hypothesis]
        }
        return Finding([self._edit(step, pair) for step in steps], evidence=tuple(sorted(evidence)))

    @cached_property
    def _weighty(self) -> list[bool]:
        return list((self._costs.insertion[:, 0] > 0).tolist())

    @cached_property
    def _kinds(self) -> list[int]:
        return list(self._links.kinds.tolist())

    def _edit(self, step: Step, pair: AnnotatedPair) -> Edit:
        t, h, cost, link = step
        if h == NO_WORD:
            return Edit(Operation.DELETE, pair.text[t].form, "", (t,), (), cost, Relation.FORWARD)
        after = pair.hypothesis[h].form
        if t == NO_WORD:
            return Edit(Operation.INSERT, "", after, (), (h,), cost, Relation.REVERSE)
        edit = Edit(Operation.SUBSTITUTE, pair.text[t].form, after, (t,), (h,), cost, Relation.EQUIVALENT)
        if link is None:
            edit.relation = Relation.INDEPENDENT
        elif (kind := self._kinds[link]) == LinkKind.FORM:
            edit.operation = Operation.KEEP
        elif kind in _SAME_WORD:
            edit.rule, edit.source = _SAME_WORD[LinkKind(kind)], "cost scheme"
        else:
            rule = self._links.rule(link)
            edit.rule, edit.source, edit.probability = str(rule), rule.source, rule.probability
            edit.relation = Relation.FORWARD if kind == LinkKind.HYPERNYM else Relation.EQUIVALENT
        return edit
