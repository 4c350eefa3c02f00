import random

import numpy as np
import pytest
from scipy.stats import binomtest, permutation_test

from textent.evaluation.scores import wilson_interval
from textent.evaluation.significance import bootstrap_interval, holm, mcnemar, randomisation_test
from textent.labels import TWO_WAY


@pytest.mark.parametrize(("won", "lost"), [(0, 1), (5, 5), (9, 1), (56, 67), (10_300, 10_000)])
def test_mcnemar_is_the_exact_binomial_test(won, lost):
    assert mcnemar(won, lost) == pytest.approx(binomtest(won, won + lost).pvalue)


def test_systems_that_always_agree_do_not_differ():
    assert mcnemar(0, 0) == 1


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_randomising_accuracy_agrees_with_mcnemar():
    rng = random.Random(1)
    gold = rng.choices(TWO_WAY, k=300)
    one, other = (
        [each if rng.random() < skill else rng.choice(TWO_WAY) for each in gold] for skill in (0.4, 0.5)
    )
    triples = list(zip(gold, one, other, strict=True))
    exact = mcnemar(sum(a is not g is b for g, a, b in triples), sum(b is not g is a for g, a, b in triples))
    assert 0.01 < exact < 0.9
    for seeds in ([one], [one] * 5):
        p_value = randomisation_test(gold, seeds, [other] * 2, TWO_WAY, "accuracy")
        assert p_value == pytest.approx(exact, abs=0.025)


def test_randomising_seeds_agrees_with_a_permutation_test_of_each_pairs_mean():
    rng = random.Random(2)
    gold = rng.choices(TWO_WAY, k=200)
    one, other = (
        [[each if rng.random() < skill else rng.choice(TWO_WAY) for each in gold] for _ in range(seeds)]
        for skill, seeds in ((0.45, 3), (0.5, 2))
    )
    shares = [(np.array(system) == np.array(gold)).mean(axis=0) for system in (one, other)]
    expected = permutation_test(
        [shares[0] - shares[1]], np.mean, permutation_type="samples", random_state=0
    ).pvalue
    assert 0.01 < expected < 0.9
    assert randomisation_test(gold, one, other, TWO_WAY, "accuracy") == pytest.approx(expected, abs=0.025)


def test_bootstrapping_accuracy_agrees_with_wilson():
    interval = bootstrap_interval([[300, 100], [150, 250]], TWO_WAY, "accuracy")
    assert interval == pytest.approx(wilson_interval(550, 800), abs=0.004)
