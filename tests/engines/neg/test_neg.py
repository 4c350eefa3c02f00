import pytest

from textent.edits import Relation
from textent.engines.neg import NegationEngine
from textent.pairs import Pair

DENIALS = [
    ("The bank paid the fine.", "The bank did not pay the fine."),
    ("The bank has paid the fine.", "The bank has never paid the fine."),
    ("The bank paid a fine.", "The bank paid no fine."),
    ("The guard left with a key.", "The guard left without a key."),
    ("The bridge is safe.", "The bridge is unsafe."),
    ("The drug is harmful.", "The drug is harmless."),
    ("The march was violent.", "The march was non-violent."),
    ("Somebody opened the gate.", "Nobody opened the gate."),
]


@pytest.mark.parametrize(("text", "hypothesis"), DENIALS + [pair[::-1] for pair in DENIALS])
def test_one_negation_more_or_less_contradicts_and_is_rewritten(parsed, text, hypothesis):
    finding = NegationEngine().examine(parsed(text, hypothesis))
    assert [edit.relation for edit in finding.edits] == [Relation.NEGATION]
    assert str(finding.rewritten) == hypothesis


@pytest.mark.parametrize(
    ("text", "hypothesis", "relations"),
    [
        ("The bank failed to pay.", "The bank paid.", [Relation.NEGATION]),
        ("The bank failed to pay.", "The bank did not pay.", [Relation.EQUIVALENT]),
        ("The bank did not fail to pay.", "The bank paid.", [Relation.EQUIVALENT]),
        ("The bank did not pay.", "The bank refused to pay.", [Relation.REVERSE]),
        ("Police found no drugs.", "Police did not find any drugs.", [Relation.EQUIVALENT]),
        ("The cure is impossible.", "The cure is not possible.", [Relation.NEGATION] * 2),
        ("A ship did not sail.", "No ship sailed.", [Relation.REVERSE]),
        ("Some ships sailed.", "Some ships did not sail.", [Relation.INDEPENDENT]),
        ("The bank didn't pay.", "The bank did not pay.", []),
        ("The judge, who did not smile, fined the bank.", "The judge fined the bank.", []),
        ("The law not only cuts taxes but also raises wages.", "The law cuts taxes.", []),
        ("The firm has an income.", "The firm has come.", []),
    ],
)
def test_negations_are_compared_within_their_scope(parsed, text, hypothesis, relations):
    assert [edit.relation for edit in NegationEngine().examine(parsed(text, hypothesis)).edits] == relations


def test_a_denial_of_one_party_does_not_contradict_a_claim_about_another(parsed):
    finding = NegationEngine().examine(parsed("The mayor did not resign.", "The treasurer resigned."))
    assert not any(edit.relation.contradicts for edit in finding.edits)


def test_it_works_without_a_parser(light):
    pair = light.annotate([Pair("The bank accepted the fine.", "The bank never accepted the fine.")])[0]
    finding = NegationEngine().examine(pair)
    assert [edit.relation for edit in finding.edits] == [Relation.NEGATION]
    assert str(finding.rewritten) == str(pair.hypothesis)
