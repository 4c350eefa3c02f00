"""What the model makes of each pair: from the cache, from the whole pair, or from excerpts of a long one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np

from textent.annotation.corpus import AnnotatedPairs
from textent.engines.neural.checkpoint import Checkpoint
from textent.engines.neural.encoding import Input
from textent.engines.neural.excerpts import excerpts_of
from textent.progress import progress, usable_cores
from textent.resources.content_cache import ContentCache

if TYPE_CHECKING:
    from textent.engines.neural.network import Network

_CACHE_VERSION = 1
"""Raise it whenever the arithmetic or the choice of excerpts changes."""
_PAIRS_A_SAVE = 48 * usable_cores()
_DECIMALS = 6


class Reading(NamedTuple):
    entailment: float
    contradiction: float
    unknown: float
    tokens: int
    """Of the whole pair."""
    sentences: tuple[int, ...] | None = None
    """Those of the excerpt that decided. None where the model read the whole text."""


@dataclass
class Reader:
    checkpoint: Checkpoint
    precision: str
    device: str
    max_tokens: int | None
    excerpts: int | None

    def read(self, pairs: AnnotatedPairs, rows: Sequence[int]) -> dict[int, Reading]:
        """The pairs must be the original ones, and none of these rows blank."""
        whole = {row: _key(*pairs.pairs[row][:2]) for row in rows}
        stored = self._cache.load(whole.values())
        readings = {
            row: stored[key]
            for row, key in whole.items()
            if key in stored and (self.max_tokens is None or stored[key].tokens <= self.max_tokens)
        }
        if len(readings) == len(whole):
            return readings
        excerpted = {row: self._excerpted_key(pairs, row) for row in whole if row not in readings}
        stored = self._cache.load(excerpted.values())
        unread = sorted(
            {key: row for row, key in excerpted.items() if key not in stored}.values(),
            key=lambda row: len(whole[row]),
        )
        with progress("Reading with the model", len(unread)) as advance:
            for start in range(0, len(unread), _PAIRS_A_SAVE):
                some = unread[start : start + _PAIRS_A_SAVE]
                fresh = dict(zip(some, self._score(pairs, some), strict=True))
                self._cache.save(
                    {(whole if new.sentences is None else excerpted)[row]: new for row, new in fresh.items()}
                )
                stored.update({excerpted[row]: new for row, new in fresh.items()})
                advance(len(some))
        return readings | {row: stored[key] for row, key in excerpted.items()}

    @cached_property
    def _cache(self) -> ContentCache[Reading]:
        maker = _key(self.checkpoint.revision, self.checkpoint.outputs, self.precision)
        return ContentCache("scores", _CACHE_VERSION, Reading, maker)

    @cached_property
    def _network(self) -> "Network":
        folder = self.checkpoint.folder()
        from textent.engines.neural.network import network_for

        return network_for(folder, self.checkpoint.revision, self.precision == "fast", self.device)

    def _excerpted_key(self, pairs: AnnotatedPairs, row: int) -> str:
        """Excerpts depend on the annotator's sentences and lemmas too."""
        sides = (pairs[row].text, pairs[row].hypothesis)
        words = [[(token.lemma, token.sentence) for token in side] for side in sides]
        return _key(*pairs.pairs[row][:2], self.max_tokens, self.excerpts, words)

    def _score(self, pairs: AnnotatedPairs, rows: Sequence[int]) -> list[Reading]:
        network, encoder = self._network, self._network.encoder
        window = min(network.window, self.max_tokens or network.window)
        inputs: list[Input] = []
        sources: list[tuple[int, tuple[int, ...] | None]] = []
        plans = []
        for row in rows:
            whole = encoder.join(*encoder.encode(pairs.pairs[row][:2]))
            parts: list[list[tuple[Input, tuple[int, ...] | None]]] = [[(whole, None)]]
            if len(whole.ids) > window:
                chosen = excerpts_of(pairs[row].text, pairs[row].hypothesis, encoder, window, self.excerpts)
                parts = [
                    [(encoder.join(one.ids, part), one.sentences) for one in some] for part, some in chosen
                ]
            plan = []
            for part in parts:
                plan.append(slice(len(inputs), len(inputs) + len(part)))
                inputs += [one for one, _ in part]
                sources += [(len(whole.ids), sentences) for _, sentences in part]
            plans.append(plan)
        probabilities = np.zeros((len(inputs), 3))
        probabilities[:, self.checkpoint.outputs] = network.probabilities(inputs).round(_DECIMALS)
        readings = [
            Reading(entailment, contradiction, unknown, *source)
            for (entailment, contradiction, unknown), source in zip(
                probabilities.tolist(), sources, strict=True
            )
        ]
        return [_of_all_parts([_of_one_part(readings[part]) for part in plan]) for plan in plans]


def _of_one_part(readings: Sequence[Reading]) -> Reading:
    """Any excerpt may entail. Only the best match may contradict, as models call unrelated text that too."""
    best_match, surest = readings[0], max(readings, key=lambda reading: reading.entailment)
    return surest if surest.entailment > max(0.5, best_match.contradiction) else best_match


def _of_all_parts(readings: Sequence[Reading]) -> Reading:
    """A hypothesis is as well supported as its weakest part, and contradicted if any part is."""
    weakest = max(readings, key=lambda reading: reading.contradiction)
    if weakest.contradiction <= 0.5:
        weakest = min(readings, key=lambda reading: reading.entailment)
    if len(readings) > 1 and weakest.entailment > 0.5:
        support = {sentence for reading in readings for sentence in reading.sentences or ()}
        return weakest._replace(sentences=tuple(sorted(support)))
    return weakest


def _key(*content: object) -> str:
    return msgspec.json.encode(content).decode()
