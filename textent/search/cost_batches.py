"""Score many cost schemes of the general engine at once, where that engine alone decides."""

import threading
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from textent.algorithms.algorithm import Algorithm, pair_totals
from textent.annotation.corpus import AnnotatedPairs
from textent.combiners.combiner import ENTAILMENT, UNKNOWN
from textent.combiners.sum import Sum
from textent.combiners.vote import Vote
from textent.costs.links import Links
from textent.costs.scheme import SETTINGS, batch_of, length_scale, strength_of, weigh
from textent.engines.general import GeneralEngine, final_distances
from textent.learning.groups import group_names, group_numbers, large_groups
from textent.learning.objectives import objective_code
from textent.model import Model
from textent.pairs import Pair
from textent.rules.book import rule_book
from textent.runtime.arrays import Booleans, Floats, Integers
from textent.search.fitness import FREE, VIEWS, score_distances
from textent.search.space import Space

GROUPING_KEYS = ("engines.general.by_task", "engines.general.by_length")
_LENGTH = SETTINGS.index("length")
_MOST_SCHEMES = 128
_FEW_SCHEMES = 6
"""A batch of up to this many schemes is quicker without padding to the algorithm's vector width."""
_MOST_COSTS_AT_ONCE = 16_000_000


def cost_setting(key: str) -> str | None:
    """The name of the cost scheme's setting that an override changes, if it changes one."""
    name = key.removeprefix("cost.")
    return name if name != key and name in SETTINGS else None


def lone_general(model: Model) -> GeneralEngine | None:
    """The engine, if the verdicts are nothing but its distances cut by trained thresholds."""
    engine, *others = model.cascade.engines
    combiner = model.cascade.combiner
    if others or model.claims or type(engine) is not GeneralEngine or combiner not in (Sum(), Vote()):
        return None
    return engine if engine == replace(engine, members=[], stack_penalty=None, threshold=None) else None


def equal_rows(rows: np.ndarray) -> list[Integers]:
    """The positions of each set of equal rows."""
    if (rows == rows[:1]).all():
        return [np.arange(len(rows))]
    order = np.lexsort(rows.T)
    return np.split(order, np.flatnonzero((rows[order][1:] != rows[order][:-1]).any(axis=1)) + 1)


def _unscaled_distances(
    algorithm: Algorithm, links: Links, strengths: Floats, width: int
) -> tuple[Floats, Floats]:
    """The algorithm's distances and the weights of the hypotheses, with a column for each row of `strengths`."""
    padding = -len(strengths) % min(algorithm.schemes_at_once, width) if len(strengths) > _FEW_SCHEMES else 0
    padded = np.resize(strengths, (len(strengths) + padding, len(SETTINGS)))
    schemes = dict(zip(SETTINGS, np.ascontiguousarray(padded.T), strict=True))
    costs = weigh(links, schemes, with_deletion=algorithm.deletes)
    return algorithm.distances(costs), pair_totals(costs.insertion, costs.hypothesis_offsets)


def _distinct_rows(rows: Floats) -> tuple[Floats, Integers]:
    """The distinct rows, and each row's position among them. `np.unique` is many times slower at this."""
    order = np.lexsort(rows.T)
    is_new = np.concatenate([[True], np.diff(rows[order], axis=0).any(axis=1)])
    return rows[order[is_new]], (is_new.cumsum() - 1)[order.argsort()]


class CostBatches:
    """A scorer of genomes that differ only in cost settings and in `GROUPING_KEYS`. Threads may share it."""

    def __init__(
        self, space: Space, pairs: Sequence[Pair], gold: Integers, folds: Integers, ways: int
    ) -> None:
        self._space, self._pairs, self._gold, self._folds, self._ways = space, pairs, gold, folds, ways
        self._lock = threading.Lock()
        self._links: dict[object, Links] = {}
        self._groups: dict[tuple[bool, bool], Integers] = {}

    def score(
        self, engine: GeneralEngine, pairs: AnnotatedPairs, objective: str, genomes: Integers
    ) -> Floats:
        """For each genome, the scores of `fitness.scores_of`. `engine` has the settings that no gene changes."""
        links, algorithm = self._links_for(engine, pairs), engine.algorithm
        settled = np.where(pairs.equal, ENTAILMENT, np.where(pairs.blank, min(UNKNOWN, self._ways - 1), FREE))
        strengths, grouping = self._settings(engine, genomes)
        # The algorithm sees neither the grouping nor `length`, so genomes that differ only in those share its work.
        lengths = strengths[:, _LENGTH].copy()
        strengths[:, _LENGTH] = 0
        distinct, scheme_of = _distinct_rows(strengths)
        width = int(
            np.clip(_MOST_COSTS_AT_ONCE // (len(links.texts.words) + len(links.kinds) + 1), 1, _MOST_SCHEMES)
        )
        scores = np.empty((len(genomes), 2, VIEWS))
        for start in range(0, len(distinct), width):
            unscaled, totals = _unscaled_distances(algorithm, links, distinct[start : start + width], width)
            members = np.flatnonzero((scheme_of >= start) & (scheme_of < start + width))
            final: dict[tuple[bytes, bytes], Floats] = {}
            for rows in map(members.__getitem__, equal_rows(grouping[members])):
                columns = scheme_of[rows] - start
                # Groupings usually come with the same schemes, and then share the final distances too.
                if (key := (columns.tobytes(), lengths[rows].tobytes())) not in final:
                    scale = length_scale(totals.take(columns, axis=1), lengths[rows])
                    final[key] = final_distances(unscaled.take(columns, axis=1) * scale, pairs)
                scores[rows] = score_distances(
                    final[key],
                    self._gold,
                    self._folds,
                    self._groups_for(*grouping[rows[0]].tolist()),
                    settled,
                    self._ways,
                    objective_code(objective),
                )
        return scores

    def _settings(self, engine: GeneralEngine, genomes: Integers) -> tuple[Floats, Booleans]:
        """Each genome's strength of each of `SETTINGS`, and its value of each of `GROUPING_KEYS`."""
        strengths = np.tile(np.concatenate(list(batch_of([engine.cost]).values())), (len(genomes), 1))
        grouping = np.tile([engine.by_task, engine.by_length], (len(genomes), 1))
        for gene, values in zip(self._space.genes, genomes.T, strict=True):
            if name := cost_setting(gene.key):
                choices = np.array([strength_of(name, value) for value in gene.values], np.float32)
                strengths[:, SETTINGS.index(name)] = choices[values]
            elif gene.key in GROUPING_KEYS:
                grouping[:, GROUPING_KEYS.index(gene.key)] = np.array(gene.values)[values]
        return strengths, grouping

    def _links_for(self, engine: GeneralEngine, pairs: AnnotatedPairs) -> Links:
        spelling = bool(engine.cost.spelling) or any(
            gene.key == "cost.spelling" for gene in self._space.genes
        )
        key = (pairs, repr(engine.rules))
        with self._lock:
            if key not in self._links:
                self._links[key] = Links(
                    pairs, rule_book(engine.rules, pairs.lexicon.language.code), spelling
                )
            return self._links[key]

    def _groups_for(self, by_task: bool, by_length: bool) -> Integers:
        if (by_task, by_length) not in self._groups:
            names = group_names(self._pairs, by_task, by_length)
            self._groups[by_task, by_length] = group_numbers(names, large_groups(names))
        return self._groups[by_task, by_length]
