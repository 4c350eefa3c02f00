"""The polarity of each position: whether a word there may give way to a wider term, or to a narrower one."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from textent import lexicon
from textent.analysis.cues import Cue, cues
from textent.analysis.negations import negations
from textent.analysis.quantifiers import Quantifier, quantifiers
from textent.analysis.scope import clause_of, governing_verb, is_definite, phrase_scope, predicate_scope
from textent.annotation.dependencies import SUBJECTS, VERBAL
from textent.annotation.passage import ROOT, Passage, kept_with_passage
from textent.edits import Relation


class Polarity(IntEnum):
    """The direction in which inference runs at a position. Those of nested operators multiply."""

    UPWARD = 1
    DOWNWARD = -1
    NEITHER = 0

    def project(self, relation: Relation) -> Relation:
        """Return the relation between two sentences, from that between the words in which they differ."""
        if self is Polarity.UPWARD or relation is Relation.EQUIVALENT:
            return relation
        return _REVERSED.get(relation, Relation.INDEPENDENT) if self else Relation.INDEPENDENT


_REVERSED = {
    Relation.FORWARD: Relation.REVERSE,
    Relation.REVERSE: Relation.FORWARD,
    Relation.NEGATION: Relation.NEGATION,
}
_UP, _DOWN, _NEITHER = Polarity
_PROFILES = {
    "all": (_DOWN, _UP),
    "both": (_NEITHER, _UP),
    "most": (_NEITHER, _UP),
    "nearly_all": (_NEITHER, _UP),
    "few": (_DOWN, _DOWN),
    "at_most": (_DOWN, _DOWN),
    "exactly": (_NEITHER, _NEITHER),
}
"""The polarity of a quantifier's noun phrase and of its predicate. Those not listed are upward in both."""
_COMPLEMENTS = ("dobj", "xcomp", "ccomp", "prep")


class Operator(NamedTuple):
    words: tuple[int, ...]
    anchor: int
    """The word that it is said of."""
    polarity: Polarity
    scope: frozenset[int]


@kept_with_passage
def operators(passage: Passage) -> list[Operator]:
    found = []
    for kind, words, predicate, scope, _ in negations(passage):
        # "Nobody" is also the noun that it denies.
        found.append(
            Operator(words, predicate, _DOWN, scope.difference(words[:-1] if kind == "nobody" else words))
        )
    if passage[0].pos:
        for quantifier in quantifiers(passage):
            found += _of_quantifier(passage, quantifier)
        for cue in cues(passage):
            found += _of_cue(passage, cue)
        for word, token in enumerate(passage.tokens):
            if token.tag == "JJS" and token.lemma not in ("most", "least"):
                found += _singling_out(passage, word)
            elif token.pos == "NOUN" and token.dep == "nsubj" and _is_generic(passage, word):
                found.append(Operator((), word, _NEITHER, frozenset(phrase_scope(passage, word))))
    return found


def polarity_at(passage: Passage, position: int) -> Polarity:
    return polarity_under(operators(passage), position)


def polarity_under(some: Iterable[Operator], position: int) -> Polarity:
    polarity = _UP
    for operator in some:
        if position in operator.scope:
            polarity = Polarity(polarity * operator.polarity)
    return polarity


def _of_quantifier(passage: Passage, quantifier: Quantifier) -> Iterator[Operator]:
    force, words, head, noun = quantifier
    of_noun, of_predicate = _PROFILES.get(force, (_UP, _UP))
    if of_noun is not _UP:
        scope = frozenset(phrase_scope(passage, head)).difference(words, passage.dependents(noun, "nummod"))
        yield Operator(words, noun, of_noun, scope | {noun})
    is_argument = passage[head].dep in (*SUBJECTS, "dobj", "attr")
    if of_predicate is not _UP and is_argument and (verb := governing_verb(passage, head)) is not None:
        scope = frozenset(predicate_scope(passage, verb)).difference(passage.subtree(head))
        yield Operator(words, noun, of_predicate, scope)


def _of_cue(passage: Passage, cue: Cue) -> Iterator[Operator]:
    word = cue.words[-1]
    token = passage[word]
    if cue.kind == "avoid" and (token.pos != "NOUN" or token.lemma in ("lack", "absence")):
        holder = token.head if token.lemma == "impossible" and token.head != ROOT else word
        complements = [
            child
            for child in passage.dependents(holder, *_COMPLEMENTS)
            if (passage[child].dep != "dobj" or not is_definite(passage, child))
            and (passage[child].dep != "prep" or passage[child].lemma in ("from", "of", "for"))
        ]
        scope = [each for child in complements if child > word for each in phrase_scope(passage, child)]
        yield Operator(cue.words, word, _DOWN, frozenset(scope))
    elif token.head == ROOT:
        return
    elif cue.kind == "seldom":
        verb = token.head if passage[token.head].pos in VERBAL else clause_of(passage, word)
        yield Operator(cue.words, verb, _DOWN, frozenset(predicate_scope(passage, verb)) - {word})
    elif cue.kind == "if" and passage[token.head].dep != "ccomp":
        yield Operator(cue.words, word, _DOWN, frozenset(phrase_scope(passage, token.head)) - {word})
    elif cue.kind in ("first", "exactly") and passage[word - 1].lemma in ("the", "'s"):
        yield from _singling_out(passage, word)


def _is_generic(passage: Passage, subject: int) -> bool:
    """Return whether a subject stands for its kind. That old cars are unsafe says nothing of cars in general."""
    verb = passage[subject].head
    if passage[subject].tag == "NN":
        is_lasting = passage[verb].tag != "VBD" and passage[verb].lemma in lexicon.words("verbs.attitudes")
        return is_lasting and passage.dependent_lemmas(subject, "det") in (["a"], ["an"])
    is_lasting = passage[verb].form == "are" and bool(passage.dependents(verb, "acomp", "attr"))
    is_counted = any(found.noun == subject for found in quantifiers(passage))
    return is_lasting and not is_counted and not passage.dependents(subject, "det", "poss", "nummod")


def _singling_out(passage: Passage, adjective: int) -> Iterator[Operator]:
    """Yield the non-monotone scope of a superlative: the tallest tower in town need not be the tallest tower."""
    token = passage[adjective]
    if token.dep == "amod":
        scope = frozenset(word for word in phrase_scope(passage, token.head) if word > adjective)
        yield Operator((adjective,), adjective, _NEITHER, scope)
    rank = adjective - 1 - (passage[adjective - 1].form == "-")
    if rank >= 0 and passage[rank].entity == "ORDINAL":
        yield Operator((adjective,), adjective, _NEITHER, frozenset((rank,)))
