"""Score genomes on the training pairs, which are all that a search ever sees."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from textent.annotation.corpus import AnnotatedPairs
from textent.combiners.combiner import ENTAILMENT, UNKNOWN
from textent.combiners.sum import Sum
from textent.combiners.vote import Vote
from textent.costs.links import Links
from textent.costs.scheme import SETTINGS, lanes_of, strength_of, weigh
from textent.engines.engine import Measurement
from textent.engines.general import GeneralEngine, lane_distances
from textent.errors import DataError
from textent.learning.groups import group_names, group_numbers, large_groups
from textent.learning.objectives import objective_code, objective_of
from textent.learning.training import assign_folds, pair_families
from textent.model import Model, gold_codes
from textent.pairs import Pair
from textent.rules.book import rule_book
from textent.runtime.arrays import Floats, Integers
from textent.search.fitness import FREE, SPLITS, VIEWS, empty_confusions, score_distances, scores_of
from textent.search.space import Assignment, Space

GROUPING_KEYS = ("engines.general.by_task", "engines.general.by_length")
_MOST_LANES = 128
_FEW_LANES = 6
"""Up to this many are quicker one by one than padded to a vector."""
_MOST_COSTS_AT_ONCE = 16_000_000
_MOST_PREFIXES = 200
_FEWEST_FOLDS = 3
"""One to train on, one to select by, and one to test the selection."""


def cost_setting(key: str) -> str | None:
    """The name of the cost scheme's setting that an override changes, if it changes one."""
    name = key.removeprefix("cost.")
    return name if name != key and name in SETTINGS else None


class _RecentPrefixes(OrderedDict[bytes, Measurement]):
    def __setitem__(self, key: bytes, measurement: Measurement) -> None:
        super().__setitem__(key, measurement)
        if len(self) > _MOST_PREFIXES:
            self.popitem(last=False)


