"""From a table of scores to one system, expressed as overrides."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from textent.runtime.arrays import Integers
from textent.search.cost_batches import GROUPING_KEYS, cost_setting
from textent.search.journal import Scored
from textent.search.scorer import GenomeScorer
from textent.search.shards import fixed_by
from textent.search.space import Assignment

Strategy = Literal["best", "cautious", "simplest", "ensemble", "stack"]

_CAUTION = 2
"""Standard errors. By luck alone, the best of many similar systems leads by almost as much."""
_ENSEMBLE_SIZE = 16
_MEMBERS_AN_ALGORITHM = 3
_LEAST_DIFFERENCE = 0.25
"""The share of genes in which two members with one algorithm must differ."""
_PENALTY_A_MEMBER = 0.03
"""Members are much alike, so they share out one weight, and the ridge must grow with their number to hold it."""


class Candidate(NamedTuple):
    algorithm: str | None
    genome: Integers
    fitness: float


class Selection:
    """Sees only one view's scores, of only the genomes that this view's search came across."""

    def __init__(
        self, scorer: GenomeScorer, results: Mapping[str | None, Scored], kind: int, view: int
    ) -> None:
        self._scorer, self._space, self._kind, self._view = scorer, scorer.space, kind, view
        self._tables = {
            algorithm: (scored.genomes[scored.seen[:, view]], scored.scores[scored.seen[:, view], kind, view])
            for algorithm, scored in results.items()
        }

    def finalists(self) -> list[Candidate]:
        """Each algorithm's best genome, from the fittest down."""
        return _fittest_first([self._diverse(algorithm, 1)[0] for algorithm in self._tables])

    def winner(self, strategy: Strategy) -> Assignment:
        best = self.finalists()[0]
        error = np.sqrt(best.fitness * (1 - best.fitness) / len(self._scorer.gold))
        if strategy == "simplest":
            return self.assignment(self._simplest(best.fitness - error))
        if strategy == "cautious":
            return self._cautious(best, _CAUTION * error)
        has_costs = any(cost_setting(gene.key) for gene in self._space.genes)
        if strategy == "best" or best.algorithm is None or not has_costs:
            return self.assignment(best)
        together = self._ensemble(best) if strategy == "ensemble" else self._stack(best)
        # The best of many looks better than it is. It stands only if it leads by more than that luck explains.
        luck = error * np.sqrt(2 * np.log(sum(len(genomes) for genomes, _ in self._tables.values())))
        fitness = self._scorer.score_system(together)[self._kind, self._view]
        return together if fitness >= best.fitness - luck else self.assignment(best)

    def _cautious(self, best: Candidate, lead: float) -> Assignment:
        first = np.zeros_like(best.genome)
        scores = self._scorer.score(fixed_by(best.algorithm), first[None])
        is_better = best.fitness > scores[0, self._kind, self._view] + lead
        return self.assignment(best if is_better else best._replace(genome=first))

    def _ensemble(self, best: Candidate) -> Assignment:
        return self._together(self._members(best, _ENSEMBLE_SIZE)[:_ENSEMBLE_SIZE])

    def _stack(self, best: Candidate) -> Assignment:
        members = self._members(best, max(_MEMBERS_AN_ALGORITHM, _ENSEMBLE_SIZE // len(self._tables)))
        penalty = round(_PENALTY_A_MEMBER * len(members), 3)
        return self._together(members) | {"engines.general.stack_penalty": penalty}

    def _members(self, best: Candidate, each: int) -> list[Candidate]:
        return _fittest_first(
            [member for name in self._tables for member in self._diverse(name, each, like=best)]
        )

    def assignment(self, candidate: Candidate) -> Assignment:
        return fixed_by(candidate.algorithm) | self._space.assignment(candidate.genome)

    def _together(self, members: Sequence[Candidate]) -> Assignment:
        """The fittest member gives the settings, and each member lists the costs in which it differs."""
        leader = self.assignment(members[0])
        listed = [
            {
                "algorithm": member.algorithm,
                "cost": {
                    cost_setting(key): value
                    for key, value in self.assignment(member).items()
                    if cost_setting(key) and value != leader[key]
                },
            }
            for member in members
        ]
        return leader | {"engines.general.members": listed}

    def _diverse(self, algorithm: str | None, count: int, like: Candidate | None = None) -> list[Candidate]:
        genomes, fitness = self._tables[algorithm]
        is_cost = np.array([cost_setting(gene.key) is not None for gene in self._space.genes])
        shared = ~is_cost & np.array([gene.key not in GROUPING_KEYS for gene in self._space.genes])
        allowed = (
            np.ones(len(genomes), bool)
            if like is None
            else (genomes[:, shared] == like.genome[shared]).all(axis=1)
        )
        chosen: list[Candidate] = []
        # A row for each gene: NumPy adds long rows ten times as fast as it counts along short ones.
        costs = np.ascontiguousarray(genomes.T[is_cost])
        while allowed.any():
            tied = np.flatnonzero(allowed & (fitness == fitness[allowed].max()))
            row = tied[np.lexsort((*genomes[tied].T, np.count_nonzero(genomes[tied], axis=1)))[0]]
            chosen.append(Candidate(algorithm, genomes[row], float(fitness[row])))
            if len(chosen) == count:
                break
            allowed &= (costs != costs[:, [row]]).sum(axis=0, dtype=np.uint8) >= _LEAST_DIFFERENCE * len(
                costs
            )
        return chosen

    def _simplest(self, least_fitness: float) -> Candidate:
        candidates = []
        for algorithm, (genomes, fitness) in self._tables.items():
            good = np.flatnonzero(fitness >= least_fitness)
            for row in good[np.lexsort((-fitness[good], np.count_nonzero(genomes[good], axis=1)))[:1]]:
                candidates.append(Candidate(algorithm, genomes[row], float(fitness[row])))
        return min(_fittest_first(candidates), key=lambda candidate: np.count_nonzero(candidate.genome))


def _fittest_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.fitness)
