"""Score genomes on the training pairs, which are all that a search ever sees."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

import numpy as np

from textent.annotation.corpus import AnnotatedPairs
from textent.engines.engine import Measurement
from textent.errors import DataError
from textent.learning.objectives import objective_code, objective_of
from textent.learning.training import assign_folds, pair_families
from textent.model import Model, gold_codes
from textent.pairs import Pair
from textent.runtime.arrays import Floats, Integers
from textent.search.cost_batches import GROUPING_KEYS, CostBatches, cost_setting, equal_rows, lone_general
from textent.search.fitness import SPLITS, VIEWS, empty_confusions, scores_of
from textent.search.space import Assignment, Space

_MOST_PREFIXES = 200
_FEWEST_FOLDS = 3
"""One to train on, one to select by, and one to test the selection."""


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
        self._cost_batches = CostBatches(space, pairs, self.gold, self.folds, self.ways)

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
            lone_general(self._model(change)) for change in [{}, *changes]
        )

    def score(self, fixed: Assignment, genomes: Integers) -> Floats:
        """For each genome, the scores of `fitness.scores_of`."""
        scores = np.empty((len(genomes), 2, VIEWS))
        for rows in equal_rows(genomes[:, self._structural]):
            assignment = self.space.assignment(genomes[rows[0]])
            model = self._model(
                fixed
                | {key: assignment[key] for key, _ in map(self.space.genes.__getitem__, self._structural)}
            )
            if (engine := lone_general(model)) is not None:
                with self._lock:
                    annotated, _ = self._annotated_by(model)
                scores[rows] = self._cost_batches.score(engine, annotated, model.objective, genomes[rows])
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
