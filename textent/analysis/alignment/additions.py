"""The differences in what only the hypothesis says, and whether it claims anything more."""

from collections.abc import Iterator

from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import UNSUPPORTED, Difference
from textent.analysis.alignment.remainders import (
    conjunctions,
    conjuncts,
    disjunction,
    is_privative,
    unmatched_phrase,
)
from textent.analysis.amounts import Amount
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.names import Name
from textent.analysis.polarity import Polarity, operators
from textent.analysis.scope import is_aside, predicate_scope
from textent.analysis.times import Time
from textent.annotation.dependencies import SUBJECTS, VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

_ADDED = Inference(Relation.REVERSE, "a restriction is added", 0.9)
_ALTERNATIVE = Inference(Relation.FORWARD, "X ⇒ X or Y", 0.9)
_PHENOMENA = {Name: Phenomenon.NAME, Amount: Phenomenon.AMOUNT, Time: Phenomenon.TIME}


def additions(alignment: Alignment, accounted: set[int]) -> Iterator[Difference]:
    """Yield the differences in what only the hypothesis says. `accounted` holds words that other differences cover."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    matched = {
        *matching,
        *alignment.words,
        *(word for each in alignment.pairings for word in each.hypothesis),
    }
    spare = [
        node
        for node in hypothesis.nodes_in(alignment.sentence)
        if not (node in matching or node in accounted)
    ]
    spare = [node for node in spare if not alignment.equal.keys() >= set(hypothesis.words(node))]
    done: set[int] = set()
    for node in spare if hypothesis.parsed else ():
        if node not in done and (found := _weakening(alignment, node, matched)):
            done.update(found.hypothesis)
            yield found
    for node in spare:
        if node not in done:
            phenomenon = _PHENOMENA[type(hypothesis.mentions[node])] if node in hypothesis.mentions else None
            inference = UNSUPPORTED[phenomenon] if phenomenon else None
            yield Difference(phenomenon, (), hypothesis.words(node), ROOT, node, inference)
    for _, words, predicate, _, _ in hypothesis.negations:
        is_kept = predicate in alignment.words or words[0] in alignment.words
        if words[0] in alignment.sentence and not is_kept and words[0] not in done | accounted:
            yield Difference(
                Phenomenon.NEGATION, (), words, ROOT, predicate, UNSUPPORTED[Phenomenon.NEGATION]
            )


def _weakening(alignment: Alignment, node: int, matched: set[int]) -> Difference | None:
    """Return the difference for an added alternative, empty word or restriction, which may claim nothing more."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    group = conjuncts(hypothesis, node)
    anchor = next((member for member in group if member in matching), hypothesis.parents[node])
    if anchor not in matching:
        return None
    t, words = alignment.words.get(anchor, matching[anchor].t), unmatched_phrase(hypothesis, node, matched)
    polarity, inference = alignment.polarity(t), _ADDED
    if anchor in group:
        words = tuple(sorted({*words, *set(conjunctions(hypothesis, group)).difference(alignment.words)}))
        inference = _ADDED if disjunction(hypothesis, group) is None else _ALTERNATIVE
        # Only a conjunct in the reach of the same operators shares its partner's polarity.
        if any(anchor in each.scope and node not in each.scope for each in operators(hypothesis.passage)):
            polarity = Polarity.UPWARD
    elif empty := _empty_word(alignment, node, t, words):
        return empty
    elif not _restricts(alignment, node, anchor, words):
        return None
    if polarity is Polarity.UPWARD and inference is _ADDED:
        return None
    return Difference(Phenomenon.QUANTIFIER, (), words, t, node, inference, polarity)


def _empty_word(alignment: Alignment, node: int, t: int, words: tuple[int, ...]) -> Difference | None:
    """Return an added "one", "a group of" or "someone" that says only what the text implies."""
    text, hypothesis = alignment.text, alignment.hypothesis
    token, phenomenon = hypothesis.tokens[node], Phenomenon.QUANTIFIER
    is_group = token.lemma in ("kind", "sort", "type") or (
        token.lemma == "group" and text.tokens[t].tag == "NNS"
    )
    if (token.lemma, token.dep, len(words)) == ("one", "nummod", 1):
        inference = Inference(Relation.EQUIVALENT, "a ⇒ one", 0.95)
    elif is_group and node in hypothesis.parts and not hypothesis.children[node]:
        inference = Inference(Relation.EQUIVALENT, f"X ⇒ a {token.lemma} of X", 0.9)
    elif _is_someone(hypothesis, node, words) and token.dep == "nsubj" and text.graph.is_passive(t):
        phenomenon, inference = (
            Phenomenon.VOICE,
            Inference(Relation.EQUIVALENT, "Y is verbed ⇒ someone verbs Y", 0.9),
        )
    else:
        return None
    return Difference(phenomenon, (), words, t, node, inference)


def _is_someone(side: Analysis, node: int, words: tuple[int, ...]) -> bool:
    return len(words) == 1 and side.force(node) == "some"


def _restricts(alignment: Alignment, node: int, parent: int, words: tuple[int, ...]) -> bool:
    """Return whether an added phrase only narrows the word that it hangs from."""
    hypothesis = alignment.hypothesis
    if node in hypothesis.parts and node not in hypothesis.mentions:
        return False
    if _is_someone(hypothesis, node, words):
        return True
    passage, top, verb = hypothesis.passage, hypothesis.top(node), hypothesis.top(parent)
    is_in_clause = (
        passage[verb].pos in VERBAL and passage[top].head == verb and passage[top].dep not in SUBJECTS
    )
    if is_aside(passage, top) or (is_in_clause and top not in predicate_scope(passage, verb)):
        return False
    heads_more = any(child in alignment.matching and child < node for child in hypothesis.children[node])
    excepts = any(passage[word].lemma in ("than", "except", "but", "besides") for word in words[:1])
    if excepts or (heads_more and passage[top].dep != "amod"):
        return False
    # "No possible way" and "every possible way" only stress the quantifier.
    stresses = passage[node].lemma == "possible" and parent in hypothesis.quantifiers
    return stresses or not is_privative(hypothesis, node, parent)
