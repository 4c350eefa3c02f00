from itertools import product

import pytest

from textent.edits import Relation
from textent.engines.polarity import Polarity, polarity_at
from textent.pairs import Pair

MARKS = {"↑": Polarity.UPWARD, "↓": Polarity.DOWNWARD, "=": Polarity.NEITHER}


@pytest.mark.parametrize(
    "marked",
    [
        "Some sailors↑ bought↑ maps↑.",
        "Every sailor↓ bought↑ maps↑.",
        "No sailor↓ bought↓ maps↓.",
        "Few sailors↓ bought↓ maps↓.",
        "A few sailors↑ bought maps↑.",
        "Most sailors= bought maps↑.",
        "Exactly three sailors= bought maps=.",
        "At most three sailors↓ bought maps↓.",
        "The sailor↑ did not buy↓ maps↓.",
        "No sailor↓ left without maps↑.",
        "Every sailor↓ who did not buy maps↑ got lost↑.",
        "Not every sailor↑ bought maps↓.",
        "If the sailor↓ buys maps↓, the captain↑ pays.",
        "The sailor rarely buys maps↓.",
        "The sailor failed to buy maps↓.",
        "The sailor did not leave↓ because the storm↑ raged.",
        "The sailor did not leave, but the cook↑ bought maps↑.",
        "The sailor did not see the cook↓, who wore a hat↑.",
        "The sailor not only bought maps↑ but also sold them.",
        "It is the oldest ship= in the harbour=.",
    ],
)
def test_each_marked_word_has_its_polarity(parsed, marked):
    text = parsed(marked.translate(dict.fromkeys(map(ord, MARKS))), "x").text
    forms = [token.form for token in text]
    for word in (word.strip(".,") for word in marked.split()):
        if word[-1] in MARKS:
            assert polarity_at(text, forms.index(word[:-1])) is MARKS[word[-1]], word


def test_without_a_parse_a_negation_reaches_the_next_punctuation_mark(light):
    text = light.annotate([Pair("Sailors have no maps, only charts.", "x")])[0].text
    assert [polarity_at(text, word) for word in (0, 3, 6)] == [1, -1, 1]


def test_projection_through_a_negation_agrees_with_the_complements_of_sets():
    everything = frozenset(range(3))
    sets = [frozenset(n for n in everything if bits >> n & 1) for bits in range(8)]
    holds = {
        Relation.EQUIVALENT: lambda x, y: x == y,
        Relation.FORWARD: lambda x, y: x <= y,
        Relation.REVERSE: lambda x, y: x >= y,
        Relation.NEGATION: lambda x, y: x == everything - y,
        Relation.EXCLUSION: lambda x, y: not x & y,
        Relation.INDEPENDENT: lambda x, y: True,
    }
    for relation, x, y in product(Relation, sets, sets):
        if holds[relation](x, y):
            assert holds[Polarity.DOWNWARD.project(relation)](everything - x, everything - y)
