"""The words above a predicate that decide whether its sentence asserts it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import msgspec

from textent.annotation.graph import VERBAL, Graph, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.engines.clauses.data import Words, data_beside
from textent.engines.negations import is_negated


class Force(StrEnum):
    """What an operator makes of the clause under it."""

    TRUE = "+"
    FALSE = "-"
    OPEN = "?"
    DENIED = "denied"
    REPORTED = "reported"
    CEASED = "ceased"
    NEGATING = "negating"


class Device(StrEnum):
    FACTIVE = "factive"
    VERB = "verb"
    UNLISTED_VERB = "unlisted_verb"
    AUXILIARY = "auxiliary"
    ADVERB = "adverb"
    CONDITION = "condition"
    CONSEQUENCE = "consequence"
    DISJUNCTION = "disjunction"
    PURPOSE = "purpose"
    QUESTION = "question"


class Operator(NamedTuple):
    word: int
    device: Device
    force: Force
    clause: int
    """The head of the clause that it governs."""


class _Lists(msgspec.Struct, forbid_unknown_fields=True):
    that: dict[str, Words]
    to: dict[str, Words]
    auxiliaries: dict[str, Words]
    future: Words
    able: Words
    demanding: Words
    adverbs: dict[Force, Words]
    conditions: Words
    adding_nothing: Words
    affirming: Words
    denying: Words
    authorities: Words


WORDS = data_beside(__file__, _Lists)
_THAT, _TO, _ADVERBS = (
    {word: signature for signature, words in lists.items() for word in words}
    for lists in (WORDS.that, WORDS.to, WORDS.adverbs)
)
_ARGUMENTS = frozenset(("attr", "acomp", "oprd"))


def operators(passage: Passage, predicate: int) -> list[Operator]:
    """From the innermost outward, up to the first clause that is taken for granted."""
    graph = graph_of(passage)
    tokens = graph.tokens
    found: list[Operator] = []
    word: int | None = tokens[predicate].head if tokens[predicate].dep in _ARGUMENTS else predicate
    borrows = True
    while word is not None and (tokens[word].pos in VERBAL or word != predicate):
        if borrows:
            found += _within(graph, word)
        if tokens[word].head == ROOT:
            break
        if tokens[word].dep == "conj":
            # A conjunct shares the auxiliaries of the one before only if it has no subject or tense itself.
            borrows = (
                borrows and tokens[word].tag in ("VB", "VBG", "VBN") and graph.child(word, "aux") is None
            )
            found += _disjunction(graph, tokens[word].head, word)
            word = tokens[word].head
            continue
        borrows = True
        operator, word = _governor(graph, word)
        if operator:
            found.append(operator)
    return found


def is_asserted(passage: Passage, predicate: int) -> bool:
    return all(operator.force in (Force.TRUE, Force.REPORTED) for operator in operators(passage, predicate))


def _within(graph: Graph, verb: int) -> Iterator[Operator]:
    """The operators that hang from the verb itself."""
    tokens = graph.tokens
    for child in graph.children[verb]:
        token = tokens[child]
        dep = token.dep
        if dep == "aux":
            if token.tag == "MD":
                yield Operator(child, Device.AUXILIARY, Force.OPEN, verb)
        elif dep == "advmod":
            if token.lemma in _ADVERBS:
                yield Operator(child, Device.ADVERB, Force(_ADVERBS[token.lemma]), verb)
        elif dep == "advcl" or dep == "prep" or dep == "ccomp":
            if token.form.lower() == "according":
                yield Operator(child, Device.ADVERB, Force.REPORTED, verb)
            elif (mark := _condition(graph, child)) is not None and _is_binding(graph, mark, dep):
                yield Operator(mark, Device.CONSEQUENCE, Force.OPEN, verb)
        elif dep == "conj":
            yield from _disjunction(graph, verb, child)
        elif token.form == "?":
            yield Operator(child, Device.QUESTION, Force.OPEN, verb)


def _condition(graph: Graph, clause: int) -> int | None:
    """The word that makes a clause a condition."""
    tokens = graph.tokens
    if tokens[clause].form.lower() in WORDS.conditions and tokens[clause].dep != "ccomp":
        return clause if graph.child(clause, "ccomp", "pcomp") is not None else None
    if tokens[clause].pos not in VERBAL:
        return None
    start = graph.passage.first_word(clause)
    for word in range(start, min(start + 2, clause)):
        if tokens[word].lemma in WORDS.conditions and tokens[word].head == clause:
            return word
    for word in range(max(start - 2, 0), min(start + 1, clause)):
        if tokens[word].lemma == "in" and tokens[word + 1].lemma == "case":
            return word + 1
    first = tokens[start]
    inverted = (
        first.dep == "aux" and first.form.lower() in ("had", "should") and tokens[clause].dep == "advcl"
    )
    return start if inverted and graph.child(clause, "nsubj", "nsubjpass") is not None else None


def _is_binding(graph: Graph, mark: int, dep: str) -> bool:
    """The main clause holds regardless after "even if", "whether or not" and "in case"."""
    tokens = graph.tokens
    regardless = tokens[mark].lemma in ("whether", "case") or tokens[mark - 1].lemma in ("even", "as")
    return not regardless and (dep != "ccomp" or mark < tokens[tokens[mark].head].head)


def _disjunction(graph: Graph, first: int, second: int) -> Iterator[Operator]:
    tokens = graph.tokens
    for child in graph.children[first]:
        if tokens[child].lemma == "or" and first < child < second:
            yield Operator(child, Device.DISJUNCTION, Force.OPEN, first)


def _governor(graph: Graph, clause: int) -> tuple[Operator | None, int | None]:
    """The operator that embeds a clause, and the word to go on from, unless the clause is presupposed."""
    tokens = graph.tokens
    dep, head = tokens[clause].dep, tokens[clause].head
    if dep in _ARGUMENTS or (dep == "dobj" and tokens[clause].pos not in VERBAL):
        return None, head if dep != "dobj" else None
    if dep in ("advcl", "ccomp", "csubj", "acl", "relcl") and (mark := _condition(graph, clause)) is not None:
        return Operator(mark, Device.CONDITION, Force.OPEN, clause), None
    finite = graph.child(clause, "nsubj", "nsubjpass", "expl") is not None and tokens[clause].tag != "VBG"
    infinitive = any(tokens[child].tag == "TO" for child in graph.children[clause])
    if dep == "advcl" and infinitive and tokens[head].lemma not in _TO:
        return Operator(graph.children[clause][0], Device.PURPOSE, Force.OPEN, clause), None
    preposition = ""
    if dep == "pcomp" and tokens[head].head != ROOT:
        if tokens[head - 1].lemma in ("instead", "rather"):
            return Operator(head - 1, Device.ADVERB, Force.FALSE, clause), None
        preposition, head = tokens[head].lemma, tokens[head].head
    elif dep not in ("ccomp", "xcomp", "csubj") and not (dep in ("advcl", "acl") and infinitive):
        that = graph.child(clause, "mark")
        if dep != "acl" or that is None:
            return None, None
    if tokens[head].lemma == "be" and (attribute := graph.child(head, "acomp", "attr")) is not None:
        head = attribute
    bare = tokens[clause].tag == "VB" and graph.child(clause, "aux") is None
    lemma, listed = tokens[head].lemma, _THAT if finite and not (infinitive or bare) else _TO
    particle = graph.child(head, "prt")
    compound = f"{lemma}_{preposition if particle is None else tokens[particle].lemma}"
    signature = listed.get(compound) or listed.get(lemma)
    if preposition and compound not in listed and signature and signature[0] == "+":
        return None, None
    if infinitive and tokens[head - 1].lemma == "too" and tokens[head - 2].lemma not in ("only", "all"):
        signature = "-?"
    if lemma in ("have", "go") and infinitive and (lemma == "have" or tokens[head].tag == "VBG"):
        signature = "+?" if tokens[head].tag == "VBD" else "??"
    if preposition not in ("", "from", "of", "in", "with", "on", "for", "into", "to", "at") or not signature:
        unlisted = dep in ("xcomp", "ccomp") and tokens[head].pos == "VERB" and (infinitive or head < clause)
        return Operator(head, Device.UNLISTED_VERB, Force.OPEN, clause) if unlisted else None, None
    if signature == "++":
        return Operator(head, Device.FACTIVE, Force.TRUE, clause), None
    return Operator(head, Device.VERB, _force(graph, head, signature), clause), head


def _force(graph: Graph, verb: int, signature: str) -> Force:
    negated = is_negated(graph.passage, verb)
    if len(signature) == 2:
        return Force(signature[negated])
    return Force.OPEN if negated and signature != Force.NEGATING else Force(signature)
