"""The negations of an English passage, each with what it denies."""

from typing import NamedTuple

from textent.annotation.graph import NOMINAL, SUBJECTS, VERBAL
from textent.annotation.passage import ROOT, Passage, kept_with_passage
from textent.engines.operators import Cue, cues, is_content
from textent.engines.scope import (
    clause_of,
    governing_verb,
    linear_scope,
    noun_after,
    partitive,
    phrase_scope,
    predicate_scope,
)

_NEARBY = 6
NEGATIVE_VERBS = ("fail", "refuse")
_KINDS = frozenset(("not", "no", "nobody", "without", "except", "lack", *NEGATIVE_VERBS))


class Negation(NamedTuple):
    kind: str
    words: tuple[int, ...]
    anchor: int
    """The verb or noun that it is said of."""
    claim: tuple[int, ...]
    """The words at the heart of what it denies, the predicate first. Another sentence that has them all
    speaks of the same thing."""
    scope: frozenset[int]


@kept_with_passage
def negations(passage: Passage) -> list[Negation]:
    found = [
        (_from_tree if passage[0].pos else _from_order)(passage, cue)
        for cue in cues(passage)
        if cue.kind in _KINDS
    ]
    return [negation for negation in found if negation]


def negation_of(passage: Passage, predicate: int) -> Negation | None:
    """The "not", "no" or "nobody" that denies a verb, or what follows a copula."""
    if not (found := negations(passage)):
        return None
    token = passage[predicate]
    verb = token.head if token.dep in ("attr", "acomp", "oprd") else predicate
    for negation in found:
        anchor = passage[negation.anchor]
        if negation.kind == "not" and negation.anchor == verb:
            return negation
        if negation.kind in ("not", "no", "nobody") and anchor.pos not in VERBAL:
            is_argument = passage[noun_after(passage, negation.words[-1])].dep in (*SUBJECTS, "attr")
            if is_argument and governing_verb(passage, negation.anchor) == verb:
                return negation
    return None


def is_negated(passage: Passage, predicate: int) -> bool:
    return negation_of(passage, predicate) is not None


def _from_order(passage: Passage, cue: Cue) -> Negation | None:
    scope = linear_scope(passage, cue.words[-1])
    anchor = next((word for word in scope if is_content(passage[word])), None)
    return None if anchor is None else Negation(cue.kind, cue.words, anchor, (anchor,), frozenset(scope))


def _from_tree(passage: Passage, cue: Cue) -> Negation | None:
    first, last = cue.words[0], cue.words[-1]
    if (first > 0 and passage[first - 1].form == "-") or (
        last + 1 < len(passage) and passage[last + 1].form == "-"
    ):
        return None
    if cue.kind == "not":
        return _of_word(passage, cue)
    if cue.kind == "no" or cue.kind == "nobody":
        return _of_noun_phrase(passage, cue)
    if cue.kind == "lack" and partitive(passage, first) != first:
        first += 1
    if cue.kind == "except":
        return _of_exception(passage, cue)
    if cue.kind == "without":
        first = last
    denied = passage.dependents(
        first, *(("xcomp",) if cue.kind in NEGATIVE_VERBS else ("pobj", "pcomp", "dobj"))
    )
    if not denied:
        return None
    scope = frozenset(phrase_scope(passage, denied[0]))
    return Negation(cue.kind, cue.words, denied[0], (_focus(passage, denied[0]),), scope)


def _of_exception(passage: Passage, cue: Cue) -> Negation | None:
    """ "All except the driver escaped" denies that the driver did."""
    excepted = passage.dependents(cue.words[-1], "pobj")
    verb = clause_of(passage, cue.words[0])
    sweeping = any(
        other.kind in ("all", "everybody", "no", "nobody") and 0 < cue.words[0] - other.words[0] <= _NEARBY
        for other in cues(passage)
    )
    if not (excepted and sweeping):
        return None
    claim = dict.fromkeys((_focus(passage, verb), excepted[0]))
    return Negation(cue.kind, cue.words, excepted[0], tuple(claim), frozenset(excepted))


