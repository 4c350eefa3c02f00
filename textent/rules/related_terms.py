"""The terms that WordNet lets stand for a term, by which evidence in other words is found."""

from bisect import bisect_left
from functools import cache, lru_cache

import numpy as np
import Stemmer

from textent.documents.terms import term_of
from textent.resources.cache import cached_arrays
from textent.resources.packed_words import pack_words, unpack_words
from textent.rules import wordnet
from textent.rules.book import rule_book
from textent.rules.rule import Kind
from textent.runtime.arrays import offsets_of

VERSION = 1
"""It changes whenever `term_of` or the figures below do."""
_LEAST_PROBABILITY = 0.699
_STRENGTH = 0.6
"""Of a certain rule, where the term itself has 1."""
_LONGEST_SUFFIX = 7


@lru_cache(maxsize=1 << 14)
def related_terms(term: str) -> dict[str, float]:
    """Return the terms of the English words that entail a word with this term, each with a strength up to 1."""
    terms, arrays = _table()
    number = bisect_left(terms, term)
    if terms[number : number + 1] != [term]:
        return {}
    rules = slice(*arrays["starts"][number : number + 2])
    sources = map(terms.__getitem__, arrays["sources"][rules].tolist())
    return dict(zip(sources, arrays["strengths"][rules].tolist(), strict=True))


@cache
def _table() -> tuple[list[str], dict[str, np.ndarray]]:
    arrays = cached_arrays(f"related-terms-{wordnet.VERSION}-{VERSION}-{Stemmer.version()}", _compile)
    return unpack_words(arrays["terms"]), arrays


def _compile() -> dict[str, np.ndarray]:
    """Return the rules between terms, sorted by the entailed term, and then from the weakest up."""
    (table,) = rule_book("wordnet").tables
    own_terms = list(map(term_of, table.words))
    terms = sorted(set(own_terms))
    numbering = {term: number for number, term in enumerate(terms)}
    numbers = np.array([numbering[term] for term in own_terms], np.int32)
    is_regular = np.array(list(map(_is_regular_form, table.words, own_terms)))
    kept = (table.probabilities >= _LEAST_PROBABILITY) & (table.kinds < Kind.CONTRADICTION)
    kept &= is_regular[table.targets]
    sources, targets = np.repeat(numbers, np.diff(table.starts))[kept], numbers[table.targets[kept]]
    strengths = _STRENGTH * table.probabilities[kept].astype(np.float64)
    order = np.lexsort((strengths, targets))
    return {
        "terms": pack_words(terms),
        "starts": offsets_of(np.bincount(targets, minlength=len(terms))),
        "sources": sources[order],
        "strengths": strengths[order].astype(np.float32),
    }


def _is_regular_form(word: str, term: str) -> bool:
    """Return whether a word is its term with a suffix, which may have changed the term's last letter."""
    has_stem = word.startswith(term[: max(len(term) - 1, 2)])
    return word.isalpha() and has_stem and len(word) <= len(term) + _LONGEST_SUFFIX
