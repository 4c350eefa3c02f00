"""Time the best systems of each kind and size, so that a user can choose the cheapest good one."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from textent.errors import SettingError
from textent.model import Model
from textent.pairs import Pair
from textent.resources.content_cache import reading_only
from textent.runtime.arrays import Floats, Integers
from textent.search.cost_batches import equal_rows
from textent.search.fitness import ALL_FOLDS
from textent.search.journal import Scored
from textent.search.scorer import GenomeScorer
from textent.search.shards import fixed_by
from textent.search.space import Assignment, switched_engine

_KIND_KEYS = ("engine", "combiner", "rules", "annotator", "claims")
"""Beside the engines that are switched on, these genes decide how long a system takes."""
_MOST_SYSTEMS = 16
_FIRST_SAMPLE, _GROWTH, _ENOUGH_SECONDS = 60, 4, 0.04


class TimedSystem(NamedTuple):
    assignment: Assignment
    name: str
    fitness: float
    milliseconds: float
    """Of CPU time, for one pair."""


def timed_systems(scorer: GenomeScorer, results: Mapping[str | None, Scored], kind: int) -> list[TimedSystem]:
    """The quickest first. There are none if the genes change only settings that take no time."""
    space = scorer.space
    kinds = [column for column, gene in enumerate(space.genes) if gene.key in _KIND_KEYS]
    if not (kinds or any(switched_engine(gene.key) for gene in space.genes)):
        return []
    ladders = [
        _ladder(scorer, fixed_by(algorithm), scored.genomes[rows], scored.scores[rows, kind, ALL_FOLDS], kind)
        for algorithm, scored in results.items()
        for rows in equal_rows(scored.genomes[:, kinds])
    ]
    ladders = sorted(ladders, key=lambda ladder: -ladder[-1][0])[:_MOST_SYSTEMS]
    varied = [space.genes[column].key for column in kinds] + ["algorithm"] * (len(results) > 1)
    timed = []
    for ladder in ladders:
        for rung in np.unique(np.linspace(len(ladder) - 1, 0, _MOST_SYSTEMS // len(ladders)).round()):
            fitness, assignment = ladder[int(rung)]
            model = scorer.trained(assignment)
            seconds = _seconds_a_pair(model, scorer.pairs, parses="annotator" in varied)
            timed.append(TimedSystem(assignment, _name(model, assignment, varied), fitness, 1000 * seconds))
    return sorted(timed, key=lambda system: system.milliseconds)


def _ladder(
    scorer: GenomeScorer, fixed: Assignment, genomes: Integers, fitness: Floats, kind: int
) -> list[tuple[float, Assignment]]:
    """For each number of engines, from the fewest, the fittest system, if it beats all that have fewer."""
    space, counts, smallest = scorer.space, np.zeros(len(genomes), int), genomes[[fitness.argmax()]]
    for column, gene in enumerate(space.genes):
        if switched_engine(gene.key):
            is_on = np.array(gene.values, bool)
            counts += is_on[genomes[:, column]]
            smallest[0, column] = is_on.argmin()
    ladder: list[tuple[float, Assignment]] = []
    if counts.min():
        # A genetic search seldom meets the system with every switch off. It may also have no engine at all.
        with suppress(SettingError):
            score = scorer.score(fixed, smallest)[0, kind, ALL_FOLDS]
            ladder.append((float(score), fixed | space.assignment(smallest[0])))
    for count in np.unique(counts):
        best = np.where(counts == count, fitness, -1).argmax()
        if not ladder or fitness[best] > ladder[-1][0]:
            ladder.append((float(fitness[best]), fixed | space.assignment(genomes[best])))
    return ladder


def _name(model: Model, assignment: Assignment, varied: Sequence[str]) -> str:
    engines = "+".join(engine.name for engine in model.cascade.engines)
    return " ".join([engines, *(f"{key}={assignment[key]}" for key in varied if key != "engine")])


def _seconds_a_pair(model: Model, pairs: Sequence[Pair], parses: bool) -> float:
    """On ever larger samples, until one takes long enough to time. Parsing counts only if `parses`."""
    size = _FIRST_SAMPLE
    with reading_only() if parses else reading_only("parses"):
        model.predict(pairs[:2])
        while True:
            sample = pairs[:: max(len(pairs) // size, 1)]
            started = time.process_time()
            model.predict(sample)
            if (seconds := time.process_time() - started) > _ENOUGH_SECONDS or len(sample) == len(pairs):
                return seconds / len(sample)
            size *= _GROWTH
