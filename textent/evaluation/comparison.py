"""Compare systems on the same gold pairs, and test each against the first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from statistics import mean, mode, stdev
from typing import NamedTuple

from textent.errors import DataError, SettingError
from textent.evaluation.challenges import Challenge
from textent.evaluation.matching import verdicts_on
from textent.evaluation.scores import score_labels, shared_labels
from textent.evaluation.significance import BySeed, bootstrap_interval, holm, mcnemar, randomisation_test
from textent.evaluation.submissions import Submission
from textent.labels import THREE_WAY, TWO_WAY, Label
from textent.pairs import Pair

ALPHA = 0.05
METRIC_NAMES = {"accuracy": "accuracy", "f1": "F1", "macro_f1": "macro F1"}
MCNEMAR = "McNemar's exact test"
RANDOMISATION = "a paired randomisation test"


class System(NamedTuple):
    name: str
    submissions: Sequence[Submission]
    """The system's predictions under each seed."""


@dataclass
class Change:
    """A pair with the verdicts that two systems gave it."""

    id: str
    hypothesis: str
    gold: Label
    first_verdict: Label
    """The first system's verdict. With several seeds, both verdicts are the commonest ones."""
    verdict: Label


@dataclass
class Standing:
    name: str
    description: str
    score: float
    """The mean over seeds, as are the bounds of the interval."""
    seeds: int
    spread: float | None
    """The sample standard deviation over seeds, if there are several."""
    interval: tuple[float, float]
    challenge_score: float | None
    """The two-way score, by the challenge's own metric."""
    position: str | None
    won: int | None = None
    """The number of pairs that it gets right and the first system gets wrong."""
    lost: int | None = None
    p_value: float | None = None
    """Corrected for the number of comparisons."""
    won_pairs: list[Change] = field(default_factory=list)
    lost_pairs: list[Change] = field(default_factory=list)

    @property
    def significant(self) -> bool:
        return self.p_value is not None and self.p_value < ALPHA


@dataclass
class Comparison:
    metric: str
    ways: int
    pairs: int
    unlabelled: int
    challenge: Challenge | None
    test: str
    """The name of the significance test."""
    systems: list[Standing]


def compare(
    gold: Sequence[Pair],
    systems: Sequence[System],
    challenge: Challenge | None = None,
    metric: str | None = None,
    ways: int | None = None,
) -> Comparison:
    """Return each system's score, and its significance test against the first.

    By default the task is three-way if the gold labels and every system are, and the metric is the
    challenge's.
    """
    expected = [pair.gold for pair in gold if pair.gold is not None]
    if not expected:
        raise DataError("No pair has a gold label. Name a labelled file or set with --gold.")
    verdicts = [[verdicts_on(gold, each) for each in system.submissions] for system in systems]
    labels = shared_labels(THREE_WAY, chain(expected, *chain(*verdicts)))
    if ways == 3 and labels == TWO_WAY:
        raise SettingError("The gold labels or some predictions are two-way, so --ways 3 cannot be scored.")
    # Gold labels such as entails and neutral say nothing about contradiction.
    if ways == 2 or (ways is None and Label.CONTRADICTION not in expected):
        labels = TWO_WAY
    folded = {label: label.for_ways(len(labels)) for label in Label}
    expected = [folded[label] for label in expected]
    verdicts = [[[folded[label] for label in seed] for seed in seeds] for seeds in verdicts]
    metric = metric or (challenge.metric if challenge else "accuracy")
    standings = [
        _standing(system, expected, own, labels, metric, challenge)
        for system, own in zip(systems, verdicts, strict=True)
    ]
    is_exact = metric == "accuracy" and all(seed == seeds[0] for seeds in verdicts for seed in seeds)
    labelled, p_values = [pair for pair in gold if pair.gold is not None], []
    for standing, own in zip(standings[1:], verdicts[1:], strict=True):
        standing.won_pairs, standing.lost_pairs = _won_and_lost(labelled, expected, verdicts[0], own)
        standing.won, standing.lost = len(standing.won_pairs), len(standing.lost_pairs)
        p_values.append(
            mcnemar(standing.won, standing.lost)
            if is_exact
            else randomisation_test(expected, verdicts[0], own, labels, metric)
        )
    for standing, p_value in zip(standings[1:], holm(p_values), strict=True):
        standing.p_value = p_value
    test, unlabelled = MCNEMAR if is_exact else RANDOMISATION, len(gold) - len(expected)
    return Comparison(metric, len(labels), len(expected), unlabelled, challenge, test, standings)


def _won_and_lost(
    pairs: Sequence[Pair], gold: Sequence[Label], first: BySeed, other: BySeed
) -> tuple[list[Change], list[Change]]:
    won: list[Change] = []
    lost: list[Change] = []
    commonest = cache(mode)
    by_pair = zip(pairs, gold, zip(*first, strict=True), zip(*other, strict=True), strict=True)
    for pair, label, before, after in by_pair:
        if gain := after.count(label) * len(before) - before.count(label) * len(after):
            change = Change(pair.id, pair.hypothesis, label, commonest(before), commonest(after))
            (won if gain > 0 else lost).append(change)
    return won, lost


def _standing(
    system: System,
    gold: Sequence[Label],
    verdicts: BySeed,
    labels: Sequence[Label],
    metric: str,
    challenge: Challenge | None,
) -> Standing:
    by_seed = [score_labels(gold, each, labels) for each in verdicts]
    scores = [each[metric] for each in by_seed]
    intervals = [
        each["accuracy_interval"]
        if metric == "accuracy"
        else bootstrap_interval(each["confusion"], labels, metric)
        for each in by_seed
    ]
    low, high = map(mean, zip(*intervals, strict=True))
    official = position = None
    if challenge:
        official = mean(score_labels(gold, each, TWO_WAY)[challenge.metric] for each in verdicts)
        position = challenge.position(official)
    description = system.submissions[0].description if len(scores) == 1 else f"{len(scores)} seeds"
    spread = stdev(scores) if len(scores) > 1 else None
    return Standing(
        system.name, description, mean(scores), len(scores), spread, (low, high), official, position
    )
