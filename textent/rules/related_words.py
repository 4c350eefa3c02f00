"""The words that WordNet lets stand for a word, by which evidence in other words is found."""

from bisect import bisect_left
from functools import cache, lru_cache

import numpy as np

from textent.documents.terms import term_of
from textent.rules.book import rule_book
from textent.rules.rule import Kind
from textent.runtime.arrays import Floats, Integers

_LEAST_PROBABILITY = 0.699
_STRENGTH = 0.6
"""Of a certain rule, where the word itself has 1."""


@lru_cache(maxsize=1 << 14)
def related_words(word: str) -> list[tuple[str, float]]:
    """The English words that entail any form of this one, each with a strength up to 1."""
    (table,) = rule_book("wordnet").tables
    listed, targets, sources, probabilities = _rules_by_target()
    term, found = term_of(word), list[tuple[int, float]]()
    opening = term[: max(len(term) - 1, 2)]
    for other in listed[bisect_left(listed, opening) : bisect_left(listed, f"{opening}~")]:
        if len(other) < len(term) + 8 and term_of(other) == term:
            rules = slice(*np.searchsorted(targets, [table.numbers[other], table.numbers[other] + 1]))
            found += zip(sources[rules].tolist(), probabilities[rules].tolist(), strict=True)
    return [(table.words[source], _STRENGTH * probability) for source, probability in found]


@cache
def _rules_by_target() -> tuple[list[str], Integers, Integers, Floats]:
    (table,) = rule_book("wordnet").tables
    sources = np.repeat(np.arange(len(table.starts) - 1), np.diff(table.starts))
    kept = np.flatnonzero((table.probabilities >= _LEAST_PROBABILITY) & (table.kinds < Kind.CONTRADICTION))
    kept = kept[np.argsort(table.targets[kept], kind="stable")]
    listed = sorted(word for word in table.words if word.isalpha())
    return listed, table.targets[kept].astype(np.int64), sources[kept], table.probabilities[kept]
