import random

import pytest

from textent.cascade import Cascade
from textent.engines.neural.engine import NeuralEngine
from textent.engines.neural.excerpts import excerpts_of
from textent.labels import Label
from textent.model import Model
from textent.neural.models import SMALL
from textent.neural.scorer import NeuralScorer
from textent.pairs import Pair

WORDS = ["rain", "walls", "gardens", "prices", "rivers", "music", "bread", "trains"]


def filler(sentences, seed=0):
    chance = random.Random(seed)
    return [
        "The report then turns to {} and {} in some detail.".format(*chance.sample(WORDS, 2))
        for _ in range(sentences)
    ]


def explained(light, sentences, hypothesis, **settings):
    model = Model(annotator=light, cascade=Cascade(engines=[NeuralEngine(model=SMALL, **settings)]))
    [prediction] = model.explain([Pair(" ".join(sentences), hypothesis)])
    return prediction.label, prediction.results[0].evidence


@pytest.fixture(scope="module")
def encoder():
    return NeuralScorer(SMALL).encoder


@pytest.mark.parametrize(
    ("hypothesis", "label"),
    [
        ("Marta Lind bought a lighthouse.", Label.ENTAILMENT),
        ("Marta Lind never bought a lighthouse.", Label.CONTRADICTION),
    ],
)
def test_the_evidence_at_the_end_of_20000_words_decides(light, hypothesis, label):
    verdict, evidence = explained(
        light, [*filler(1850), "In June Marta Lind bought the old lighthouse."], hypothesis
    )
    assert verdict is label
    assert 1850 in evidence
    assert len(evidence) <= 4


def test_evidence_from_far_apart_is_read_together(light):
    text = ["Marta Lind is a violinist.", *filler(80), "Oskar Berg repairs clocks."]
    label, evidence = explained(light, text, "Marta Lind is a violinist and Oskar Berg repairs clocks.")
    assert label is Label.ENTAILMENT
    assert {0, 81} <= set(evidence)


def test_a_text_that_fits_is_read_whole(light):
    assert explained(light, filler(5), "There is a report.")[1] == (0, 1, 2, 3, 4)


def test_every_part_of_a_long_hypothesis_must_follow(light):
    facts = [
        "Marta Lind plays the violin in Oslo.",
        "Oskar Berg repairs old clocks at home.",
        "Ines Vale grows red tulips.",
    ]
    text = [*facts, *filler(3)]
    assert explained(light, text, " ".join(facts), max_tokens=32)[0] is Label.ENTAILMENT
    denial = " ".join([*facts[:2], "Ines Vale grows no tulips."])
    assert explained(light, text, denial, max_tokens=32)[0] is Label.CONTRADICTION


@pytest.mark.parametrize("seed", range(8))
def test_excerpts_fit_the_window_and_can_hold_every_word(light, encoder, seed):
    chance = random.Random(seed)

    def passage(length):
        ends = ["", "", ".", "x" * 300] if seed % 2 else [""]
        return " ".join(f"W{chance.randrange(500)}{chance.choice(ends)}" for _ in range(length))

    pair = light.annotate([Pair(passage(chance.randint(50, 200)), passage(chance.randint(1, 30)))])[0]
    window = chance.choice([32, 64, 512])
    chosen = excerpts_of(pair.text, pair.hypothesis, encoder, window, None)
    text, hypothesis = encoder.encode([str(pair.text), str(pair.hypothesis)])
    assert {token for part, _ in chosen for token in part} >= set(hypothesis)
    for part, excerpts in chosen:
        assert all(len(encoder.join(excerpt.ids, part).ids) <= window for excerpt in excerpts)
        assert {token for excerpt in excerpts for token in excerpt.ids} >= set(text)
