import random
from itertools import product

import pytest

from textent.cascade import Cascade
from textent.combiners.logic import Logic
from textent.engines.general import GeneralEngine
from textent.engines.lex import LexicalEngine
from textent.engines.neg import NegationEngine
from textent.engines.passive import PassiveEngine
from textent.engines.quant import QuantifierEngine
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair

YES, NO, UNKNOWN = Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN


@pytest.fixture(scope="module")
def model():
    engines = [LexicalEngine(), QuantifierEngine(), NegationEngine(), GeneralEngine()]
    return Model(cascade=Cascade(engines=engines, combiner=Logic()))


def test_a_verb_rule_and_a_change_of_voice_compose_in_all_nine_ways(tmp_path):
    """Two people can each mend one boat, so another agent is only a hint of a contradiction."""
    rules = tmp_path / "toy.tsv"
    rules.write_text("repair\tmend\t+\t0.8\nrepair\twreck\t-\t0.7\n")
    engines = [kind(rules=str(rules)) for kind in (LexicalEngine, PassiveEngine, GeneralEngine)]
    expected = {
        "The boat is mended by Maria.": YES,
        "The boat is photographed by Maria.": UNKNOWN,
        "The boat is wrecked by Maria.": NO,
        "The boat is mended by Peter.": UNKNOWN,
        "The boat is photographed by Peter.": UNKNOWN,
        "The boat is wrecked by Peter.": UNKNOWN,
        "Maria mends the boat.": YES,
        "Maria photographs the boat.": UNKNOWN,
        "Maria wrecks the boat.": NO,
    }
    pairs = [Pair("Maria repairs the boat.", hypothesis) for hypothesis in expected]
    labels = Model(cascade=Cascade(engines=engines, combiner=Logic())).predict(pairs)
    assert dict(zip(expected, labels, strict=True)) == expected


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("The patient is not dead.", "The patient is alive.", YES),
        ("The soup is hot.", "The soup is not cold.", YES),
        ("The soup is not cold.", "The soup is hot.", UNKNOWN),
        ("The farmer owns a goat.", "The farmer owns no mammal.", NO),
        ("The farmer owns a mammal.", "The farmer owns no goat.", UNKNOWN),
        ("The room is not warm and is not dry.", "The room is warm and dry.", NO),
        ("The tall man won the race.", "The short man lost the race.", UNKNOWN),
        ("Ann bought a car. Ann paid.", "Ann bought a boat in Oslo. Ann did not pay.", NO),
        ("Tom bought a red car.", "Tom reluctantly bought a car.", UNKNOWN),
        ("A woman is not singing.", "A man is singing.", UNKNOWN),
        ("She wore a red coat.", "She sold a green coat.", UNKNOWN),
        ("The nurse parked the car.", "The nurse parked the stolen car.", UNKNOWN),
    ],
)
def test_relations_compose(model, text, hypothesis, label):
    assert model.predict([Pair(text, hypothesis)]) == [label]


def test_no_verdict_on_quantified_sentences_has_a_counterexample(model):
    """The oracle is truth in random small worlds, in which poodles are dogs."""
    determiners = {"Every": all, "Some": any, "No": lambda truths: not any(truths)}
    sentences = list(product(determiners, ("dog", "poodle", "old dog"), ("barked", "barked loudly")))
    chance = random.Random(0)
    worlds = [
        [(True, True, chance.randrange(3))]
        + [
            (chance.random() < 0.5, chance.random() < 0.5, chance.randrange(3))
            for _ in range(chance.randrange(3))
        ]
        for _ in range(400)
    ]

    def worlds_of(determiner, noun, verb):
        def is_true(world):
            dogs = [
                noise for poodle, old, noise in world if {"dog": True, "poodle": poodle, "old dog": old}[noun]
            ]
            return determiners[determiner](noise >= len(verb.split()) for noise in dogs)

        return {number for number, world in enumerate(worlds) if is_true(world)}

    truths = {" ".join(sentence) + ".": worlds_of(*sentence) for sentence in sentences}
    pairs = [Pair(text, hypothesis) for text, hypothesis in product(truths, truths) if text != hypothesis]
    labels = model.predict(pairs)
    wrong = [
        (pair.text, pair.hypothesis, label)
        for pair, label in zip(pairs, labels, strict=True)
        if (label is YES and truths[pair.text] - truths[pair.hypothesis])
        or (label is NO and truths[pair.text] & truths[pair.hypothesis])
    ]
    assert wrong == []
    assert labels.count(YES) >= 35
    assert labels.count(NO) >= 35


def test_no_length_of_text_excuses_an_unexplained_word(model):
    hypothesis = "Heavy storms closed the northern motorway bridge and the harbour tunnel."
    short = "Storms closed the northern motorway bridge and the harbour tunnel."
    long = short[:-1] + ", officials told reporters waiting outside the regional transport office at dawn."
    for prediction in model.explain([Pair(short, hypothesis), Pair(long, hypothesis)]):
        assert (prediction.label, prediction.grounds.proved) == (UNKNOWN, False)
        assert "“Heavy”" in prediction.grounds.reason


def test_without_general_neutral_engines_give_unknown_and_a_positive_one_entailment():
    model = Model(cascade=Cascade(engines=[LexicalEngine(), NegationEngine()], combiner=Logic()))
    pairs = [
        Pair("The nurse parked the car.", other)
        for other in ("It rained.", "The nurse parked the automobile.")
    ]
    assert model.predict(pairs) == [UNKNOWN, YES]


def test_the_grounds_name_the_engine_and_the_rule(model):
    grounds = model.explain([Pair("The visitors won the final.", "The visitors lost the final.")])[0].grounds
    assert grounds.decided_by == ("lex",)
    assert "win ⇏ lose" in grounds.reason
