import numpy as np
from sklearn.linear_model import LogisticRegression

from textent.learning.pooled import fit_pooled, pooled_probabilities


def test_without_leanings_or_groups_it_is_a_ridge_regression():
    draw = np.random.default_rng(0)
    signals = draw.normal(size=(400, 4)) * [1, 2, 5, 1]
    gold = (signals[:, :3] / [1, 2, 5] + draw.normal(size=(400, 3))).argmax(axis=1)
    groups, standard = np.full(400, -1), (signals - signals.mean(axis=0)) / signals.std(axis=0)
    model = fit_pooled(signals, np.zeros(4), groups, gold, 3, 10.0)
    expected = LogisticRegression(C=0.1, tol=1e-8).fit(standard, gold).predict_proba(standard)
    np.testing.assert_allclose(pooled_probabilities(model, signals, groups), expected, atol=1e-3)


def test_groups_may_weigh_a_signal_in_opposite_ways():
    signals, groups = np.random.default_rng(0).normal(size=(400, 1)), np.arange(400) % 2
    gold = ((signals[:, 0] > 0) == groups).astype(int)
    model = fit_pooled(signals, np.zeros(1), groups, gold, 2, 1.0)
    assert (pooled_probabilities(model, signals, groups).argmax(axis=1) == gold).mean() > 0.95


def test_leanings_help_where_pairs_are_few():
    draw = np.random.default_rng(0)
    signals, groups = draw.normal(size=(2040, 60)), np.full(2040, -1)
    gold = (signals.sum(axis=1) < 0).astype(int)

    def accuracy(leaning):
        model = fit_pooled(signals[:40], np.full(60, leaning), groups[:40], gold[:40], 2, None)
        return (pooled_probabilities(model, signals, groups).argmax(axis=1) == gold)[40:].mean()

    assert accuracy(1.0) > accuracy(0.0) + 0.05
