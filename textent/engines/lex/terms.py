"""The multiword terms of WordNet that a word is part of."""

from collections.abc import Iterator
from typing import NamedTuple

from textent.annotation.passage import Passage, Token
from textent.engines.lex.relations import Word
from textent.rules.wordnet_taxonomy import Taxonomy

_NOUNS = frozenset(("NOUN", "PROPN", ""))
_MODIFIERS = _NOUNS | {"ADJ", "VERB"}


class Term(NamedTuple):
    positions: tuple[int, ...]
    word: Word


def word_of(token: Token) -> Word:
    return token.form.lower(), token.lemma, token.pos


def multiword_terms(passage: Passage, position: int, taxonomy: Taxonomy) -> list[Term]:
    return [
        Term(positions, (term, term, pos))
        for positions, term, pos in _spans(passage, position)
        if taxonomy.entry(term, pos)
    ]


def _spans(passage: Passage, position: int) -> Iterator[tuple[tuple[int, ...], str, str]]:
    tokens = passage.tokens
    for first in (position - 1, position):
        if 0 <= first < len(tokens) - 1:
            modifier, noun = tokens[first], tokens[first + 1]
            if noun.pos in _NOUNS and modifier.pos in _MODIFIERS:
                yield (
                    (first, first + 1),
                    f"{modifier.form} {noun.lemma if noun.pos else noun.form}".lower(),
                    "NOUN",
                )
    for hyphen in (position - 1, position + 1):
        if 0 < hyphen < len(tokens) - 1 and tokens[hyphen].form == "-":
            words = (hyphen - 1, hyphen, hyphen + 1)
            yield words, passage.phrase(words).lower(), "NOUN"
    if tokens[position].pos == "VERB":
        for particle in passage.dependents(position, "prt"):
            yield (position, particle), f"{tokens[position].lemma} {tokens[particle].lemma}", "VERB"
