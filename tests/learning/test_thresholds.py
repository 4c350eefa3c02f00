from functools import partial
from itertools import combinations_with_replacement, permutations, product

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from textent.learning.calibration import with_verdict_leading
from textent.learning.logistic import fit_logistic, logistic_probabilities
from textent.learning.objectives import OBJECTIVES, objective_code, objective_of
from textent.learning.thresholds import SortedPairs, fit_bands, fit_splits, label_by_bands

SCIKIT_LEARN = {
    "accuracy": metrics.accuracy_score,
    "f1": partial(metrics.f1_score, labels=[0], average="macro", zero_division=0),
    "macro_f1": partial(metrics.f1_score, average="macro", zero_division=0),
    "balanced_accuracy": metrics.balanced_accuracy_score,
}


def objective(name, gold, predicted):
    return objective_of(np.bincount(gold * 3 + predicted, minlength=9).reshape(3, 3), objective_code(name))


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize("ways", [2, 3])
def test_objectives_equal_scikit_learn(name, ways):
    gold, predicted = np.random.default_rng(0).integers(ways, size=(2, 50))
    assert objective(name, gold, predicted) == pytest.approx(SCIKIT_LEARN[name](gold, predicted))


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize("ways", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_no_bands_beat_the_fitted_ones(name, ways, seed):
    rng = np.random.default_rng(seed)
    gold = rng.choice(ways, 70, p=rng.dirichlet([4] * ways))
    distances = np.round(rng.permutation(3)[gold] * 0.1 + rng.random(70) * 0.3 - seed * 0.03, 2).clip(0)
    cuts = np.unique([0, *distances])
    if ways == 2:
        labellings = [(distances > cut).astype(int) for cut in cuts]
    else:
        labellings = [
            np.array(order)[(distances > near).astype(int) + (distances > far)]
            for order in permutations(range(3))
            for near, far in combinations_with_replacement(cuts, 2)
            if order[0] == 0
            or (
                order[0] == 1
                and 1 in gold[distances <= near]
                and 0 in gold[(near < distances) & (distances <= far) if order[1] == 0 else far < distances]
            )
        ]
    fitted = label_by_bands(fit_bands(distances, gold, ways, name), distances)
    assert objective(name, gold, fitted) == pytest.approx(
        max(objective(name, gold, each) for each in labellings)
    )


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize("ways", [2, 3])
def test_splits_fitted_together_get_the_bands_that_they_get_alone(name, ways):
    rng = np.random.default_rng(ways)
    splits = np.array(list(product([False, True], repeat=4)))
    for count in (0, 1, 2, 5, 12, 60):
        gold, folds = rng.integers([[ways], [4]], size=(2, count), dtype=np.int8)
        distances = (rng.integers(8, size=(9, count)) + gold * rng.integers(-2, 3, size=(9, 1))).clip(0) / 10
        order = distances.argsort()
        pairs = SortedPairs(np.sort(distances), gold[order], folds[order])
        alone = [
            [list(fit_bands(row[split[folds]], gold[split[folds]], ways, name)) for split in splits]
            for row in distances
        ]
        assert fit_splits(pairs, splits, ways, objective_code(name)).tolist() == alone


def test_contradictions_may_take_the_nearest_band():
    bands = fit_bands(np.array([0.1, 0.1, 0.3, 0.4, 0.8, 0.9]), np.array([1, 1, 0, 0, 2, 2]), 3, "accuracy")
    assert bands == pytest.approx((0.2, 0.6, 1, 0, 2))


def test_f1_leaves_the_other_two_bands_to_accuracy():
    distances, gold = np.array([0.1, 0.2, 0.4, 0.5, 0.8, 0.9]), np.array([0, 0, 1, 1, 2, 2])
    for labels in (gold, np.array([0, 2, 1])[gold]):
        assert label_by_bands(fit_bands(distances, labels, 3, "f1"), distances).tolist() == labels.tolist()


def test_softmax_regression_equals_scikit_learn():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(300, 4))
    gold = (features[:, :3] + rng.normal(size=(300, 3))).argmax(axis=1)
    expected = LogisticRegression(C=0.5, tol=1e-9).fit(features, gold).predict_proba(features)
    assert logistic_probabilities(features, fit_logistic(features, gold, 3, 2.0)) == pytest.approx(
        expected, abs=1e-3
    )


def test_verdict_is_made_the_likeliest_label_and_otherwise_left_alone():
    rng = np.random.default_rng(0)
    probabilities, verdicts = rng.dirichlet([1, 1, 1], 500), rng.integers(3, size=500)
    leading = with_verdict_leading(verdicts, probabilities)
    clear = probabilities[np.arange(500), verdicts] > 0.51
    assert np.array_equal(leading.argmax(axis=1), verdicts)
    assert leading.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(leading[clear], probabilities[clear])
