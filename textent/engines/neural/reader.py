"""The model's scores for each pair: from the cache, from the whole pair, or from excerpts of a long one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from textent.annotation.corpus import AnnotatedPairs
from textent.engines.neural.excerpts import excerpts_of
from textent.neural.encoding import EncodedPair
from textent.neural.scorer import NeuralScorer
from textent.resources.content_cache import ContentCache
from textent.runtime.progress import progress

_CACHE_VERSION = 1
"""Raise it whenever the choice of excerpts changes."""
_LONG_PAIRS_PER_SAVE = 32


class ClaimScores(NamedTuple):
    entailment: float
    contradiction: float
    unknown: float
    sentences: tuple[int, ...] | None = None
    """The sentences of the excerpt that decided, or None where the model read the whole text."""


@dataclass
class Reader:
    scorer: NeuralScorer
    max_tokens: int | None
    excerpts: int | None

    def read(self, pairs: AnnotatedPairs, rows: Sequence[int]) -> dict[int, ClaimScores]:
        """Return the scores by row. The pairs must be the original ones, and none of these rows blank."""
        scores = self.scorer.whole_probabilities([_wording(pairs, row) for row in rows], self.max_tokens)
        readings = {
            row: ClaimScores(*score) for row, score in zip(rows, scores, strict=True) if score is not None
        }
        if long := [row for row in rows if row not in readings]:
            readings |= self._read_in_excerpts(pairs, long)
        return readings

    def _read_in_excerpts(self, pairs: AnnotatedPairs, rows: Sequence[int]) -> dict[int, ClaimScores]:
        cache = ContentCache("excerpts", _CACHE_VERSION, ClaimScores, self.scorer.fingerprint)
        keys = {row: self._excerpted_key(pairs, row) for row in rows}
        stored = cache.load(keys.values())
        unread = list({key: row for row, key in keys.items() if key not in stored}.values())
        with progress("Reading long texts", len(unread)) as advance:
            for start in range(0, len(unread), _LONG_PAIRS_PER_SAVE):
                some = unread[start : start + _LONG_PAIRS_PER_SAVE]
                fresh = {keys[row]: new for row, new in zip(some, self._score(pairs, some), strict=True)}
                cache.save(fresh)
                stored |= fresh
                advance(len(some))
        return {row: stored[key] for row, key in keys.items()}

    def _excerpted_key(self, pairs: AnnotatedPairs, row: int) -> str:
        """Return the cache key, which includes the annotator's sentences and lemmas since excerpts depend on them."""
        sides = (pairs[row].text, pairs[row].hypothesis)
        words = [[(token.lemma, token.sentence) for token in side] for side in sides]
        return msgspec.json.encode([*_wording(pairs, row), self.max_tokens, self.excerpts, words]).decode()

    def _score(self, pairs: AnnotatedPairs, rows: Sequence[int]) -> list[ClaimScores]:
        encoder, window = self.scorer.encoder, min(self.scorer.window, self.max_tokens or self.scorer.window)
        inputs: list[EncodedPair] = []
        sources: list[tuple[int, ...]] = []
        plans = []
        for row in rows:
            plan = []
            for part, some in excerpts_of(
                pairs[row].text, pairs[row].hypothesis, encoder, window, self.excerpts
            ):
                plan.append(slice(len(inputs), len(inputs) + len(some)))
                inputs += [encoder.join(one.ids, part) for one in some]
                sources += [one.sentences for one in some]
            plans.append(plan)
        readings = [
            ClaimScores(entailment, contradiction, unknown, sentences)
            for (entailment, contradiction, unknown), sentences in zip(
                self.scorer.run(inputs).tolist(), sources, strict=True
            )
        ]
        return [_of_all_parts([_of_one_part(readings[part]) for part in plan]) for plan in plans]


def _wording(pairs: AnnotatedPairs, row: int) -> tuple[str, str]:
    return pairs.wording.texts[row].strip(), pairs.wording.hypotheses[row].strip()


def _of_one_part(readings: Sequence[ClaimScores]) -> ClaimScores:
    """Any excerpt may entail. Only the best match may contradict, as models call unrelated text that too."""
    best_match, surest = readings[0], max(readings, key=lambda reading: reading.entailment)
    return surest if surest.entailment > max(0.5, best_match.contradiction) else best_match


def _of_all_parts(readings: Sequence[ClaimScores]) -> ClaimScores:
    """A hypothesis is as well supported as its weakest part, and contradicted if any part is."""
    weakest = max(readings, key=lambda reading: reading.contradiction)
    if weakest.contradiction <= 0.5:
        weakest = min(readings, key=lambda reading: reading.entailment)
    if len(readings) > 1 and weakest.entailment > 0.5:
        support = {sentence for reading in readings for sentence in reading.sentences or ()}
        return weakest._replace(sentences=tuple(sorted(support)))
    return weakest
