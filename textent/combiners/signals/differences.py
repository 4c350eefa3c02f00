"""Signals from the alignment that the engines share: what differs, and what of the hypothesis is left over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Denial, Difference, Embedding, Omission, Preposition, Swap
from textent.analysis.amounts import Amount
from textent.analysis.facts import Analysis
from textent.analysis.names import Name
from textent.analysis.times import Time
from textent.annotation.dependencies import NOMINAL, OBJECT, VERBAL
from textent.combiners.signals.matches import WordMatches
from textent.combiners.signals.signal import AGAINST, EITHER, FOR, Signal

_ENTAILING = 0.5
"""A pairing of more merit than this is equal, or entails."""
_KINDS = {
    Denial: "negations that differ",
    Embedding: "embeddings that differ",
    Omission: "omissions that matter",
    Preposition: "prepositions that differ",
    Swap: "roles swapped",
}


def difference_signals(alignments: Sequence[Alignment]) -> Iterator[Signal]:
    kinds = Counter(
        _kind(alignment, each)
        for alignment in alignments
        for each in alignment.differences
        if not (each.inference and each.polarity.project(each.inference.relation).entails)
    )
    return ((kind, EITHER, sqrt(count)) for kind, count in kinds.items())


def gap_signals(
    alignments: Sequence[Alignment], hypothesis: Analysis, matches: WordMatches
) -> Iterator[Signal]:
    """What the alignment makes of the words that the text lacks."""
    merits = {
        h: pairing.merit for each in alignments for pairing in each.pairings for h in pairing.hypothesis
    }
    explained = {h for h, merit in merits.items() if merit > _ENTAILING}
    gaps = set(matches.missing) - explained - matches.light
    for name, leaning, words in (
        ("missing words that an edit explains", FOR, explained),
        ("missing words whose role another has", AGAINST, merits.keys() - explained),
    ):
        yield name, leaning, sum([matches.weights[h] for h in matches.missing if h in words]) / matches.total
    yield "missing words in a row", AGAINST, sqrt(sum([h + 1 in gaps for h in gaps]))
    yield "missing details", AGAINST, sqrt(sum([not hypothesis.children.get(h) for h in gaps]))
    yield (
        "a missing object",
        AGAINST,
        any(fact.role == OBJECT and fact.word in gaps for fact in hypothesis.facts),
    )
    found = explained | matches.places.keys()
    absent = [mention for mention in hypothesis.mentions.values() if found.isdisjoint(mention.span)]
    yield "every name, time and amount found", FOR, not absent
    for kind, name in ((Name, "names"), (Time, "times"), (Amount, "amounts")):
        yield f"{name} wholly missing", AGAINST, sqrt(sum([isinstance(mention, kind) for mention in absent]))


def _kind(alignment: Alignment, difference: Difference) -> str:
    if type(difference) is not Difference or not difference.hypothesis:
        return _KINDS.get(type(difference), "constructions that differ")
    pos = alignment.hypothesis.tokens[difference.h].pos
    words = "verbs" if pos in VERBAL else "nouns" if pos in NOMINAL else "modifiers"
    return f"{words} {'replaced' if difference.text else 'inserted'}"
