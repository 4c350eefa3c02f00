import pytest

from textent.rules.book import rule_book
from textent.rules.rule import Kind
from textent.rules.table import ABSENT
from textent.rules.wordnet_taxonomy import best_route, taxonomy


@pytest.fixture(scope="module")
def table():
    return rule_book("wordnet").tables[0]


def lookup(table, text, hypothesis):
    return table.between(table.numbers.get(text, ABSENT), table.numbers.get(hypothesis, ABSENT), "")


@pytest.mark.parametrize(
    ("text", "hypothesis", "kind"),
    [
        ("car", "automobile", Kind.SYNONYM),
        ("poodle", "dog", Kind.HYPERNYM),
        ("destroy", "destruction", Kind.DERIVATION),
        ("lunar", "moon", Kind.DERIVATION),
        ("moon", "lunar", Kind.DERIVATION),
        ("win", "lose", Kind.CONTRADICTION),
    ],
)
def test_each_relation_gives_its_kind_of_rule(table, text, hypothesis, kind):
    assert lookup(table, text, hypothesis).kind is kind


def test_hypernyms_run_upward_only_and_stop_short_of_the_root(table):
    assert lookup(table, "dog", "poodle") is None
    assert lookup(table, "dog", "entity") is None


def test_a_rare_sense_and_a_long_climb_lower_the_probability(table):
    assert lookup(table, "car", "automobile").probability > lookup(table, "car", "railcar").probability
    assert lookup(table, "poodle", "dog").probability > lookup(table, "poodle", "animal").probability


def test_the_taxonomy_knows_multiword_terms_far_hypernyms_and_irregular_plurals():
    def steps_up(text, hypothesis):
        ours, theirs = taxonomy().entry(text, "NOUN"), taxonomy().entry(hypothesis, "NOUN")
        route = best_route(ours.above | ours.senses, theirs.senses)
        return route and route.steps

    assert steps_up("table tennis", "ping-pong") == 0
    assert steps_up("polar bear", "vertebrate") > 3
    assert steps_up("geese", "bird") > 0
    assert steps_up("vertebrate", "polar bear") is None
    assert taxonomy().entry("zzzz", "NOUN") is None
