"""The pieces of a search. Each gives the same scores wherever and whenever it runs."""

import threading
import zlib
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from textent.errors import SettingError
from textent.runtime.arrays import Floats, Integers
from textent.search.fitness import ALL_FOLDS, VIEWS
from textent.search.genetic import Evolution
from textent.search.journal import Journal, Scored, ShardStatus
from textent.search.scorer import GenomeScorer
from textent.search.space import Assignment

LARGEST_EXHAUSTIVE_SPACE = 2**22
_GENOMES_A_SHARD = 2**15
_GENOMES_A_STEP = 2**9


class Shard(NamedTuple):
    algorithm: str | None
    """None where the system has no algorithm to choose."""
    start: int = 0

    @property
    def name(self) -> str:
        return f"{self.algorithm or 'system'}-{self.start}"


def fixed_by(algorithm: str | None) -> Assignment:
    return {} if algorithm is None else {"algorithm": algorithm}


@dataclass
class Search:
    scorer: GenomeScorer
    journal: Journal
    algorithms: list[str | None]
    kind: int
    """Which kind of score is the fitness: CROSS_VALIDATED or TRAINING."""
    evolution: Evolution | None
    """None to try every genome."""
    seed: int
    stop: threading.Event = field(default_factory=threading.Event)

    def shards(self) -> list[Shard]:
        size = 1 if self.evolution else self.scorer.space.size
        if size > LARGEST_EXHAUSTIVE_SPACE:
            raise SettingError(
                f"The space has {size:,} configurations, and an exhaustive search takes {LARGEST_EXHAUSTIVE_SPACE:,} "
                "at most. Use hydra/sweeper=pygad, or fewer genes and values."
            )
        return [Shard(name, start) for name in self.algorithms for start in range(0, size, _GENOMES_A_SHARD)]

    def run(self, shard: Shard) -> None:
        earlier = self.journal.read(shard.name)
        if earlier is None or not self.journal.status(shard.name).done:
            scored = (
                self._evolve(shard, earlier, self.evolution)
                if self.evolution
                else self._try_all(shard, earlier)
            )
            self._save(shard, scored, done=True)

    def results(self) -> dict[str | None, Scored]:
        parts: dict[str | None, list[Scored]] = {}
        for shard in self.shards():
            scored = self.journal.read(shard.name)
            assert scored is not None
            parts.setdefault(shard.algorithm, []).append(scored)
        return {
            name: Scored(*map(np.concatenate, zip(*parts.pop(name), strict=True))) for name in list(parts)
        }

    def old_scores_hold(self) -> bool:
        """Whether a journal of format 1 has today's scores: for a system that has not changed, and on a sample."""
        if not self.scorer.is_as_in_format_1():
            return False
        for shard in self.shards():
            if scored := self.journal.read(shard.name):
                rows = np.unique(np.linspace(0, len(scored.genomes) - 1, _GENOMES_A_STEP, dtype=int))
                if not np.allclose(self._score(shard, scored.genomes[rows]), scored.scores[rows]):
                    return False
        return True

    def _try_all(self, shard: Shard, earlier: Scored | None) -> Scored:
        genomes = self.scorer.space.genomes(shard.start, shard.start + _GENOMES_A_SHARD)
        scores, seen = np.empty((len(genomes), 2, VIEWS)), np.ones((len(genomes), VIEWS), bool)
        done = 0 if earlier is None else len(earlier.scores)
        scores[:done] = earlier.scores if earlier else 0
        for start in range(done, len(genomes), _GENOMES_A_STEP):
            end = start + _GENOMES_A_STEP
            scores[start:end] = self._score(shard, genomes[start:end])
            if self.journal.is_due(shard.name):
                self._save(shard, Scored(genomes[:end], scores[:end], seen[:end], np.zeros(0)), done=False)
        return Scored(genomes, scores, seen, np.zeros(0))

    def _evolve(self, shard: Shard, earlier: Scored | None, evolution: Evolution) -> Scored:
        """One search for each view. They share their scores, and a resumed search replays through them."""
        known = (
            {genome.tobytes(): scores for genome, scores in zip(earlier[0], earlier[1], strict=True)}
            if earlier
            else {}
        )
        seen: list[set[bytes]] = [set() for _ in range(VIEWS)]
        curves: dict[int, list[float]] = {}

        def so_far() -> Scored:
            genomes = np.frombuffer(b"".join(known), np.uint16).reshape(len(known), -1)
            marks = np.array([[key in view for view in seen] for key in known])
            return Scored(genomes, np.array(list(known.values())), marks, np.array(curves.get(ALL_FOLDS, [])))

        def fitness(view: int, genomes: Integers) -> Floats:
            keys = [genome.tobytes() for genome in genomes]
            fresh = {key: genome for key, genome in zip(keys, genomes, strict=True) if key not in known}
            if fresh:
                known.update(zip(fresh, self._score(shard, np.array(list(fresh.values()))), strict=True))
            seen[view].update(keys)
            if self.journal.is_due(shard.name):
                self._save(shard, so_far(), done=False)
            return np.array([known[key][self.kind, view] for key in keys])

        seed = (self.seed, zlib.crc32(shard.name.encode()))
        for view in reversed(range(VIEWS)):
            curves[view] = evolution.evolve(self.scorer.space, partial(fitness, view), seed, 1 / VIEWS)
        return so_far()

    def _score(self, shard: Shard, genomes: Integers) -> Floats:
        if self.stop.is_set():
            raise KeyboardInterrupt
        return self.scorer.score(fixed_by(shard.algorithm), genomes)

    def _save(self, shard: Shard, scored: Scored, done: bool) -> None:
        best = scored.scores[scored.seen[:, ALL_FOLDS], self.kind, ALL_FOLDS].max()
        self.journal.write(shard.name, scored, ShardStatus(len(scored.scores), float(best), done))
