"""Find near copies: pairs whose texts and hypotheses are both almost the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from textent.runtime.arrays import Floats, Integers, offsets_of

NEAR = 0.85
"""The least similarity of the two texts, and of the two hypotheses, in a near copy."""

_SHINGLE = 4
_ROUNDS = 32
_LONGEST_COMPARED = 20_000
"""The number of characters that are compared. The time grows with the product of the two lengths."""
_PASSAGES_AT_ONCE = 1024
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class NearMatch(NamedTuple):
    row: int
    other: int
    similarity: float


class NearCopyIndex:
    """Finds near copies among distinct pairs, in about linear time.

    Each round sorts the pairs by different MinHashes of their character shingles, which puts similar pairs
    side by side. Only neighbours are compared.
    """

    def __init__(self, texts: Sequence[str], hypotheses: Sequence[str]) -> None:
        self._texts, self._hypotheses = (
            np.array([passage[:_LONGEST_COMPARED] for passage in side], object)
            for side in (texts, hypotheses)
        )
        self._hashes = _min_hashes(self._hypotheses.tolist()) << 16 | _min_hashes(self._texts.tolist())

    def nearest(self, rows: Integers, among: Integers) -> list[NearMatch]:
        """Return, for each of `rows` that has a near copy in `among`, the most similar one found."""
        if not len(rows) or not len(among):
            return []
        best, others = np.zeros(len(rows)), np.full(len(rows), -1)
        for start in range(_ROUNDS):
            keys = self._hashes[start].astype(np.uint64) << 32 | self._hashes[start + 1]
            ordered = among[np.argsort(keys[among], kind="stable")]
            places = np.searchsorted(keys[ordered], keys[rows])
            for step in (-1, 0, 1):
                neighbours = ordered[np.clip(places + step, 0, len(ordered) - 1)]
                alike = self._hashes[start, rows] == self._hashes[start, neighbours]
                tried = np.flatnonzero(alike & (neighbours != rows) & (neighbours != others))
                found = self._similarities(rows[tried], neighbours[tried])
                better = tried[found > best[tried]]
                best[better], others[better] = found[found > best[tried]], neighbours[better]
        near = np.flatnonzero(others >= 0)
        return list(map(NearMatch, rows[near].tolist(), others[near].tolist(), best[near].round(3).tolist()))

    def _similarities(self, rows: Integers, others: Integers) -> Floats:
        """Return the lower of the texts' and the hypotheses' similarity, or 0 if it is below `NEAR`."""
        similarities = np.ones(len(rows))
        for side in (self._hypotheses, self._texts):
            left = np.flatnonzero(similarities)
            found = cpdist(
                side[rows[left]], side[others[left]], scorer=Indel.normalized_similarity, score_cutoff=NEAR
            )
            similarities[left] = np.minimum(similarities[left], found)
        return similarities


def _min_hashes(passages: Sequence[str]) -> Integers:
    """Return 16 bits of each of the MinHashes, with a column for each passage."""
    factors = np.random.default_rng(0).integers(0, 1 << 32, _ROUNDS + 1, np.uint32) | 1
    hashes = np.empty((len(factors), len(passages)), np.uint32)
    for start in range(0, len(passages), _PASSAGES_AT_ONCE):
        padded = [passage.ljust(_SHINGLE) for passage in passages[start : start + _PASSAGES_AT_ONCE]]
        codes = np.frombuffer("".join(padded).encode("utf-32-le", "surrogatepass"), np.uint32)
        mixed = np.zeros(len(codes) - _SHINGLE + 1, np.uint64)
        for step in range(_SHINGLE):
            mixed = (mixed + codes[step : step + len(mixed)]) * _MIXER
        offsets = offsets_of(list(map(len, padded)))
        spanning_two = offsets[1:-1, None] - np.arange(1, _SHINGLE)
        shingles = np.delete(mixed >> 32, spanning_two.ravel()).astype(np.uint32)
        starts = offsets[:-1] - (_SHINGLE - 1) * np.arange(len(padded))
        for row, factor in zip(hashes, factors, strict=True):
            row[start : start + len(padded)] = np.minimum.reduceat(shingles * factor, starts) & 0xFFFF
    return hashes
