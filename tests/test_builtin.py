import random
from itertools import islice

import pytest

from textent.annotation.passage import ROOT
from textent.builtin import builtin_model
from textent.corpora.monothematic import bundled_pairs
from textent.corpora.reading import read_pairs
from textent.labels import Label
from textent.pairs import Pair


@pytest.fixture(scope="module")
def model():
    return builtin_model()


@pytest.mark.parametrize("name", ["lex", "neg", "lex+neg", "quant"])
def test_it_labels_the_bundled_training_sets_without_training(model, name):
    pairs = bundled_pairs(name, "train")
    assert model.predict(pairs) == [pair.gold for pair in pairs]


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("Not all students passed.", "Some students did not pass.", Label.ENTAILMENT),
        ("All students passed.", "Some students did not pass.", Label.CONTRADICTION),
        ("Not all students passed.", "No students passed.", Label.UNKNOWN),
        ("Everyone except the driver escaped.", "The driver escaped.", Label.CONTRADICTION),
        ("Oil prices climbed to a record on Monday.", "Oil prices fell on Monday.", Label.CONTRADICTION),
        ("There is nothing in the box.", "There is something in the box.", Label.CONTRADICTION),
        ("Tom has a brother.", "Tom has a sister.", Label.UNKNOWN),
        ("No dogs are barking.", "Two dogs are barking.", Label.CONTRADICTION),
        ("Neither Tom nor Anna signed the letter.", "Anna signed the letter.", Label.CONTRADICTION),
        (
            "The senate has not approved the bill.",
            "The bill was approved by the senate.",
            Label.CONTRADICTION,
        ),
    ],
)
def test_the_engines_work_together(model, text, hypothesis, label):
    assert model.predict([Pair(text, hypothesis)]) == [label]


def test_word_salad_leaves_every_rewritten_text_a_forest(model):
    chance = random.Random(0)
    words = "no not without nobody never all few some or nor fail to lack of non - unsafe safe dog animal won lost"

    def salad():
        return " ".join(chance.choices([*words.split(), "the", "is", ",", "if"], k=chance.randint(1, 7)))

    pairs = [Pair(f"{salad()} {shared}", f"{shared} {salad()}") for shared in (salad() for _ in range(150))]
    for pair in model.measure(pairs)[-1].received:
        assert len(pair.text.subtree(ROOT)) == len(pair.text) + 1
    assert len(model.explain(pairs)) == len(pairs)


@pytest.mark.parametrize(("name", "least"), [("hypernymy", 0.95), ("monotonicity", 0.8), ("lexical", 0.92)])
def test_it_holds_its_accuracy_on_samples_of_the_development_data(model, data_folder, name, least):
    pairs = list(islice(read_pairs(data_folder / "phenomena" / f"{name}.jsonl"), 0, None, 12))
    ways = 2 if any(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) else 3
    right = [
        label.for_ways(ways) is pair.gold for label, pair in zip(model.predict(pairs), pairs, strict=True)
    ]
    assert sum(right) / len(right) >= least


def test_a_closing_dash_does_not_hide_an_opening_negation():
    assert builtin_model().predict([Pair("No ship sailed -", "A ship sailed.")]) == ["contradiction"]
