import numpy as np

from textent.learning.opinions import Opinions, OpinionWeights, fit_weights, weigh

TRUE = OpinionWeights({"cue": (1.0, -1.5, 0.5)}, 0.6, -0.3)


def drawn(pairs):
    random = np.random.default_rng(0)
    evidence = Opinions({"cue": random.random(pairs)}, random.integers(2, size=pairs).astype(float))
    opinion = random.dirichlet([0.5] * 3, pairs)
    return evidence, opinion, random.multinomial(1, weigh(evidence, opinion, TRUE)).astype(bool)


def test_full_trust_and_no_signal_give_the_models_own_probabilities():
    opinion = np.array([[0.7, 0.2, 0.1]])
    evidence = Opinions({"cue": np.zeros(1)}, np.zeros(1))
    np.testing.assert_allclose(weigh(evidence, opinion, OpinionWeights(TRUE.signals, 1.0, 0.0)), opinion)


def test_the_fit_recovers_the_weights_from_a_mix_of_two_way_and_three_way_labels():
    evidence, opinion, allowed = drawn(20_000)
    allowed[::2, 1:] = ~allowed[::2, :1]
    fitted = fit_weights(evidence, opinion, allowed, np.ones(len(opinion)), penalty=0.1)
    np.testing.assert_allclose(
        [*fitted.signals["cue"], fitted.trust, fitted.trust_when_sure], [1, -1.5, 0.5, 0.6, -0.3], atol=0.1
    )


def test_pairs_that_count_for_nothing_leave_the_prior():
    evidence, opinion, allowed = drawn(50)
    assert fit_weights(evidence, opinion, allowed, np.zeros(50), penalty=1, prior=TRUE) == TRUE
