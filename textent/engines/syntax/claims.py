"""What a hypothesis claims, as links between its content words."""

from typing import NamedTuple

from textent.annotation.graph import (
    ATTRIBUTE,
    MODIFIER,
    OBJECT,
    PARTICLE,
    ROLES,
    SUBJECT,
    Graph,
    Via,
    graph_of,
)
from textent.annotation.inflection import inflect
from textent.annotation.passage import Passage
from textent.rules.patterns_notation import DESCRIBES

CORE = (SUBJECT, OBJECT)
_HEADS = frozenset(("NOUN", "PROPN", "VERB", "AUX", "ADJ", "NUM", "PRON"))
_MARKED = frozenset(("pobj", "pcomp"))


class Claim(NamedTuple):
    head: int
    role: str
    word: int
    via: Via
    markers: tuple[int, ...]
    """The function words that state the link: a copula, a preposition, "'s"."""


def claims(hypothesis: Passage) -> list[Claim]:
    graph = graph_of(hypothesis)
    tokens, found = graph.tokens, []
    for head, token in enumerate(tokens):
        if token.pos not in _HEADS or not graph.children[head]:
            continue
        if token.lemma == "be":
            found += _of_copula(graph, head)
            continue
        for role, word, via in graph.links(head):
            other = tokens[word]
            if (
                via is Via.COPULA
                or role == PARTICLE
                or other.tag in ("WRB", "WDT", "WP")
                or other.form == "-"
            ):
                continue
            if role == SUBJECT and _is_headline_passive(graph, head):
                via = Via.HEADLINE
            elif role == SUBJECT and not via and graph.child(word, "conj") is not None:
                via = Via.COORDINATION
            if other.lemma == "be":
                word = next(iter(graph.fillers(word, ATTRIBUTE)), word)
            if not (role == MODIFIER and other.pos == token.pos == "PROPN" and other.entity == token.entity):
                is_marked = role not in CORE or via is Via.PASSIVE
                found.append(Claim(head, role, word, via, _markers(graph, word) if is_marked else ()))
        found += [
            Claim(child, DESCRIBES, head, Via.APPOSITION, ())
            for child in graph.children[head]
            if tokens[child].dep == "appos"
        ]
    return found


def _is_headline_passive(graph: Graph, verb: int) -> bool:
    """ "Three sailors rescued" leaves out "were"."""
    token = graph.tokens[verb]
    if (
        token.tag not in ("VBN", "VBD")
        or graph.child(verb, "aux", "auxpass", "dobj", "ccomp", "xcomp") is not None
    ):
        return False
    return graph.tokens[-1].form != "." or token.form.lower() != inflect(token.lemma, "VBD")


def _of_copula(graph: Graph, copula: int) -> list[Claim]:
    """ "X is a Y in Z" says nothing of "is": Y describes X, and Y is in Z."""
    subjects, attributes = graph.fillers(copula, SUBJECT), graph.fillers(copula, ATTRIBUTE)
    found = [
        Claim(attribute, DESCRIBES, subject, Via.COPULA, (copula,))
        for attribute in attributes
        for subject in subjects
    ]
    for role, word, _ in graph.links(copula):
        if role not in ROLES:
            via, markers = Via.DIRECT if attributes else Via.COPULA, (copula, *_markers(graph, word))
            found += [Claim(holder, role, word, via, markers) for holder in attributes[:1] or subjects]
    return found


def _markers(graph: Graph, word: int) -> tuple[int, ...]:
    token = graph.tokens[word]
    if token.dep in _MARKED:
        return (token.head,)
    case = graph.child(word, "case") if token.dep == "poss" else None
    return () if case is None else (case,)
