"""The scores of one split, as metrics.json has them. A score is None if no pair has a label."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from textent.edits import Outcome
from textent.evaluation.span_scores import span_scores
from textent.labels import TWO_WAY, Label
from textent.runtime.arrays import Floats, Integers
from textent.verdicts import Prediction

Scores = dict[str, Any]

Z_95 = 1.959963984540054
CALIBRATION_BINS = 10


def score(
    predictions: Sequence[Prediction], labels: Sequence[Label], by: Sequence[str] = ("task",)
) -> Scores:
    """Return all the scores of a test set. Pairs without a gold label count only in `unlabelled` and `engines`."""
    labelled = [prediction for prediction in predictions if prediction.pair.gold is not None]
    gold = [prediction.pair.gold for prediction in predictions]
    scores = score_labels(gold, [prediction.label for prediction in predictions], labels)
    labels = [Label(name) for name in scores["labels"]]
    return {
        **scores,
        **_calibration(labelled, len(labels)),
        **span_scores(predictions),
        "by": _breakdowns(labelled, labels, by),
        "engines": _engine_outcomes(predictions),
    }


def score_labels(gold: Sequence[Label | None], predicted: Sequence[Label], labels: Sequence[Label]) -> Scores:
    """Return the scores that need only labels.

    `confusion` has a row for each gold label and a column for each verdict, in the order of `labels`.
    """
    counts = Counter(zip(gold, predicted, strict=True))
    labels = shared_labels(labels, (label for both in counts for label in both))
    ways = len(labels)
    confusion = [[0] * ways for _ in labels]
    for (expected, verdict), count in counts.items():
        if expected is not None:
            confusion[labels.index(expected.for_ways(ways))][labels.index(verdict.for_ways(ways))] += count
    matrix = np.array(confusion)
    pairs, scores = int(matrix.sum()), confusion_scores(matrix)
    totals = {
        name: float(scores[name]) if pairs else None
        for name in ("accuracy", "f1", "macro_f1", "balanced_accuracy")
    }
    by_label = {
        "precision": scores["precisions"],
        "recall": scores["recalls"],
        "f1": scores["f1s"],
        "support": matrix.sum(axis=1),
        "predicted": matrix.sum(axis=0),
    }
    return {
        "pairs": pairs,
        "unlabelled": len(gold) - pairs,
        "accuracy": totals.pop("accuracy"),
        "accuracy_interval": list(wilson_interval(int(matrix.trace()), pairs)) if pairs else None,
        **totals,
        "labels": [label.value for label in labels],
        "classes": {
            label.value: {name: values[index].item() for name, values in by_label.items()}
            for index, label in enumerate(labels)
        },
        "confusion": confusion,
    }


def confusion_scores(confusions: Integers) -> dict[str, Floats]:
    """Return the scores of a confusion matrix, or of a stack of them. Entailment must be the first label.

    `precisions`, `recalls` and `f1s` have an axis for the labels. Means leave out the labels that do not occur.
    """
    hits = np.diagonal(confusions, axis1=-2, axis2=-1)
    support, predicted = confusions.sum(axis=-1), confusions.sum(axis=-2)
    recalls, f1s = _ratio(hits, support), _ratio(2 * hits, support + predicted)
    return {
        "accuracy": _ratio(hits.sum(axis=-1), support.sum(axis=-1)),
        "f1": f1s[..., 0],
        "macro_f1": _ratio(f1s.sum(axis=-1), np.count_nonzero(support + predicted, axis=-1)),
        "balanced_accuracy": _ratio(recalls.sum(axis=-1), np.count_nonzero(support, axis=-1)),
        "precisions": _ratio(hits, predicted),
        "recalls": recalls,
        "f1s": f1s,
    }


def shared_labels(labels: Sequence[Label], seen: Iterable[Label | None]) -> tuple[Label, ...]:
    """Return `labels`, or the two-way labels if `not_entailment` was seen, since it cannot be split in two."""
    return TWO_WAY if Label.NOT_ENTAILMENT in seen else tuple(labels)


def is_correct(prediction: Prediction, ways: int) -> bool | None:
    gold = prediction.pair.gold
    return None if gold is None else gold.for_ways(ways) is prediction.label.for_ways(ways)


def wilson_interval(correct: int, pairs: int) -> tuple[float, float]:
    """Return the 95% interval of an accuracy."""
    centre = correct + Z_95**2 / 2
    margin = Z_95 * math.sqrt(correct * (pairs - correct) / pairs + Z_95**2 / 4)
    scale = pairs + Z_95**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def _ratio(part: Any, whole: Any) -> Floats:
    """Return the quotient, or 0 where `whole` is 0. `part` is then 0 too."""
    return np.asarray(part / np.maximum(whole, 1))


def _calibration(labelled: Sequence[Prediction], ways: int) -> Scores:
    """Return the expected calibration error of the verdicts' confidence, over bins of equal width."""
    bins: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for prediction in labelled:
        confidence = float(prediction.confidence)
        if prediction.label.for_ways(ways) is not prediction.label:
            confidence = 1 - float(prediction.probabilities[Label.ENTAILMENT])
        index = min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)
        bins[index].append((confidence, bool(is_correct(prediction, ways))))
    reliability: list[dict[str, float]] = [
        {
            "pairs": len(members),
            "confidence": sum(confidence for confidence, _ in members) / len(members),
            "accuracy": sum(correct for _, correct in members) / len(members),
        }
        for _, members in sorted(bins.items())
    ]
    gap = sum(each["pairs"] * abs(each["confidence"] - each["accuracy"]) for each in reliability)
    return {"calibration_error": gap / len(labelled) if labelled else None, "reliability": reliability}


def _breakdowns(labelled: Sequence[Prediction], labels: Sequence[Label], columns: Sequence[str]) -> Scores:
    present = {column for prediction in labelled for column in prediction.pair.extra}
    breakdowns = {}
    for column in columns:
        if column in present:
            groups = defaultdict(list)
            for prediction in labelled:
                groups[str(prediction.pair.extra.get(column, ""))].append(prediction)
            breakdowns[column] = {value: _group_scores(groups[value], labels) for value in sorted(groups)}
    return breakdowns


def _group_scores(group: Sequence[Prediction], labels: Sequence[Label]) -> Scores:
    scores = score_labels([each.pair.gold for each in group], [each.label for each in group], labels)
    return {name: scores[name] for name in ("pairs", "accuracy", "accuracy_interval", "f1", "macro_f1")}


def _engine_outcomes(predictions: Sequence[Prediction]) -> dict[str, dict[str, int]]:
    counts = Counter((result.engine, result.outcome) for each in predictions for result in each.results)
    return {
        engine: {
            "fired": sum(counts[engine, outcome] for outcome in Outcome if outcome is not Outcome.NEUTRAL),
            **{outcome.value: counts[engine, outcome] for outcome in Outcome},
        }
        for engine in dict.fromkeys(engine for engine, _ in counts)
    }
