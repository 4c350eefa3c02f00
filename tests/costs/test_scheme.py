from dataclasses import replace

import pytest

from textent.costs.links import Links
from textent.costs.scheme import CostScheme
from textent.engines.general import GeneralEngine
from textent.errors import SettingError
from textent.pairs import Pair
from textent.rules.book import rule_book

CONTENT_WORDS = CostScheme(stop_words=True, synonyms=False, hypernyms=False, derivations=False)


def distance(annotator, text, hypothesis, rules="wordnet", **settings):
    engine = GeneralEngine(cost=replace(CONTENT_WORDS, **settings), rules=rules)
    return engine.measure(annotator.annotate([Pair(text, hypothesis)])).distances[0]


@pytest.mark.parametrize(
    ("setting", "text", "hypothesis"),
    [
        ("ignore_case", "The HARBOUR froze.", "The harbour froze."),
        ("lemma", "The mice slept.", "The mouse slept."),
        ("stem", "The connection failed.", "The connecting failed."),
        ("spelling", "Gorbachev resigned.", "Gorbatchev resigned."),
        ("synonyms", "They purchased land.", "They bought land."),
        ("hypernyms", "A poodle barked.", "A dog barked."),
        ("derivations", "The town was destroyed.", "The destruction of the town."),
    ],
)
def test_each_kind_of_match_brings_related_words_closer(parser, setting, text, hypothesis):
    assert distance(parser, text, hypothesis) == 0.5
    assert distance(parser, text, hypothesis, **{setting: True}) < 0.4


def test_a_repeated_word_is_linked_to_each_of_its_repeats(light):
    pairs = light.annotate([Pair("go " * 30, "go " * 20), Pair("Go on", "on")])
    links = Links(pairs, rule_book("none"), spelling=False)
    assert links.text_positions.tolist() == [*range(30)] * 20 + [1]


def test_hypernyms_count_in_one_direction_only(parser):
    assert distance(parser, "A dog barked.", "A poodle barked.", hypernyms=True) == 0.5


@pytest.mark.parametrize(
    ("setting", "hypothesis"),
    [
        ("names", "Farmers sold wheat in Peru."),
        ("numbers", "Farmers sold 40 sacks."),
        ("nouns", "Farmers sold barley."),
        ("verbs", "Farmers burned wheat."),
        ("modifiers", "Farmers sold rotten wheat."),
        ("contradictions", "Farmers bought wheat."),
        ("idf", "Farmers sold quinoa."),
    ],
)
def test_each_weight_makes_its_missing_word_cost_more(parser, setting, hypothesis):
    text = "Farmers sold sacks of wheat."
    assert distance(parser, text, hypothesis, **{setting: True}) > distance(parser, text, hypothesis)


@pytest.mark.parametrize("annotator", ["parser", "light"])
@pytest.mark.parametrize(
    ("setting", "faithful", "doubtful"),
    [
        ("negation", "The miners found gold today.", "The miners never found gold."),
        ("modality", "The miners found gold today.", "The miners may have found gold."),
        ("locality", "The miners found gold. Rain fell.", "The miners slept. Tourists found gold."),
        (
            "structure",
            "The miners found gold today.",
            "The miners met men wearing hats bought by tourists who found gold.",
        ),
        ("order", "The miners found gold today.", "The gold was found by tired miners."),
    ],
)
def test_each_doubt_falls_on_the_doubtful_text_alone(request, annotator, setting, faithful, doubtful):
    annotator, hypothesis = request.getfixturevalue(annotator), "The miners found gold."
    assert distance(annotator, doubtful, hypothesis) == 0
    assert distance(annotator, doubtful, hypothesis, **{setting: True}) > 0
    assert distance(annotator, faithful, hypothesis, **{setting: True}) == 0


def test_length_makes_the_amount_missing_count(light):
    short, long = "red fox", "red fox green frog"
    assert distance(light, "red green", short) == distance(light, "red green", long)
    assert distance(light, "red green", short, length=2.0) == pytest.approx(1 / 4)
    assert distance(light, "red green", long, length=2.0) == pytest.approx(2 / 6, abs=1e-5)


@pytest.mark.parametrize("annotator", ["parser", "light"])
def test_own_words_and_phrases_apply_and_overrule_wordnet(request, annotator, tmp_path):
    annotator, path = request.getfixturevalue(annotator), tmp_path / "own.yaml"
    path.write_text(
        "rules:\n"
        "- {text: kick the bucket, hypothesis: die, sign: +, probability: 0.8}\n"
        "- {text: poodle, hypothesis: dog, sign: '-', probability: 1}\n"
    )
    settings = {"rules": f"wordnet+{path}", "hypernyms": True}
    assert distance(
        annotator, "The miser kicked the bucket.", "The miser died.", **settings
    ) == pytest.approx(0.1)
    assert distance(annotator, "The miser kicked the door.", "The miser died.", **settings) == 0.5
    assert distance(annotator, "A poodle barked.", "A dog barked.", **settings) == 0.5


def test_own_dependency_pattern_links_its_words(parser, tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text('rules: [{pattern: "X acquires Y => X owns Y", probability: 0.9}]')
    assert distance(parser, "Lumo acquired Varda.", "Lumo owns Varda.", str(path), hypernyms=True) < 0.1
    assert distance(parser, "Lumo acquired Varda.", "Varda owns Lumo.", str(path), hypernyms=True) > 0.3


@pytest.mark.parametrize("setting", [{"deletion": -1.0}, {"idf": 2.0}, {"names": float("nan")}])
def test_strengths_out_of_range_are_refused(setting):
    with pytest.raises(SettingError, match=f"cost.{next(iter(setting))}"):
        CostScheme(**setting)
