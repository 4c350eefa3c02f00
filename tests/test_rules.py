import os
import random
import subprocess
import sys
from itertools import islice

import pytest

from textent.annotation.passage import ROOT
from textent.corpora.monothematic import bundled_names, bundled_pairs
from textent.corpora.reading import read_pairs
from textent.engines.engine import NEGATIVE, POSITIVE
from textent.labels import Label
from textent.pairs import Pair


@pytest.mark.parametrize("name", bundled_names())
def test_it_proves_the_entailments_of_a_bundled_set_and_gives_no_wrong_verdict(rules, name):
    pairs = bundled_pairs(name, "train")
    verdicts = list(zip(rules.predict(pairs), pairs, strict=True))
    assert [pair for label, pair in verdicts if label not in (pair.gold, Label.UNKNOWN)] == []
    assert [pair for label, pair in verdicts if pair.gold is Label.ENTAILMENT is not label] == []


@pytest.mark.parametrize("name", sorted(set(bundled_names()) - {"lex+neg"}))
def test_each_engine_settles_its_own_set_and_rewrites_to_a_tree(rules, name):
    """A mismatch makes an engine negative even where it is too weak for a proof."""
    (engine,) = [engine for engine in rules.cascade.engines if engine.name == name]
    pairs = [*bundled_pairs(name, "train"), *bundled_pairs(name, "test")]
    measurement = engine.measure(rules.annotator.annotate(pairs))
    expected = [POSITIVE if pair.gold is Label.ENTAILMENT else NEGATIVE for pair in pairs]
    assert (engine.judge(measurement).outcomes == expected).mean() >= 0.85
    assert all(len(pair.text.subtree(ROOT)) == len(pair.text) + 1 for pair in measurement.handed_on)


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("Not all students passed.", "Some students did not pass.", Label.ENTAILMENT),
        ("All students passed.", "Some students did not pass.", Label.CONTRADICTION),
        ("Not all students passed.", "No students passed.", Label.UNKNOWN),
        ("Everyone except the driver escaped.", "The driver escaped.", Label.UNKNOWN),
        ("Everyone applauded.", "Maria applauded.", Label.ENTAILMENT),
        ("A guard opened the gate.", "Nobody opened the gate.", Label.CONTRADICTION),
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
def test_the_engines_work_together(rules, text, hypothesis, label):
    assert rules.predict([Pair(text, hypothesis)]) == [label]


def test_word_salad_leaves_every_rewritten_text_a_forest(rules):
    chance = random.Random(0)
    words = "no not without nobody never all few some or nor fail to lack of non - unsafe safe dog animal won lost"

    def salad():
        return " ".join(chance.choices([*words.split(), "the", "is", ",", "if"], k=chance.randint(1, 7)))

    pairs = [Pair(f"{salad()} {shared}", f"{shared} {salad()}") for shared in (salad() for _ in range(150))]
    for pair in rules.measure(pairs)[-1].received:
        assert len(pair.text.subtree(ROOT)) == len(pair.text) + 1
    assert len(rules.explain(pairs)) == len(pairs)


@pytest.mark.parametrize(("name", "least"), [("hypernymy", 0.95), ("monotonicity", 0.8), ("syntax", 0.97)])
def test_it_holds_its_accuracy_on_samples_of_the_development_data(rules, data_folder, name, least):
    pairs = list(islice(read_pairs(data_folder / "phenomena" / f"{name}.jsonl"), 0, None, 12))
    ways = 2 if any(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) else 3
    right = [
        label.for_ways(ways) is pair.gold for label, pair in zip(rules.predict(pairs), pairs, strict=True)
    ]
    assert sum(right) / len(right) >= least


