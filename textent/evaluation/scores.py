"""The scores of one split, as they stand in metrics.json. A score that no labelled pair defines is None."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from textent.edits import Outcome
from textent.evaluation.span_scores import span_scores
from textent.labels import TWO_WAY, Label
from textent.verdicts import Prediction

Scores = dict[str, Any]

Z_95 = 1.959963984540054
CALIBRATION_BINS = 10


def score(
    predictions: Sequence[Prediction], labels: Sequence[Label], by: Sequence[str] = ("task",)
) -> Scores:
    """Pairs without a gold label are counted, and take part only in `engines`."""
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
    """`confusion` has a row for each gold label and a column for each verdict, in the order of `labels`."""
    counts = Counter(zip(gold, predicted, strict=True))
    labels = shared_labels(labels, (label for both in counts for label in both))
    ways = len(labels)
    confusion = [[0] * ways for _ in labels]
    for (expected, verdict), count in counts.items():
        if expected is not None:
            confusion[labels.index(expected.for_ways(ways))][labels.index(verdict.for_ways(ways))] += count
    scores = score_confusion(confusion, labels)
    return {"pairs": scores["pairs"], "unlabelled": len(gold) - scores["pairs"]} | scores


def score_confusion(confusion: list[list[int]], labels: Sequence[Label]) -> Scores:
    ways, pairs = len(labels), sum(map(sum, confusion))
    correct = sum(confusion[index][index] for index in range(ways))
    classes = [_class_scores(confusion, index) for index in range(ways)]
    return {
        "pairs": pairs,
        "accuracy": correct / pairs if pairs else None,
        "accuracy_interval": list(wilson_interval(correct, pairs)) if pairs else None,
        "f1": classes[labels.index(Label.ENTAILMENT)]["f1"] if pairs else None,
        "macro_f1": _mean([each["f1"] for each in classes if each["support"] or each["predicted"]]),
        "balanced_accuracy": _mean([each["recall"] for each in classes if each["support"]]),
        "labels": [label.value for label in labels],
        "classes": {label.value: each for label, each in zip(labels, classes, strict=True)},
        "confusion": confusion,
    }


def shared_labels(labels: Sequence[Label], seen: Iterable[Label | None]) -> tuple[Label, ...]:
    """`not_entailment` cannot be split in two, so one such label makes the whole task two-way."""
    return TWO_WAY if Label.NOT_ENTAILMENT in seen else tuple(labels)


def is_correct(prediction: Prediction, ways: int) -> bool | None:
    gold = prediction.pair.gold
    return None if gold is None else gold.for_ways(ways) is prediction.label.for_ways(ways)


def wilson_interval(correct: int, pairs: int) -> tuple[float, float]:
    """The 95% interval of an accuracy."""
    centre = correct + Z_95**2 / 2
    margin = Z_95 * math.sqrt(correct * (pairs - correct) / pairs + Z_95**2 / 4)
    scale = pairs + Z_95**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def _class_scores(confusion: list[list[int]], index: int) -> Scores:
    hits, support = confusion[index][index], sum(confusion[index])
    predicted = sum(row[index] for row in confusion)
    return {
        "precision": hits / predicted if hits else 0.0,
        "recall": hits / support if hits else 0.0,
        "f1": 2 * hits / (support + predicted) if hits else 0.0,
        "support": support,
        "predicted": predicted,
    }


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None


def _calibration(labelled: Sequence[Prediction], ways: int) -> Scores:
    """The expected calibration error of the verdicts' confidence, over bins of equal width."""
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
