"""Where the text speaks of a word of the hypothesis, and when two arguments exclude each other."""

from collections.abc import Collection, Iterable

import msgspec

from textent.annotation.corpus import AnnotatedPair
from textent.annotation.graph import Graph, Via, graph_of
from textent.annotation.passage import ROOT, Passage
from textent.edits import Relation
from textent.engines.clauses.data import Words, data_beside
from textent.engines.polarity import polarity_at

CONTENT = frozenset(("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"))
_CORE = frozenset(("det", "predet", "poss", "case", "amod", "compound", "nummod", "nmod", "quantmod"))
_LONGEST_TRUSTED = 28
_MOST_OCCURRENCES = 12
"""Of one word. A long text repeats its words, and those near the aligned one are what counts."""


class _Lists(msgspec.Struct, forbid_unknown_fields=True):
    transparent: Words
    naming: Words
    exemplifying: Words
    symmetric: Words
    mutual: Words
    vague: Words
    definite: Words


WORDS = data_beside(__file__, _Lists)


def occurrences(pair: AnnotatedPair, word: int) -> list[int]:
    """The positions of the same word in the text; of those with the most of its modifiers, if they differ."""
    hypothesis, text = pair.hypothesis, pair.text
    token = hypothesis.tokens[word]
    found = text.positions_by_lemma.get(token.lemma)
    if found is None:
        return [pair.alignment[word]] if word in pair.alignment else []
    if len(found) > _MOST_OCCURRENCES:
        aligned = pair.alignment.get(word, 0)
        found = sorted(found, key=lambda position: abs(position - aligned))[:_MOST_OCCURRENCES]
    if len(found) > 1 and token.pos == "NOUN" and (wanted := _modifiers(hypothesis, word)):
        own = [_modifiers(text, position) for position in found]
        most = max(len(wanted & modifiers) for modifiers in own)
        return [
            position
            for position, modifiers in zip(found, own, strict=True)
            if not modifiers or len(wanted & modifiers) == most
        ]
    return found


def mentions(pair: AnnotatedPair, word: int) -> dict[int, Via]:
    """The words of the text that denote what a word of the hypothesis does, and by what construction."""
    graph, hypothesis = graph_of(pair.text), pair.hypothesis
    tokens = graph.tokens
    starts = occurrences(pair, word)
    if hypothesis.tokens[word].pos == "PROPN" and not starts:
        parts = [part for part in hypothesis.children[word] if hypothesis.tokens[part].dep == "compound"]
        starts = [position for part in parts for position in occurrences(pair, part)]
    found = dict.fromkeys(starts, Via.DIRECT)
    reached = list(starts)
    for position in reached:
        if tokens[position].pos == "VERB":
            continue
        via = found[position]
        others = [(link.word, link.via) for link in graph.descriptions(position) if via is not Via.COPULA]
        if via and (tokens[position].pos == "PROPN" or _is_apposed_description(pair.text, position)):
            others += [(same, via) for same in pair.text.positions_by_lemma[tokens[position].lemma]]
        if (whole := _whole(graph, position)) is not None:
            others.append((whole, Via.DIRECT))
        for other, step in others:
            if other not in found and len(found) < 3 * _MOST_OCCURRENCES:
                found[other] = via or step
                reached.append(other)
    return found


def noun_phrase(passage: Passage, noun: int) -> list[int]:
    """A noun with its determiner and the modifiers before it."""
    words = [noun]
    for child in passage.children[noun]:
        if child < noun and passage.tokens[child].dep in _CORE:
            words += passage.subtree(child)
    return sorted(words)


def is_definite(passage: Passage, noun: int) -> bool:
    tokens = passage.tokens
    return tokens[noun].pos == "PROPN" or any(
        tokens[child].dep == "poss" or (tokens[child].dep == "det" and tokens[child].lemma in WORDS.definite)
        for child in passage.children[noun]
    )


def has_indefinite_article(passage: Passage, noun: int) -> bool:
    return passage[noun_phrase(passage, noun)[0]].lemma in ("a", "an")


def unexplained(pair: AnnotatedPair, apart_from: Collection[int] = ()) -> list[int]:
    """The content words of the hypothesis that the text lacks."""
    alignment = pair.alignment
    return [
        word
        for word, token in enumerate(pair.hypothesis.tokens)
        if word not in alignment and token.pos in CONTENT and word not in apart_from
    ]


def is_spare(pair: AnnotatedPair, words: Collection[int]) -> bool:
    """Whether the hypothesis neither has these words of the text, nor anything that might paraphrase them."""
    content = (word for word, position in pair.alignment.items() if position in words)
    return not any(pair.hypothesis[word].pos in CONTENT for word in content) and not unexplained(pair)


def is_vague(passage: Passage, noun: int) -> bool:
    return passage[noun].lemma in WORDS.vague and all(
        passage[word].dep == "det" for word in passage.children[noun]
    )


def is_close(pair: AnnotatedPair) -> bool:
    """Whether the text is short and has all the hypothesis's words, so that their trees can be trusted."""
    return len(pair.original) <= _LONGEST_TRUSTED and not unexplained(pair)


def mismatch(
    pair: AnnotatedPair, predicate: int, fixed: Iterable[int], differing: Collection[int]
) -> Relation:
    """How the sentences stand when `predicate`, in the text, has other participants in the hypothesis.

    They exclude each other only if they tell of one event: the `fixed` nouns of the hypothesis are definite,
    and it adds nothing but the `differing` words.
    """
    if all(is_definite(pair.hypothesis, noun) for noun in fixed) and not unexplained(pair, differing):
        return polarity_at(pair.text, predicate).project(Relation.EXCLUSION)
    return Relation.INDEPENDENT


def _is_apposed_description(text: Passage, noun: int) -> bool:
    """After "the aide, Ann Lee", the aide is Ann Lee wherever the text mentions one."""
    return text.tokens[noun].tag == "NN" and is_definite(text, noun) and bool(text.dependents(noun, "appos"))


def _modifiers(passage: Passage, noun: int) -> set[str]:
    tokens = passage.tokens
    return {
        tokens[child].lemma
        for child in passage.children[noun]
        if tokens[child].dep in ("amod", "compound", "nummod")
    }


def _whole(graph: Graph, word: int) -> int | None:
    """The head of a larger phrase that denotes the same: a full name, "a group of", "such as"."""
    tokens = graph.tokens
    token = tokens[word]
    if token.head == ROOT:
        return None
    if token.dep == "compound" or token.dep == "nmod":
        named = tokens[token.head].pos in ("PROPN", "NUM")
        return (
            token.head
            if named and token.pos != "NOUN" and token.entity in (tokens[token.head].entity, "")
            else None
        )
    first = tokens[graph.first_conjunct(word)]
    if first.dep != "pobj" or (owner := tokens[first.head].head) == ROOT:
        return None
    preposition, holder = tokens[first.head].form.lower(), tokens[owner]
    if preposition == "of":
        named = token.pos == "PROPN" and holder.lemma in WORDS.naming
        return owner if named or holder.lemma in WORDS.transparent or holder.pos == "NUM" else None
    return owner if preposition in WORDS.exemplifying and holder.pos == "NOUN" else None