def test_a_closing_dash_does_not_hide_an_opening_negation(rules):
    assert rules.predict([Pair("No ship sailed -", "A ship sailed.")]) == ["contradiction"]


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("The would-be buyer left.", "The buyer left.", Label.UNKNOWN),
        ("A so-called expert spoke.", "An expert spoke.", Label.UNKNOWN),
        ("The well-known buyer left.", "The buyer left.", Label.ENTAILMENT),
        ("They cost 2 and 3 euros.", "They cost 2 euros.", Label.UNKNOWN),
        ("They cost 2 and 3 euros.", "They cost 3 euros.", Label.UNKNOWN),
        ("The boys are 5 and 7 years old.", "The boys are 7 years old.", Label.UNKNOWN),
        ("The system is secure by default.", "The system is secure.", Label.UNKNOWN),
        ("The plan works on paper.", "The plan works.", Label.UNKNOWN),
        ("The system is secure by design.", "The system is secure.", Label.ENTAILMENT),
        ("The trip takes two hours on average.", "The trip takes two hours.", Label.UNKNOWN),
        ("The battery lasts ten hours at best.", "The battery lasts ten hours.", Label.UNKNOWN),
        ("In his opinion, the tax is unfair.", "The tax is unfair.", Label.UNKNOWN),
        ("The town has 30 fewer shops.", "The town has 30 shops.", Label.UNKNOWN),
        ("With luck, the crop will survive.", "The crop will survive.", Label.UNKNOWN),
        ("The patient would die without help.", "The patient would die.", Label.UNKNOWN),
        ("The shop sold books until 2010.", "The shop sells books.", Label.UNKNOWN),
        ("The shop sold books until 2010.", "The shop sold books.", Label.ENTAILMENT),
        ("Children under 12 must not use the pool.", "Children must not use the pool.", Label.UNKNOWN),
        ("He will travel with Ann.", "He will travel.", Label.ENTAILMENT),
        ("With great care, he opened the box.", "He opened the box.", Label.ENTAILMENT),
    ],
)
def test_words_that_limit_a_claim_cannot_be_left_out(rules, text, hypothesis, label):
    assert rules.predict([Pair(text, hypothesis)]) == [label]


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("Ten men and women were arrested.", "Ten men were arrested.", Label.UNKNOWN),
        ("Ten men and two women were arrested.", "Ten men were arrested.", Label.ENTAILMENT),
        ("France and Spain won 12 medals.", "Spain won 12 medals.", Label.UNKNOWN),
        ("France and Spain won medals.", "Spain won medals.", Label.ENTAILMENT),
        ("Nine in ten doctors agreed.", "Ten doctors agreed.", Label.UNKNOWN),
        ("Nine in ten doctors agreed.", "90% of doctors agreed.", Label.ENTAILMENT),
        ("You can bring up to 2 bags.", "You can bring up to 5 bags.", Label.UNKNOWN),
        ("Visitors over 65 get a discount.", "Visitors over 50 get a discount.", Label.UNKNOWN),
        ("A visitor over 65 fell.", "A visitor over 50 fell.", Label.ENTAILMENT),
    ],
)
def test_an_amount_keeps_what_it_is_said_of(rules, text, hypothesis, label):
    assert rules.predict([Pair(text, hypothesis)]) == [label]


@pytest.mark.parametrize(
    ("part", "hypothesis", "label"),
    [
        ("Three of the", "40 passengers died.", Label.UNKNOWN),
        ("Three of", "At least 30 passengers died.", Label.UNKNOWN),
        ("Three of", "Three passengers died.", Label.ENTAILMENT),
        ("Three out of", "40 passengers died.", Label.UNKNOWN),
        ("Half of the", "40 passengers died.", Label.UNKNOWN),
        ("Most of the", "40 passengers died.", Label.UNKNOWN),
        ("Some of its", "40 passengers died.", Label.UNKNOWN),
        ("Three of the", "Three passengers died.", Label.ENTAILMENT),
        ("Most of the", "Some of the 40 passengers died.", Label.ENTAILMENT),
        ("All of the", "40 passengers died.", Label.ENTAILMENT),
        ("A couple of hundred of the", "40 passengers died.", Label.UNKNOWN),
        ("A group of", "40 passengers died.", Label.ENTAILMENT),
    ],
)
def test_what_holds_for_a_part_is_not_proved_for_the_whole(rules, part, hypothesis, label):
    assert rules.predict([Pair(f"{part} 40 passengers died.", hypothesis)]) == [label]


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("Smith won in 2012.", "Smith won in 2016.", Label.UNKNOWN),
        ("Smith won the cup in 2012.", "Smith won the cup in 2016.", Label.UNKNOWN),
        ("Smith published in 2012.", "Smith published in 2016.", Label.UNKNOWN),
        ("Smith died in 2012.", "Smith died in 2016.", Label.CONTRADICTION),
        ("Sales rose in May.", "Sales fell.", Label.UNKNOWN),
        ("Sales rose in May.", "Sales fell in May.", Label.CONTRADICTION),
        ("Sales rose in May.", "Sales did not rise.", Label.CONTRADICTION),
        ("The team scored two goals in the first half.", "The team scored three goals.", Label.UNKNOWN),
        ("The team scored three goals in the first half.", "The team scored two goals.", Label.CONTRADICTION),
        ("The team won the first match.", "The team lost the match.", Label.UNKNOWN),
        ("The team won the last match.", "The team did not win the match.", Label.UNKNOWN),
        ("The team won the first match.", "The team lost the first match.", Label.CONTRADICTION),
    ],
)
def test_only_claims_about_the_same_occasion_contradict(rules, text, hypothesis, label):
    assert rules.predict([Pair(text, hypothesis)]) == [label]


def test_an_explanation_does_not_depend_on_the_hash_seed():
    text = "The barn has tools, hay forks (known locally as iron hands ) and a cart."
    command = [sys.executable, "-m", "textent", "explain", text, "Hay forks are called iron hands."]
    command += ["--model", "rules", "--json"]
    one, other = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert one == other