def _of_word(passage: Passage, cue: Cue) -> Negation | None:
    tokens = passage.tokens
    head = tokens[passage.head_of(cue.words)].head
    if head == ROOT:
        return _from_order(passage, cue)
    if tokens[head].dep in ("aux", "auxpass"):
        head = tokens[head].head
    if tokens[head].pos not in VERBAL:
        noun = noun_after(passage, head)
        if tokens[noun].dep in SUBJECTS and noun > cue.words[0]:
            return _denying(passage, cue, noun)
        copula = tokens[head].head
        if copula == ROOT or tokens[copula].lemma != "be" or tokens[head].dep == "conj":
            return Negation(
                cue.kind, cue.words, head, (_focus(passage, head),), frozenset(phrase_scope(passage, head))
            )
        head = copula
    scope = predicate_scope(passage, head)
    for subject in passage.dependents(head, *SUBJECTS):
        if subject > cue.words[0]:
            scope += phrase_scope(passage, subject)
    return Negation(cue.kind, cue.words, head, (_focus(passage, head),), frozenset(scope))


def _of_noun_phrase(passage: Passage, cue: Cue) -> Negation | None:
    last = cue.words[-1]
    token = passage[last]
    if token.pos == "INTJ" or (token.lemma == "no" and not linear_scope(passage, last)):
        return None
    if token.dep in ("neg", "preconj") and passage[token.head].pos not in NOMINAL:
        return _of_word(passage, cue._replace(kind="not"))
    return _denying(passage, cue, token.head if token.dep == "preconj" else noun_after(passage, last))


def _denying(passage: Passage, cue: Cue, head: int) -> Negation:
    """A negative noun phrase denies its whole clause."""
    noun = partitive(passage, head) if head in cue.words or passage[head].pos != "NOUN" else head
    scope = phrase_scope(passage, head)
    claim = [] if noun in cue.words or passage.dependents(noun, "conj") else [noun]
    verb = governing_verb(passage, head)
    if verb is not None:
        scope += predicate_scope(passage, verb)
        if not passage.dependents(verb, "expl"):
            claim.insert(0, _focus(passage, verb))
        elif doings := _doings(passage, head, verb):
            claim.insert(0, _focus(passage, doings[0]))
    claim = [word for word in dict.fromkeys(claim) if word not in cue.words]
    return Negation(cue.kind, cue.words, noun, tuple(claim) or (noun,), frozenset(scope))


def _doings(passage: Passage, noun: int, existential: int) -> list[int]:
    """The "barking" of "there is no dog barking"."""
    doings = passage.dependents(noun, "acl", "relcl") or passage.dependents(existential, "advcl", "xcomp")
    if not doings and passage[noun].pos == "PRON":
        return passage.dependents(noun, "prep") or passage.dependents(existential, "prep")
    return doings


def _focus(passage: Passage, word: int) -> int:
    """The word that carries a predicate's meaning: past "be", a preposition, or a verb such as "fail"."""
    token = passage[word]
    deps: tuple[str, ...]
    if token.lemma == "be":
        deps = ("acomp", "attr", "prep", "advmod", "xcomp")
    elif token.lemma == "have":
        deps = ("dobj",)
    elif token.pos == "ADP":
        deps = ("pobj", "prep", "pcomp")
    elif any(cue.kind in NEGATIVE_VERBS and cue.words[0] == word for cue in cues(passage)):
        deps = ("xcomp",)
    else:
        return word
    for dep in deps:
        for child in passage.dependents(word, dep):
            if dep == "attr" and passage[child].pos == "PRON" and (doings := _doings(passage, child, word)):
                return _focus(passage, doings[0])
            if child > word and (dep != "advmod" or is_content(passage[child])):
                return _focus(passage, child)
    return word
