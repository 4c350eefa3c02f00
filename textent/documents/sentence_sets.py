"""The sets of sentences that might be a claim's evidence, and the signals by which they are compared."""

from functools import cache
from itertools import combinations

import numpy as np

from textent.documents.index import SourceIndex, SourceMatches
from textent.runtime.arrays import Floats

_LIKELY_SETS = 256
_TEMPERATURE = 2.0
_NEARBY = 4
"""In sentences, on either side."""


def candidates(index: SourceIndex, matches: SourceMatches, most: int) -> list[int]:
    """Return sentences that share something with the claim, each the best complement of those before it."""
    strengths = (matches.strengths + matches.related) / 2
    sharing = np.flatnonzero(strengths.any(0))
    if len(sharing) < 2:
        return list(sharing.tolist())
    shares, distinctive = matches.shares, _distinctive_shares(matches)
    strengths = strengths[:, sharing]
    merits = 3 * shares @ strengths + 5 * _mean(matches.pairs)[sharing] + index.is_prose[sharing]
    merits -= 0.3 * np.log1p(index.places[sharing])
    gains, closeness = strengths, np.zeros(len(sharing))
    chosen = []
    for _ in range(min(most, len(sharing))):
        best = np.argmax(
            merits + 6.5 * np.sqrt(distinctive @ gains) + (matches.are_numbers @ gains > 0) + closeness
        )
        chosen.append(int(sharing[best]))
        merits[best] = -np.inf
        gains = np.maximum(gains - gains[:, best, None], 0)
        closeness = np.maximum(closeness, 1.5 / np.maximum(np.abs(sharing - sharing[best]), 1))
    return chosen


@cache
def subsets(count: int, largest: int) -> Floats:
    """Return a row for each set of up to `largest` of `count` candidates, with 1 for its members."""
    sets = (members for size in range(1, largest + 1) for members in combinations(range(count), size))
    return np.array([[number in members for number in range(count)] for members in sets], np.float32)


def set_signals(
    index: SourceIndex, matches: SourceMatches, sentences: list[int], sets: Floats
) -> dict[str, Floats]:
    """Return each signal's value for each row of `sets`, whose columns are `sentences`."""

    def covered(strengths: Floats) -> Floats:
        """Return, for each set and each word, the word's best match in the set."""
        return np.asarray(np.multiply(sets.T[:, :, None], strengths.T[:, None, :], order="C").max(0))

    numbers = np.array(sentences)
    strengths, shares, size = matches.strengths[:, numbers], matches.shares, sets.sum(1)
    words = covered(strengths)
    by_sentence = shares @ matches.strengths
    places = index.places[numbers]
    are_adjacent = (numbers[:, None] - numbers == 1) & (places[:, None] > 0)
    nearby = [by_sentence[max(number - _NEARBY, 0) : number + _NEARBY + 1].sum() for number in sentences]
    return {
        "words": words.sum(1),
        "distinctive_words": words @ _distinctive_shares(matches),
        "numbers": words @ matches.are_numbers,
        "names": words @ (shares * matches.are_capitalised),
        "related_words": (covered(matches.related[:, numbers]) - words) @ shares,
        "word_pairs": _mean(covered(matches.pairs[:, numbers]).T),
        "words_in_prose": covered(strengths * index.is_prose[numbers]) @ shares,
        "words_nearby": sets @ np.array(nearby),
        "size": size,
        "single": (size == 1).astype(np.float32),
        "size_by_claim_length": size * np.log(len(shares)),
        "size_by_best_sentence": size * by_sentence.max(),
        "adjacent": ((sets @ are_adjacent) * sets).sum(1),
        "headings": sets @ index.is_heading[numbers],
        "titles": sets @ ((places == 0) & ~index.is_prose[numbers]),
        "length": sets @ np.log(index.lengths[numbers]),
        "place": sets @ np.log1p(places),
        "rank": sets @ np.log1p(np.arange(len(sentences))),
    }


def _distinctive_shares(matches: SourceMatches) -> Floats:
    """Return the content words' shares, lowered for words that occur in many sentences of the source."""
    count = max(matches.strengths.shape[1], 1)
    frequencies = (matches.strengths == 1).sum(1)
    return np.asarray(matches.shares * np.log1p(count / (frequencies + 0.5)) / np.log1p(count / 1.5))


def _mean(rows: Floats) -> Floats:
    return np.asarray(rows.sum(0) / max(len(rows), 1))


def safest_set(sets: Floats, scores: Floats) -> int:
    """Return the set with the highest expected F1 against all the likely sets, which beats the best-scored one."""
    likely = np.argsort(-scores, kind="stable")[:_LIKELY_SETS]
    chances, sizes = np.exp((scores[likely] - scores.max()) / _TEMPERATURE), sets.sum(axis=1)
    return int(np.argmax(sets @ sets[likely].T / (sizes[:, None] + sizes[likely]) @ chances))
