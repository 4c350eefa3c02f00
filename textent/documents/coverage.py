"""How much of a claim's wording its evidence has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textent.documents.evidence import Evidence
from textent.runtime.arrays import Floats


class Coverage(NamedTuple):
    """The first five are shares of the claim, whose words weigh by their rarity."""

    by_best_sentence: float
    by_evidence: float
    by_excerpt: float
    by_source: float
    word_pairs: float
    """The share of the claim's pairs of adjacent words that the excerpt has."""
    missing_weight: float
    """The summed rarity of the words that the excerpt has nothing for."""
    missing_numbers: float
    missing_names: float
    """How many capitalised words the source lacks."""


def coverage_of(evidence: Evidence) -> Coverage:
    matches = evidence.matches
    shares = matches.shares
    in_excerpt = strongest(matches.related, evidence.excerpt_sentences)
    in_source = matches.related.max(1, initial=0)
    pairs = strongest(matches.pairs, evidence.excerpt_sentences)
    return Coverage(
        by_best_sentence=float((shares @ matches.related).max(initial=0)),
        by_evidence=float(shares @ strongest(matches.related, evidence.sentences)),
        by_excerpt=float(shares @ in_excerpt),
        by_source=float(shares @ in_source),
        word_pairs=float(pairs.sum() / max(len(pairs), 1)),
        missing_weight=float(matches.weights @ (1 - in_excerpt)),
        missing_numbers=float(matches.are_numbers @ (1 - in_excerpt)),
        missing_names=float(matches.are_capitalised @ (1 - in_source)),
    )


def strongest(strengths: Floats, sentences: Sequence[int]) -> Floats:
    """Return each row's best match in any of the sentences."""
    return np.asarray(strengths[:, list(sentences)].max(1, initial=0))
