"""What a sentence says about a name."""

from textent.annotation.graph import graph_of
from textent.annotation.passage import ROOT, Passage
from textent.engines.facts.names import PEOPLE, Name
from textent.engines.facts.phrases import lists
from textent.engines.facts.slots import role_of, top_of


def is_locative(passage: Passage, name: Name) -> bool:
    top = top_of(passage, name.span)
    role, governor = role_of(passage, top)
    if role in ("appos", "of") and passage[governor].dep == "pobj":  # in Lyon, France; in the city of Lyon
        role = role_of(passage, governor)[0]
    locative = lists("names", "words")["locative"]
    return role in locative or (role == "dobj" and passage[governor].lemma in locative)


def said_of(passage: Passage, place: Name) -> set[str]:
    """What belongs to the place, in `the French president`, `the president of France` or `he is French`."""
    graph, top = graph_of(passage), top_of(passage, place.span)
    role, governor = role_of(passage, top)
    if role in ("modifier", "of") and governor != ROOT:
        owner = passage[governor].head if passage[governor].dep == "compound" else governor
        return graph.names(governor) | graph.names(owner)
    return graph.names(top) - {passage[top].lemma} if place.kind == PEOPLE else set()


def venue_of(passage: Passage, place: Name) -> set[str]:
    """What is in the place, in `the talks, held in Oslo` or `the talks took place in Oslo`."""
    role, governor = role_of(passage, top_of(passage, place.span))
    if role not in ("in", "at") or governor == ROOT:
        return set()
    if passage[governor].lemma == "place" and passage[governor].head != ROOT:
        governor = passage[governor].head
    if passage[governor].lemma not in lists("slots", "words")["framing"]:
        return {passage[governor].lemma} if passage[governor].pos == "NOUN" else set()
    subject = graph_of(passage).surface_subject(governor)
    return {passage[subject.word].lemma} if subject else set()


def titles_of(passage: Passage, name: Name, *, unique: bool) -> set[str]:
    """The nouns that describe it. Two can be `a minister`, but not `the capital`."""
    described = [link.word for link in graph_of(passage).descriptions(top_of(passage, name.span))]
    return {
        passage[noun].lemma
        for noun in described
        if not unique or any(passage[det].lemma == "the" for det in passage.dependents(noun, "det"))
    }
