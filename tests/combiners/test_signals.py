"""Each signal tells apart two pairs that differ only in what it names."""

from dataclasses import dataclass

import pytest

from textent.cascade import Cascade
from textent.combiners.signals.table import engine_signals, pair_signals
from textent.engines.neg import NegationEngine
from textent.engines.passive import PassiveEngine
from textent.pairs import Pair
from textent.rules.book import rule_book

FOUNDED = "Ana Lee founded Acme."
APART = "Ana Lee retired after a rival, who hated the mayor, founded a club that sued Acme."
PAINTED = "The crew painted the bridge."


@pytest.mark.parametrize(
    ("signal", "hypothesis", "higher", "lower"),
    [
        ("detour between names", FOUNDED, APART, "Ana Lee, who founded Acme, retired."),
        ("mean detour", FOUNDED, APART, "Ana Lee retired. She founded Acme."),
        ("connected coverage", FOUNDED, "Acme was founded by Ana Lee.", APART),
        ("coverage around one word", FOUNDED, "Ana Lee, who founded Acme, left.", "Ana Lee left. Bo founded Acme."),
        ("arguments close, though the predicate is missing", FOUNDED, "Ana Lee sued Acme.", "Ana Lee left. Acme grew."),
        ("roles swapped", "The fox chased the hen.", "The hen chased the fox.", "The hen was chased by the fox."),
        ("verbs replaced", PAINTED, "The crew crossed the bridge.", "The crew painted the fence."),
        ("nouns replaced", PAINTED, "The crew painted the fence.", "The crew crossed the bridge."),
        ("a missing object", PAINTED, "The crew painted all day.", "The mayor painted the bridge."),
        ("negations that differ", PAINTED, "The crew did not paint the bridge.", "The crew painted the old bridge."),
        ("names wholly missing", FOUNDED, "Tom Berg founded Acme.", "Lee founded Acme."),
    ],
)  # fmt: skip
def test_a_signal_measures_what_it_names(parser, signal, hypothesis, higher, lower):
    pairs = parser.annotate([Pair(higher, hypothesis), Pair(lower, hypothesis)])
    first, second = pair_signals(pairs, rule_book("builtin+wordnet", "en"))[signal].values
    assert first > second


def test_a_proof_is_a_signal_whatever_the_engines_are_called(parser):
    @dataclass(kw_only=True)
    class Voice(PassiveEngine):
        name = "mine"

    texts = ["The bridge was painted by the crew.", "The crew did not paint the bridge.", "The crew slept."]
    cascade = Cascade(engines=[Voice(), NegationEngine()])
    columns = engine_signals(
        cascade.judge(cascade.measure(parser.annotate([Pair(t, PAINTED) for t in texts])))
    )
    assert columns["a proof"].values.tolist() == [1, 0, 0]
    assert columns["a proof of contradiction"].values.tolist() == [0, 1, 0]
    assert columns["mine: supports"].values.nonzero()[0].tolist() == [0]
