import json
import random

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from textent.edits import EngineResult, Outcome
from textent.evaluation.scores import score, score_labels, wilson_interval
from textent.labels import THREE_WAY, TWO_WAY, Label
from textent.pairs import Pair
from textent.verdicts import Grounds, Prediction

YES, NO = TWO_WAY


def prediction(gold, label, confidence=0.8, outcome=Outcome.NEUTRAL, **extra):
    probabilities = {each: confidence if each is label else 1 - confidence for each in TWO_WAY}
    results = (EngineResult("neg", outcome, 0.0, 0.5),)
    return Prediction(
        Pair("t", "h", "1", gold, extra), label, probabilities, True, results, Grounds(""), (), ()
    )


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(20))
def test_scores_equal_scikit_learn(seed):
    rng = random.Random(seed)
    labels, size = rng.choice([TWO_WAY, THREE_WAY]), rng.choice([1, 2, 5, 200])
    gold, predicted = (rng.choices(labels[rng.randint(0, 1) :], k=size) for _ in range(2))
    scores = score_labels(gold, predicted, labels)
    gold, predicted, names = ([label.value for label in each] for each in (gold, predicted, labels))
    by_class = metrics.precision_recall_fscore_support(gold, predicted, labels=names, zero_division=0)
    assert scores["accuracy"] == pytest.approx(metrics.accuracy_score(gold, predicted))
    assert scores["f1"] == pytest.approx(by_class[2][0])
    assert scores["macro_f1"] == pytest.approx(metrics.f1_score(gold, predicted, average="macro"))
    assert scores["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(gold, predicted))
    assert scores["confusion"] == metrics.confusion_matrix(gold, predicted, labels=names).tolist()
    for name, expected in zip(("precision", "recall", "f1", "support"), by_class, strict=True):
        assert [scores["classes"][label][name] for label in names] == pytest.approx(expected)


@pytest.mark.parametrize(("correct", "pairs"), [(0, 1), (1, 1), (7, 20), (543, 800)])
def test_the_interval_equals_scipy(correct, pairs):
    expected = binomtest(correct, pairs).proportion_ci(method="wilson")
    assert wilson_interval(correct, pairs) == pytest.approx(tuple(expected))


def test_calibration_error_weighs_each_bin_by_its_pairs():
    sure = [prediction(YES, YES, 0.95)] * 2 + [prediction(NO, YES, 0.95)]
    unsure = [prediction(NO, NO, 0.55)]
    expected = np.average([0.95 - 2 / 3, 1 - 0.55], weights=[3, 1])
    assert score(sure + unsure, TWO_WAY)["calibration_error"] == pytest.approx(expected)


def test_unlabelled_pairs_are_counted_but_not_scored():
    scores = score([prediction(YES, YES), prediction(None, NO, outcome=Outcome.NEGATIVE)], TWO_WAY)
    assert (scores["pairs"], scores["unlabelled"], scores["accuracy"]) == (1, 1, 1)
    assert scores["engines"]["neg"] == {
        "fired": 1,
        "neutral": 1,
        "positive": 0,
        "negative": 1,
        "unexplained": 0,
    }


@pytest.mark.parametrize("predictions", [[], [prediction(None, YES)]])
def test_without_labels_the_scores_are_null(predictions):
    scores = json.loads(json.dumps(score(predictions, TWO_WAY), allow_nan=False))
    assert {scores[name] for name in ("accuracy", "f1", "macro_f1", "calibration_error")} == {None}


def test_results_by_any_column():
    predictions = [prediction(YES, YES, genre="news"), prediction(YES, NO, genre="blog"), prediction(NO, NO)]
    by = score(predictions, TWO_WAY, by=["genre", "task"])["by"]
    assert list(by) == ["genre"]
    assert {name: group["accuracy"] for name, group in by["genre"].items()} == {"": 1, "blog": 0, "news": 1}


def test_two_way_gold_folds_three_way_verdicts():
    scores = score_labels([NO, NO, YES], [Label.CONTRADICTION, Label.UNKNOWN, Label.UNKNOWN], THREE_WAY)
    assert scores["confusion"] == [[0, 1], [0, 2]]
