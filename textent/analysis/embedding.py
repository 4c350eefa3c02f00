"""The words above a predicate that decide whether its sentence asserts it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from textent import lexicon
from textent.analysis.negations import is_negated
from textent.analysis.polarity import operators
from textent.analysis.roles import RoleGraph, graph_of
from textent.analysis.scope import is_aside, is_definite
from textent.annotation.dependencies import NOMINAL, SUBJECTS, VERBAL
from textent.annotation.inflection import possible_lemmas
from textent.annotation.passage import ROOT, Passage


class Force(StrEnum):
    """What an embedder makes of the clause under it."""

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
    UNLISTED = "unlisted"
    AUXILIARY = "auxiliary"
    ADVERB = "adverb"
    CONDITION = "condition"
    CONSEQUENCE = "consequence"
    DISJUNCTION = "disjunction"
    PURPOSE = "purpose"
    QUESTION = "question"
    OPERATOR = "operator"


class Embedder(NamedTuple):
    word: int
    device: Device
    force: Force
    clause: int
    """The head of the phrase that it governs."""


HEDGES = (Device.AUXILIARY, Device.ADVERB)
_COMPLEMENTS = frozenset(("attr", "acomp", "oprd"))
_TEMPORAL = frozenset(("when", "once", "until", "before", "after", "so", "as", "while", "whenever"))
_Step = tuple[Embedder | None, int | None]
"""What embeds a phrase, and the word to go on from, unless the phrase is presupposed."""


def embedders(passage: Passage, start: int) -> list[Embedder]:
    """Return the embedders above a word, from the innermost outward, up to the first presupposed phrase."""
    graph = graph_of(passage)
    tokens = graph.tokens
    found: list[Embedder] = []
    word: int | None = start
    borrows = True
    while word is not None and tokens[word].pos:
        token = tokens[word]
        if borrows:
            found += _within(passage, word)
        if token.head == ROOT:
            break
        if token.dep == "conj":
            # A conjunct shares the auxiliaries of the one before only if it has no subject or tense itself.
            is_tensed = token.tag in ("VBD", "VBZ", "VBP") or graph.child(word, "aux", *SUBJECTS) is not None
            borrows = borrows and not is_tensed
            found += _disjunction(graph, token.head, word) if token.pos in VERBAL else ()
            word = token.head
            continue
        borrows = True
        is_clause = token.pos in VERBAL and token.dep not in ("amod", "compound", *_COMPLEMENTS)
        embedder, word = (
            _above_clause(passage, word) if is_clause else _above_phrase(passage, word, word == start)
        )
        if embedder and embedder.force is not Force.NEGATING:
            found.append(embedder)
    return found or _unattached_condition(passage, start)


def _unattached_condition(passage: Passage, word: int) -> list[Embedder]:
    """Return an "if" on the root of a sentence, which shows that the parser has lost the main clause."""
    *_, root = word, *passage.ancestors(word)
    marks = [mark for mark in passage.dependents(root, "mark") if passage[mark].lemma in ("if", "unless")]
    return [Embedder(mark, Device.CONDITION, Force.OPEN, root) for mark in marks]


def is_affirmed(passage: Passage, verb: int) -> bool:
    """Return whether the passage says that a clause is true."""
    return not is_negated(passage, verb) and all(e.force is Force.TRUE for e in embedders(passage, verb))


def _within(passage: Passage, verb: int) -> Iterator[Embedder]:
    """Yield the embedders that hang from the word itself."""
    graph = graph_of(passage)
    tokens, adverbs = graph.tokens, lexicon.meanings("embedding.adverbs")
    for child in graph.children[verb]:
        token = tokens[child]
        dep = token.dep
        if dep == "aux":
            if token.tag == "MD":
                yield Embedder(child, Device.AUXILIARY, Force.OPEN, verb)
        elif dep == "advmod":
            if token.lemma in adverbs and token.pos != "ADJ" and tokens[verb].pos != "NUM":
                yield Embedder(child, Device.ADVERB, Force(adverbs[token.lemma]), verb)
        elif dep == "advcl" or dep == "prep" or dep == "ccomp":
            if token.form.lower() == "according":
                yield Embedder(child, Device.ADVERB, Force.REPORTED, verb)
            elif (mark := _condition(passage, child)) is not None and _is_binding(graph, mark, dep):
                yield Embedder(mark, Device.CONSEQUENCE, Force.OPEN, verb)
        elif dep == "parataxis":
            if signature := lexicon.meanings("embedding.that").get(token.lemma):
                yield Embedder(child, Device.ADVERB, _force(passage, child, signature), verb)
        elif dep == "conj" and token.pos in VERBAL:
            yield from _disjunction(graph, verb, child)
        elif token.form == "?":
            yield Embedder(child, Device.QUESTION, Force.OPEN, verb)


def _condition(passage: Passage, clause: int) -> int | None:
    """Return the word that makes a clause a condition."""
    graph = graph_of(passage)
    tokens, conditions = graph.tokens, lexicon.words("embedding.conditions")
    if tokens[clause].form.lower() in conditions and tokens[clause].dep != "ccomp":
        return clause if graph.child(clause, "ccomp", "pcomp") is not None else None
    start = passage.first_word(clause)
    for word in range(start, min(start + 3, clause)):
        if tokens[word].lemma in conditions and tokens[word].head == clause:
            return word
    if tokens[clause].pos not in VERBAL:
        return None
    is_habit = tokens[clause].dep == "advcl" and tokens[clause].tag in ("VBZ", "VBP")
    if is_habit and tokens[start].lemma in ("when", "whenever") and tokens[tokens[clause].head].tag != "VBG":
        return start
    for word in range(max(start - 2, 0), min(start + 1, clause)):
        if tokens[word].lemma == "in" and tokens[word + 1].lemma == "case":
            return word + 1
    first = tokens[start]
    inverted = (
        first.dep == "aux" and first.form.lower() in ("had", "should") and tokens[clause].dep == "advcl"
    )
    return start if inverted and graph.child(clause, "nsubj", "nsubjpass") is not None else None


def _is_binding(graph: RoleGraph, mark: int, dep: str) -> bool:
    """Return whether the main clause depends on a condition. It does not after "even if", "whether" or "in case"."""
    tokens = graph.tokens
    regardless = tokens[mark].lemma in ("whether", "case") or tokens[mark - 1].lemma in ("even", "as")
    return not regardless and (dep != "ccomp" or mark < tokens[tokens[mark].head].head)


def _disjunction(graph: RoleGraph, first: int, second: int) -> Iterator[Embedder]:
    tokens = graph.tokens
    for child in graph.children[first]:
        if tokens[child].lemma == "or" and first < child < second:
            yield Embedder(child, Device.DISJUNCTION, Force.OPEN, first)


def _above_phrase(passage: Passage, word: int, is_event: bool) -> _Step:
    """Step up from a phrase. A definite noun phrase is presupposed; any other is as certain as its clause."""
    tokens = passage.tokens
    token = tokens[word]
    if token.dep in _COMPLEMENTS and tokens[token.head].lemma == "be":
        return None, token.head
    if token.pos in NOMINAL:
        verb = tokens[token.head].head if token.dep == "pobj" else token.head
        is_wanted = token.dep in ("dobj", "nsubjpass", "pobj") and token.pos == "NOUN" and verb != ROOT
        is_wanted = is_wanted and tokens[verb].lemma in lexicon.words("verbs.intensional")
        if is_wanted and (is_event or not is_definite(passage, word)):
            return Embedder(verb, Device.VERB, Force.OPEN, word), None
        if is_definite(passage, word):
            return None, None
        for operator in operators(passage):
            if word in operator.scope and operator.words:
                return Embedder(operator.words[0], Device.OPERATOR, Force.OPEN, word), None
    return None, token.head


def _above_clause(passage: Passage, clause: int) -> _Step:
    graph, tokens = graph_of(passage), passage.tokens
    dep, head = tokens[clause].dep, tokens[clause].head
    if (mark := _condition(passage, clause)) is not None:
        return Embedder(mark, Device.CONDITION, Force.OPEN, clause), None
    infinitive = any(tokens[child].tag == "TO" for child in graph.children[clause])
    marks = [tokens[mark].lemma for mark in graph.marks(clause)]
    if dep in ("relcl", "acl") and not infinitive and (dep == "relcl" or not marks):
        # "By the time a case is confirmed, ..." speaks of no case in particular.
        if (
            tokens[head].lemma == "time"
            and tokens[tokens[head].head].lemma == "by"
            and _is_present(graph, clause)
        ):
            return Embedder(head, Device.CONDITION, Force.OPEN, clause), None
        if tokens[head].lemma in lexicon.words("grammar.fictions") and "that" in marks:
            return Embedder(head, Device.CONDITION, Force.OPEN, clause), None
        return None, None if is_aside(passage, clause) else head
    if dep == "advcl" and not (infinitive and tokens[head].lemma in lexicon.meanings("embedding.to")):
        if infinitive or "so" in marks:
            return Embedder(graph.children[clause][0], Device.PURPOSE, Force.OPEN, clause), None
        is_trailing_participle = not marks and clause > head and graph.child(clause, *SUBJECTS) is None
        if is_trailing_participle and is_negated(passage, head):
            return Embedder(head, Device.UNLISTED, Force.OPEN, clause), None
        is_past = any(tokens[word].tag == "VBD" for word in (clause, *graph.children[clause]))
        return None, head if not marks or (not is_past and _TEMPORAL.issuperset(marks)) else None
    if dep == "parataxis":
        return None, None
    return _above_complement(passage, clause, infinitive)


def _is_present(graph: RoleGraph, verb: int) -> bool:
    return any(graph.tokens[word].tag in ("VBZ", "VBP") for word in (verb, *graph.children[verb]))


def _above_complement(passage: Passage, clause: int, infinitive: bool) -> _Step:
    graph, tokens = graph_of(passage), passage.tokens
    dep, head = tokens[clause].dep, tokens[clause].head
    preposition = ""
    if dep in ("pcomp", "pobj") and tokens[head].head != ROOT:
        if tokens[head].lemma == "without" or tokens[head - 1].lemma in ("instead", "rather"):
            return None, tokens[head].head
        preposition, head = tokens[head].lemma, tokens[head].head
    if tokens[head].lemma == "be" and (attribute := graph.child(head, "acomp", "attr")) is not None:
        head = attribute
    is_gerund = tokens[clause].tag == "VBG" and graph.child(clause, "aux") is None
    finite = graph.child(clause, "nsubj", "nsubjpass", "expl") is not None and not is_gerund
    bare = tokens[clause].tag == "VB" and graph.child(clause, "aux") is None
    listed = lexicon.meanings("embedding.that" if finite and not (infinitive or bare) else "embedding.to")
    lemma, particle = tokens[head].lemma, graph.child(head, "prt")
    if lemma not in listed and tokens[head].pos == "VERB":  # The tagger's lemma may be wrong.
        lemma = min(listed.keys() & possible_lemmas(tokens[head].form.lower()), default=lemma)
    signature = listed.get(f"{lemma} {preposition if particle is None else tokens[particle].lemma}")
    if not signature and preposition in lexicon.words("grammar.prepositions.factual"):
        is_open = listed.get(lemma, "+")[0] != "+" and preposition in ("in", "on", "with")
        return (Embedder(head, Device.VERB, Force.OPEN, clause), None) if is_open else (None, head)
    if not signature and (signature := listed.get(lemma)) and preposition and signature[0] == "+":
        signature = None
    if infinitive and tokens[head - 1].lemma == "too" and tokens[head - 2].lemma not in ("only", "all"):
        signature = "-?"
    if infinitive and tokens[head].form.lower() == "used" and not graph.is_passive(head):
        signature = Force.CEASED
    if lemma == "get" and infinitive and graph.child(head, "aux") is not None and tokens[head].tag == "VBN":
        signature = "??"
    if lemma in ("have", "go") and infinitive and (lemma == "have" or tokens[head].tag == "VBG"):
        signature = "+?" if tokens[head].tag == "VBD" else "??"
    if any(tokens[mark].tag == "WRB" for mark in graph.marks(clause)):
        signature = None
    if not signature:
        # The parser joins two main clauses in this way.
        is_spliced = dep == "ccomp" and finite and clause < head and tokens[head].head == ROOT
        return None if is_spliced else Embedder(head, Device.UNLISTED, Force.OPEN, clause), None
    if signature == "++":
        return Embedder(head, Device.FACTIVE, Force.TRUE, clause), None
    return Embedder(head, Device.VERB, _force(passage, head, signature), clause), head


def _force(passage: Passage, verb: int, signature: str) -> Force:
    negated = is_negated(passage, verb)
    if len(signature) == 2:
        return Force(signature[negated])
    return Force.OPEN if negated and signature != Force.NEGATING else Force(signature)
