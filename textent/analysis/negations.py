"""The negations of an English passage, each with what it denies."""

from typing import NamedTuple

from textent.analysis.cues import Cue, cues
from textent.analysis.scope import (
    clause_of,
    governing_verb,
    linear_scope,
    noun_after,
    partitive,
    phrase_scope,
    predicate_scope,
)
from textent.annotation.dependencies import NOMINAL, SUBJECTS, VERBAL
from textent.annotation.passage import ROOT, Passage, kept_with_passage
from textent.lexicon.language import language_for

NEGATIVE_VERBS = ("fail", "refuse")
_KINDS = frozenset(("not", "no", "nobody", "without", *NEGATIVE_VERBS))


class Negation(NamedTuple):
    kind: str
    words: tuple[int, ...]
    predicate: int
    """The verb that it denies. Outside a clause, as after "without", it is the noun or adjective."""
    scope: frozenset[int]
    subject: bool = False
    """Whether it stands before the subject, as in "no ship" and "not every ship"."""


@kept_with_passage
def negations(passage: Passage) -> list[Negation]:
    found = [
        (_from_tree if passage[0].pos else _from_order)(passage, cue)
        for cue in cues(passage)
        if cue.kind in _KINDS
    ]
    return [negation for negation in found if negation]


def is_negated(passage: Passage, predicate: int) -> bool:
    """Return whether an odd number of negations deny a verb, or what follows a copula."""
    token = passage[predicate]
    verb = token.head if token.dep in ("attr", "acomp", "oprd") else predicate
    return sum(negation.predicate in (predicate, verb) for negation in negations(passage)) % 2 == 1


def _from_order(passage: Passage, cue: Cue) -> Negation | None:
    scope, stop_words = linear_scope(passage, cue.words[-1]), language_for("en").stop_words
    predicate = next((word for word in scope if passage[word].form.lower() not in stop_words), None)
    return None if predicate is None else Negation(cue.kind, cue.words, predicate, frozenset(scope))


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
    head, deps = (last, ("pobj", "pcomp")) if cue.kind == "without" else (first, ("xcomp",))
    if not (denied := passage.dependents(head, *deps)):
        return None
    return Negation(cue.kind, cue.words, denied[0], frozenset(phrase_scope(passage, denied[0])))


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
            objects = passage.dependents(head, "pobj")
            return Negation(cue.kind, cue.words, (*objects, head)[0], frozenset(phrase_scope(passage, head)))
        head = copula
    scope = predicate_scope(passage, head)
    later = [subject for subject in passage.dependents(head, *SUBJECTS) if subject > cue.words[0]]
    for subject in later:
        scope += phrase_scope(passage, subject)
    is_existential = bool(passage.dependents(head, "expl"))
    return Negation(
        cue.kind, cue.words, _denied(passage, head), frozenset(scope), bool(later) or is_existential
    )


def _of_noun_phrase(passage: Passage, cue: Cue) -> Negation | None:
    last = cue.words[-1]
    token = passage[last]
    if (token.pos == "INTJ" and token.dep != "det") or (
        token.lemma == "no" and not linear_scope(passage, last)
    ):
        return None
    if token.dep in ("neg", "preconj") and passage[token.head].pos not in NOMINAL:
        return _of_word(passage, cue._replace(kind="not"))
    return _denying(passage, cue, token.head if token.dep == "preconj" else noun_after(passage, last))


def _denying(passage: Passage, cue: Cue, head: int) -> Negation:
    """Return the negation of a negative noun phrase, which denies its whole clause."""
    scope = phrase_scope(passage, head)
    if passage[head].dep == "conj" or (verb := governing_verb(passage, head)) is None:
        return Negation(cue.kind, cue.words, _doing(passage, partitive(passage, head)), frozenset(scope))
    is_subject = head < verb or bool(passage.dependents(verb, "expl"))
    scope += predicate_scope(passage, verb)
    return Negation(cue.kind, cue.words, _denied(passage, verb), frozenset(scope), is_subject)


def _denied(passage: Passage, verb: int) -> int:
    """Return the word that a verb leaves its meaning to: "pay" in "fail to pay", "bark" in "there is a dog barking"."""
    if any(cue.kind in NEGATIVE_VERBS and cue.words[0] == verb for cue in cues(passage)):
        return next(iter(passage.dependents(verb, "xcomp")), verb)
    if passage.dependents(verb, "expl") and (things := passage.dependents(verb, "attr", "nsubj")):
        doings = [word for word in passage.dependents(verb, "advcl", "xcomp") if passage[word].tag == "VBG"]
        return doings[0] if doings else _doing(passage, partitive(passage, things[0]))
    return verb


def _doing(passage: Passage, noun: int) -> int:
    doings = passage.dependents(noun, "acl", "relcl")
    return clause_of(passage, doings[0]) if doings and passage[doings[0]].pos in VERBAL else noun
