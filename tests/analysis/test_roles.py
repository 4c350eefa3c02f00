import pytest

from textent.analysis.roles import graph_of
from textent.annotation.inflection import inflect, possible_lemmas
from textent.annotation.passage import ROOT, Passage, Token
from textent.annotation.repairs import repaired


@pytest.mark.parametrize(
    ("text", "verb", "roles"),
    [
        ("The mill was sold by the bank.", "sell", {"subject": "bank", "object": "mill"}),
        ("The bank that sold the mill failed.", "sell", {"subject": "bank", "object": "mill"}),
        ("The mill that the bank sold has closed.", "sell", {"subject": "bank", "object": "mill"}),
        ("The mill sold by the bank has closed.", "sell", {"subject": "bank", "object": "mill"}),
        ("The bank failed and sold the mill.", "sell", {"subject": "bank", "object": "mill"}),
        ("The court forced the bank to sell the mill.", "sell", {"subject": "bank", "object": "mill"}),
        ("The bank bought and sold the mill.", "buy", {"subject": "bank", "object": "mill"}),
        ("The clerk was given a key.", "give", {"to": "clerk", "object": "key"}),
    ],
)
def test_roles_are_the_same_in_every_construction(parsed, text, verb, roles):
    passage = parsed(text, "x").text
    links = graph_of(passage).links(passage.positions_by_lemma[verb][0])
    assert {link.role: passage[link.word].lemma for link in links} == roles


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("carry", "carries carried carried carrying"),
        ("stop", "stops stopped stopped stopping"),
        ("visit", "visits visited visited visiting"),
        ("admit", "admits admitted admitted admitting"),
        ("free", "frees freed freed freeing"),
        ("tie", "ties tied tied tying"),
        ("catch", "catches caught caught catching"),
        ("overthrow", "overthrows overthrew overthrown overthrowing"),
    ],
)
def test_verbs_inflect_and_come_back(lemma, forms):
    assert [inflect(lemma, tag) for tag in ("VBZ", "VBD", "VBN", "VBG")] == forms.split()
    assert all(lemma in possible_lemmas(form) for form in forms.split())


def tree(words):
    """Each word is written form/pos/tag/label/head."""
    parts = [word.split("/") for word in words.split()]
    return Passage(Token(form, form, pos, tag, dep, int(head)) for form, pos, tag, dep, head in parts)


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        (
            "man/NOUN/NN/nsubj/4 who/PRON/WP/nsubj/3 Ann/PROPN/NNP/nsubj/3 met/VERB/VBD/relcl/0 "
            "left/VERB/VBD/ROOT/-1",
            {1: (3, "dobj")},
        ),
        (
            "a/DET/DT/det/1 man/NOUN/NN/ROOT/-1 who/PRON/WP/nsubj/3 met/VERB/VBD/relcl/1 "
            "Ann/PROPN/NNP/nsubj/5 left/VERB/VBD/ccomp/3 ./PUNCT/./punct/1",
            {1: (5, "nsubj"), 4: (3, "dobj"), 5: (ROOT, "ROOT")},
        ),
        (
            "men/NOUN/NNS/nsubj/1 jailed/VERB/VBD/ROOT/-1 in/ADP/IN/prep/1 Lyon/PROPN/NNP/pobj/2 "
            "fled/VERB/VBD/ccomp/1",
            {0: (4, "nsubj"), 1: (0, "acl"), 4: (ROOT, "ROOT")},
        ),
        ("men/NOUN/NNS/nsubj/1 waited/VERB/VBD/ROOT/-1 and/CCONJ/CC/cc/1 fled/VERB/VBD/conj/1", {}),
    ],
)
def test_only_impossible_trees_are_repaired(words, changes):
    before = tree(words)
    after = repaired(before)
    assert {word: (new.head, new.dep) for word, new in enumerate(after) if new != before[word]} == changes


def test_a_conjunct_with_nothing_above_it_is_not_passive():
    passage = Passage([Token("sold", "sell", "VERB", "VBN", "conj", ROOT)])
    assert not graph_of(passage).is_passive(0)
