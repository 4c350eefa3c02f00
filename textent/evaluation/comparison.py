"""Systems side by side on the same gold pairs, each tested against the first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from textent.errors import DataError, SettingError
from textent.evaluation.challenges import Challenge
from textent.evaluation.matching import verdicts_on
from textent.evaluation.scores import score_labels, shared_labels
from textent.evaluation.significance import bootstrap_interval, holm, mcnemar, randomisation_test
from textent.evaluation.submissions import Submission
from textent.labels import THREE_WAY, TWO_WAY, Label
from textent.pairs import Pair

ALPHA = 0.05
METRIC_NAMES = {"accuracy": "accuracy", "f1": "F1", "macro_f1": "macro F1"}


@dataclass
class Standing:
    name: str
    description: str
    score: float
    interval: tuple[float, float]
    challenge_score: float | None
    """Two-way, by the challenge's own metric."""
    position: str | None
    won: int | None = None
    """Pairs that it gets right and the first system gets wrong."""
    lost: int | None = None
    p_value: float | None = None
    """Corrected for the number of comparisons."""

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
    systems: list[Standing]


def compare(
    gold: Sequence[Pair],
    submissions: Sequence[Submission],
    challenge: Challenge | None = None,
    metric: str | None = None,
    ways: int | None = None,
) -> Comparison:
    """By default three-way if the gold labels and every system are, and by the challenge's metric."""
    expected = [pair.gold for pair in gold if pair.gold is not None]
    if not expected:
        raise DataError("No pair has a gold label. Name a labelled file or set with --gold.")
    verdicts = [verdicts_on(gold, submission) for submission in submissions]
    labels = shared_labels(THREE_WAY, chain(expected, *verdicts))
    if ways == 3 and labels == TWO_WAY:
        raise SettingError("The gold labels or some predictions are two-way, so --ways 3 cannot be scored.")
    # Gold labels such as entails and neutral say nothing about contradiction.
    if ways == 2 or (ways is None and Label.CONTRADICTION not in expected):
        labels = TWO_WAY
    expected, *verdicts = ([label.for_ways(len(labels)) for label in each] for each in (expected, *verdicts))
    metric = metric or (challenge.metric if challenge else "accuracy")
    systems = [
        _standing(submission, expected, own, labels, metric, challenge)
        for submission, own in zip(submissions, verdicts, strict=True)
    ]
    p_values = []
    for system, own in zip(systems[1:], verdicts[1:], strict=True):
        differing = [each for each in zip(expected, verdicts[0], own, strict=True) if each[1] is not each[2]]
        system.won = sum(label is verdict for label, _, verdict in differing)
        system.lost = sum(label is first for label, first, _ in differing)
        p_values.append(
            mcnemar(system.won, system.lost)
            if metric == "accuracy"
            else randomisation_test(expected, verdicts[0], own, labels, metric)
        )
    for system, p_value in zip(systems[1:], holm(p_values), strict=True):
        system.p_value = p_value
    return Comparison(metric, len(labels), len(expected), len(gold) - len(expected), challenge, systems)


def _standing(
    submission: Submission,
    gold: Sequence[Label],
    verdicts: Sequence[Label],
    labels: Sequence[Label],
    metric: str,
    challenge: Challenge | None,
) -> Standing:
    scores = score_labels(gold, verdicts, labels)
    low, high = (
        scores["accuracy_interval"]
        if metric == "accuracy"
        else bootstrap_interval(scores["confusion"], labels, metric)
    )
    official = score_labels(gold, verdicts, TWO_WAY)[challenge.metric] if challenge else None
    position = challenge.position(official) if challenge and official is not None else None
    return Standing(submission.name, submission.description, scores[metric], (low, high), official, position)
