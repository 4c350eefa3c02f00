"""Adjectives that stand for a negated phrase: "homeless" for "has no home", "unreadable" for "cannot be read"."""

import re
from collections.abc import Iterator

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.passage import ROOT, Passage
from textent.edits import Relation
from textent.engines.neg.affixes import AffixChange
from textent.engines.negations import negations

_LACKING = re.compile(r"(\w{3,})less")
_IMPOSSIBLE = re.compile(r"(?:un|in|im|ir)(\w{3,})[ai]ble")


def unpacked_adjective(pair: AnnotatedPair) -> AffixChange | None:
    text, hypothesis = pair.text, pair.hypothesis
    for adjective, words, relation in _unpackings(hypothesis, text):
        return AffixChange(words, (adjective,), relation)
    for adjective, words, relation in _unpackings(text, hypothesis):
        return AffixChange((adjective,), words, relation)
    return None


def _unpackings(packed: Passage, other: Passage) -> Iterator[tuple[int, tuple[int, ...], Relation]]:
    """Each adjective of one side with the other's phrase for it, or for its opposite."""
    for lemma, places in packed.positions_by_lemma.items():
        if not lemma.endswith(("less", "ble")) or lemma in other.positions_by_lemma or negations(packed):
            continue
        for word, carriers in _phrases(other, lemma):
            denials = [negation for negation in negations(other) if word in negation.claim]
            if len(denials) == len(negations(other)) <= 1:
                words = {word, *carriers, *(each for negation in denials for each in negation.words)}
                yield places[0], tuple(sorted(words)), Relation.EQUIVALENT if denials else Relation.NEGATION


def _phrases(passage: Passage, adjective: str) -> Iterator[tuple[int, list[int]]]:
    """Where a passage has the adjective's stem, and the "have", "with" or "can" that goes with it."""
    places = passage.positions_by_lemma
    if match := _LACKING.fullmatch(adjective):
        for noun in places.get(match[1], ()):
            holder = passage[noun].head
            if holder != ROOT and passage[holder].lemma in ("have", "with", "without"):
                yield noun, [holder, *passage.dependents(noun, "det")]
    elif match := _IMPOSSIBLE.fullmatch(adjective):
        for verb in places.get(match[1], []) + places.get(match[1] + "e", []):
            if modals := [w for w in passage.dependents(verb, "aux") if passage[w].lemma in ("can", "could")]:
                yield verb, modals