class GenomeScorer:
    def __init__(
        self,
        space: Space,
        model_for: Callable[[Assignment], Model],
        pairs: Sequence[Pair],
        ways: int,
        seed: int,
    ) -> None:
        self.space, self._model_for, self._pairs = space, model_for, pairs
        self.ways, self.gold = gold_codes(pairs, ways)
        self.folds = assign_folds(pairs, self.gold, seed)
        if len(np.unique(self.folds)) < _FEWEST_FOLDS:
            raise DataError(
                f"A search needs training pairs with at least {_FEWEST_FOLDS} different texts, since pairs "
                "that share a text are held out together. Add pairs with other texts."
            )
        self._structural = [
            column
            for column, gene in enumerate(space.genes)
            if not cost_setting(gene.key) and gene.key not in GROUPING_KEYS
        ]
        self._lock = threading.RLock()
        self._models: dict[str, Model] = {}
        self._annotated: dict[str, tuple[AnnotatedPairs, _RecentPrefixes]] = {}
        self._links: dict[object, Links] = {}
        self._groups: dict[tuple[bool, bool], Integers] = {}

    def annotate(self) -> None:
        """Parse once, on every core, before the shards each need the parses."""
        self._annotated_by(self._model({}))

    def is_as_in_format_1(self) -> bool:
        """Whether no pairs share a text, which format 1 split across folds, and only `general` decides."""
        changes = [
            {gene.key: value}
            for gene in map(self.space.genes.__getitem__, self._structural)
            for value in gene.values
        ]
        return pair_families(self._pairs).max() + 1 == len(self._pairs) and all(
            _lone_general(self._model(change)) for change in [{}, *changes]
        )

    def score(self, fixed: Assignment, genomes: Integers) -> Floats:
        """For each genome, the scores of `fitness.scores_of`."""
        scores = np.empty((len(genomes), 2, VIEWS))
        for rows in _alike(genomes[:, self._structural]):
            assignment = self.space.assignment(genomes[rows[0]])
            model = self._model(
                fixed
                | {key: assignment[key] for key, _ in map(self.space.genes.__getitem__, self._structural)}
            )
            if (engine := _lone_general(model)) is not None:
                scores[rows] = self._score_in_lanes(model, engine, genomes[rows])
            else:
                scores[rows] = [
                    self.score_system(fixed | self.space.assignment(genome)) for genome in genomes[rows]
                ]
        return scores

    def estimate(self, winners: Sequence[Assignment]) -> float:
        """The objective when each fold is predicted by its own winner, chosen and trained without it."""
        confusion = np.zeros((self.ways, self.ways), np.int64)
        for fold, winner in enumerate(winners):
            model, measurements = self._measured(winner)
            labels, _ = model.fit_measured(measurements, self.gold, np.flatnonzero(self.folds != fold))
            np.add.at(confusion, (self.gold[self.folds == fold], labels[self.folds == fold]), 1)
        return objective_of(confusion, objective_code(model.objective))

    def _score_in_lanes(self, model: Model, engine: GeneralEngine, genomes: Integers) -> Floats:
        lanes = {name: np.repeat(base, len(genomes)) for name, base in lanes_of([engine.cost]).items()}
        grouping = np.tile([engine.by_task, engine.by_length], (len(genomes), 1))
        for gene, values in zip(self.space.genes, genomes.T, strict=True):
            if name := cost_setting(gene.key):
                lanes[name] = np.array([strength_of(name, value) for value in gene.values], np.float32)[
                    values
                ]
            elif gene.key in GROUPING_KEYS:
                grouping[:, GROUPING_KEYS.index(gene.key)] = np.array(gene.values)[values]
        links = self._links_for(model, engine)
        pairs, algorithm = links.pairs, engine.algorithm
        width = int(
            np.clip(_MOST_COSTS_AT_ONCE // (len(links.texts.words) + len(links.kinds) + 1), 1, _MOST_LANES)
        )
        settled = np.where(pairs.equal, ENTAILMENT, np.where(pairs.blank, min(UNKNOWN, self.ways - 1), FREE))
        scores = np.empty((len(genomes), 2, VIEWS))
        for start in range(0, len(genomes), width):
            batch = np.arange(start, min(start + width, len(genomes)))
            padding = -len(batch) % min(algorithm.lanes_at_once, width) if len(batch) > _FEW_LANES else 0
            chosen = {name: np.resize(lane[batch], len(batch) + padding) for name, lane in lanes.items()}
            distances = lane_distances(
                algorithm, weigh(links, chosen, with_deletion=algorithm.deletes), pairs
            )
            for rows in _alike(grouping[batch]):
                groups = self._groups_for(*grouping[batch[rows[0]]].tolist())
                scores[batch[rows]] = score_distances(
                    distances[:, rows],
                    self.gold,
                    self.folds,
                    groups,
                    settled,
                    self.ways,
                    objective_code(model.objective),
                )
        return scores

    def score_system(self, assignment: Assignment) -> Floats:
        """The scores of any one system, through an ordinary model."""
        model, measurements = self._measured(assignment)
        confusions = empty_confusions()
        for split, trains_on in enumerate(SPLITS):
            labels, _ = model.fit_measured(measurements, self.gold, np.flatnonzero(trains_on[self.folds]))
            np.add.at(confusions[split], (self.folds, self.gold, labels), 1)
        return scores_of(confusions, objective_code(model.objective))

    def _measured(self, assignment: Assignment) -> tuple[Model, list[Measurement]]:
        with self._lock:
            model = self._model_for(assignment)
            model.ways = self.ways
            model.cascade.prepare(model.annotator)
            return model, model.cascade.measure(*self._annotated_by(model))

    def _model(self, structure: Assignment) -> Model:
        with self._lock:
            if repr(structure) not in self._models:
                self._models[repr(structure)] = self._model_for(structure)
            return self._models[repr(structure)]

    def _annotated_by(self, model: Model) -> tuple[AnnotatedPairs, _RecentPrefixes]:
        key = repr(model.annotation_settings())
        if key not in self._annotated:
            self._annotated[key] = model.annotate(self._pairs), _RecentPrefixes()
        return self._annotated[key]

    def _links_for(self, model: Model, engine: GeneralEngine) -> Links:
        with self._lock:
            pairs, _ = self._annotated_by(model)
            spelling = bool(engine.cost.spelling) or any(
                gene.key == "cost.spelling" for gene in self.space.genes
            )
            key = (pairs, repr(engine.rules))
            if key not in self._links:
                self._links[key] = Links(pairs, rule_book(engine.rules, model.annotator.language), spelling)
            return self._links[key]

    def _groups_for(self, by_task: bool, by_length: bool) -> Integers:
        if (by_task, by_length) not in self._groups:
            names = group_names(self._pairs, by_task, by_length)
            self._groups[by_task, by_length] = group_numbers(names, large_groups(names))
        return self._groups[by_task, by_length]


def _lone_general(model: Model) -> GeneralEngine | None:
    """The engine, if the verdicts are nothing but its distances cut by trained thresholds."""
    engine, *others = model.cascade.engines
    combiner = model.cascade.combiner
    if others or model.claims or type(engine) is not GeneralEngine or combiner not in (Sum(), Vote()):
        return None
    return engine if engine == replace(engine, members=[], stack_penalty=None, threshold=None) else None


def _alike(rows: np.ndarray) -> list[Integers]:
    """The positions of each set of equal rows."""
    if (rows == rows[:1]).all():
        return [np.arange(len(rows))]
    order = np.lexsort(rows.T)
    return np.split(order, np.flatnonzero((rows[order][1:] != rows[order][:-1]).any(axis=1)) + 1)
