import numpy as np
import pytest

from textent.learning.logistic import class_basis, softmax
from textent.learning.newton_step import NewtonStep
from textent.learning.pooled import fit_pooled, pooled_probabilities

PAIRS, TRAINED, PENALTY = 300, 240, 5.0
ROWS = np.arange(TRAINED)


def made_up(classes):
    random = np.random.default_rng(classes)
    signals = random.normal(1, 1, (PAIRS, 9))
    scores = (signals - 1) @ random.normal(0, 0.5, (9, classes))
    gold = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    leanings, groups = random.integers(-1, 2, 9).astype(float), random.integers(-1, 2, PAIRS)
    start = fit_pooled(signals[ROWS, :4], leanings[:4], groups[ROWS], gold[ROWS], classes, PENALTY)
    return (
        signals,
        leanings,
        groups,
        gold,
        NewtonStep(start, signals[:, :4], leanings[:4], groups, gold, ROWS),
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_the_step_is_the_one_that_the_whole_hessian_gives(classes):
    signals, leanings, groups, gold, step = made_up(classes)
    before, basis = pooled_probabilities(step.start, signals[:, :4], groups), class_basis(classes)
    standard = signals / signals[ROWS].std(axis=0)
    design = np.column_stack([standard, standard[:, :4] @ leanings[:4], standard[:, 4:] @ leanings[4:]])
    design = np.column_stack([design, np.ones(PAIRS)])
    is_added = np.array([0] * 4 + [1] * 5 + [0, 1, 0])
    hessian = np.diag(np.repeat([PENALTY] * 9 + [100, 100, 0.01], classes - 1))
    gradient = np.zeros(len(hessian))
    for row, shares in zip(ROWS, before, strict=False):
        curvature = basis.T @ (np.diag(shares) - np.outer(shares, shares)) @ basis
        hessian += np.kron(np.outer(design[row], design[row]), curvature)
        gradient += np.kron(design[row] * is_added, (np.eye(classes)[gold[row]] - shares) @ basis)
    moved = design @ np.linalg.solve(hessian, gradient).reshape(-1, classes - 1) @ basis.T
    after = pooled_probabilities(step.regression(signals[:, 4:], leanings[4:]), signals, groups)
    assert after == pytest.approx(softmax(np.log(before) + moved))
    assert np.abs(after - before).max() > 0.1


@pytest.mark.parametrize("classes", [2, 3])
def test_each_candidate_gets_the_odds_of_its_own_regression(classes):
    signals, leanings, groups, _, step = made_up(classes)
    signals[ROWS, 5] = signals[ROWS, 8] = 0.3
    log_odds = step.log_odds(signals[:, 4:6], signals[:, 6:], leanings[4:7])
    for candidate in range(3):
        used = [column for column in (0, 1, 2, 3, 4, 6 + candidate) if column != 8]
        regression = step.regression(signals[:, used[4:]], leanings[[4, 6][: len(used) - 4]])
        logs = np.log(pooled_probabilities(regression, signals[:, used], groups)).T
        assert log_odds[:, :, candidate] == pytest.approx(logs[1:] - logs[0])
