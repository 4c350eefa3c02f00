"""Score genomes on the training pairs, which are all that a search ever sees."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from cachetools import LRUCache

from textent.annotation.corpus import AnnotatedPairs
from textent.engines.engine import Measurement
from textent.engines.sharing import SharedMeasurements, settings_key, works_pair_by_pair
from textent.errors import DataError
from textent.learning.objectives import objective_code, objective_of
from textent.learning.training import assign_folds, pair_families
from textent.model import Model, gold_codes
from textent.pairs import Pair
from textent.runtime.arrays import Floats, Integers
from textent.search.cost_batches import GROUPING_KEYS, CostBatches, cost_setting, equal_rows, lone_general
from textent.search.fitness import CROSS_VALIDATED, SPLITS, VIEWS, empty_confusions, scores_of
from textent.search.space import Assignment, Space, switched_engine
from textent.search.system_batches import SystemBatches, fits_in_batches
from textent.search.system_parts import SystemParts

_MOST_MODELS = 256
_FEWEST_FOLDS = 3
"""One to train on, one to select by, and one to test the selection."""


class GenomeScorer:
    """Genomes that differ only in their costs are scored in batches where the system allows, and else one by one."""

    def __init__(
        self,
        space: Space,
        model_for: Callable[[Assignment], Model],
        pairs: Sequence[Pair],
        ways: int,
        seed: int,
    ) -> None:
        self.space, self._model_for, self.pairs = space, model_for, pairs
        self.ways, self.gold = gold_codes(pairs, ways)
        self.folds = assign_folds(pairs, self.gold, seed)
        if len(np.unique(self.folds)) < _FEWEST_FOLDS:
            raise DataError(
                f"A search needs training pairs with at least {_FEWEST_FOLDS} different texts, since pairs "
                "that share a text are held out together. Add pairs with other texts."
            )
        keys = [gene.key for gene in space.genes]
        self._costs = [column for column, key in enumerate(keys) if cost_setting(key)]
        self._grouping = [column for column, key in enumerate(keys) if key in GROUPING_KEYS]
        self._structural = sorted({*range(len(keys))} - {*self._costs, *self._grouping})
        self._lock = threading.RLock()
        self._models: LRUCache[str, tuple[Model, SharedMeasurements]] = LRUCache(_MOST_MODELS)
        self._thresholds: dict[tuple[bytes, str], float | None] = {}
        self._shared: dict[str, SharedMeasurements] = {}
        self._cost_batches = CostBatches(space, pairs, self.gold, self.folds, self.ways)
        self._system_batches: dict[SharedMeasurements, SystemBatches | None] = {}

    def annotate(self) -> None:
        """Parse once, on every core, before the shards each need the parses."""
        self._system({})

    def annotated(self, model: Model, pairs: Sequence[Pair]) -> AnnotatedPairs:
        """As `model.annotate`. The search's own pairs come with the analysis that it has already made."""
        return self._shared_by(model).pairs if pairs == self.pairs else model.annotate(pairs)

    def is_as_in_format_1(self) -> bool:
        """Whether no pairs share a text, which format 1 split across folds, and only `general` decides."""
        changes = [
            {gene.key: value}
            for gene in map(self.space.genes.__getitem__, self._structural)
            for value in gene.values
        ]
        return pair_families(self.pairs).max() + 1 == len(self.pairs) and all(
            lone_general(self._model_for(change)) for change in [{}, *changes]
        )

    def score(self, fixed: Assignment, genomes: Integers) -> Floats:
        """For each genome, the scores of `fitness.scores_of`."""
        scores = np.empty((len(genomes), 2, VIEWS))
        for rows in equal_rows(genomes[:, self._structural]):
            structure = fixed | self.space.assignment(genomes[rows[0]], self._structural)
            model, shared = self._system(structure)
            if (engine := lone_general(model)) is not None:
                scores[rows] = self._cost_batches.score(engine, shared.pairs, model.objective, genomes[rows])
                continue
            for alike in equal_rows(genomes[rows][:, self._grouping]):
                some = genomes[rows[alike]]
                if self._grouping:
                    model, _ = self._system(structure | self.space.assignment(some[0], self._grouping))
                if fits_in_batches(model) and (batches := self._batches_for(model, shared)):
                    scores[rows[alike]] = batches.score(model, some[:, self._costs])
                else:
                    scores[rows[alike]] = [
                        self.score_system(fixed | self.space.assignment(one)) for one in some
                    ]
        return scores

    def fitness(self, assignment: Assignment, kind: int) -> float:
        """One system's score on all the training pairs, CROSS_VALIDATED or on the TRAINING pairs themselves."""
        model, measurements = self._measured(assignment)
        if kind == CROSS_VALIDATED:
            labels, _ = model.cross_validate(measurements, self.gold, self.folds)
        else:
            labels, _ = model.fit_measured(measurements, self.gold, np.arange(len(self.gold)))
        return self._objective(model, labels)

    def estimate(self, winners: Sequence[Assignment]) -> float:
        """The objective when each fold is predicted by its own winner, chosen and trained without it."""
        held_out = np.zeros_like(self.gold)
        for fold, winner in enumerate(winners):
            model, measurements = self._measured(winner)
            labels, _ = model.fit_measured(measurements, self.gold, np.flatnonzero(self.folds != fold))
            held_out[self.folds == fold] = labels[self.folds == fold]
        return self._objective(model, held_out)

    def score_system(self, assignment: Assignment) -> Floats:
        """The scores of any one system, through an ordinary model."""
        model, measurements = self._measured(assignment)
        confusions = empty_confusions()
        for split, rows in enumerate(self._training_rows()):
            labels, _ = model.fit_measured(measurements, self.gold, rows)
            np.add.at(confusions[split], (self.folds, self.gold, labels), 1)
        return scores_of(confusions, objective_code(model.objective))

    def trained(self, assignment: Assignment) -> Model:
        """The system, trained on all the pairs but not calibrated."""
        model, measurements = self._measured(assignment)
        model.fit_measured(measurements, self.gold, np.arange(len(self.gold)))
        return model

    def _prepared(self, assignment: Assignment) -> Model:
        """A new model, in which each specialised engine already has the threshold of its bundled set."""
        with self._lock:
            model = self._model_for(assignment)
            model.ways = self.ways
            for engine in model.cascade.engines:
                if not works_pair_by_pair(engine):
                    engine.prepare(model.annotator)
                    continue
                if (key := (settings_key(engine), repr(model.annotator))) not in self._thresholds:
                    engine.prepare(model.annotator)
                    self._thresholds[key] = engine.trained_threshold
                engine.trained_threshold = self._thresholds[key]
            return model

    def _system(self, assignment: Assignment) -> tuple[Model, SharedMeasurements]:
        """A model that is only to be read. Building one is slow, so engines are switched off afterwards."""
        switches = {key: name for key in assignment if (name := switched_engine(key))}
        with_all = assignment | dict.fromkeys(switches, True)
        with self._lock:
            if (key := repr(with_all)) not in self._models:
                built = self._prepared(with_all)
                self._models[key] = built, self._shared_by(built)
            whole, shared = self._models[key]
        off = {name for key, name in switches.items() if not assignment[key]}
        engines = [engine for engine in whole.cascade.engines if engine.name not in off]
        model = replace(whole, cascade=replace(whole.cascade, engines=engines))
        model.ways = self.ways
        return model, shared

    def _measured(self, assignment: Assignment) -> tuple[Model, list[Measurement]]:
        with self._lock:
            model = self._prepared(assignment)
            return model, self._shared_by(model).measure(model.cascade.engines)

    def _shared_by(self, model: Model) -> SharedMeasurements:
        if (key := repr(model.annotation_settings())) not in self._shared:
            self._shared[key] = SharedMeasurements(model.annotate(self.pairs))
        return self._shared[key]

    def _batches_for(self, model: Model, shared: SharedMeasurements) -> SystemBatches | None:
        """None if some split leaves nothing to learn from, which an ordinary model knows how to treat."""
        with self._lock:
            if shared not in self._system_batches:
                trainings = [model.training(shared.pairs, self.gold, rows) for rows in self._training_rows()]
                usable = [training for training in trainings if training and len(training.rows)]
                parts = SystemParts(shared, usable, [self.space.genes[column] for column in self._costs])
                batches = SystemBatches(parts, self.gold, self.folds, self._lock)
                self._system_batches[shared] = batches if len(usable) == len(trainings) else None
            return self._system_batches[shared]

    def _objective(self, model: Model, labels: Integers) -> float:
        confusion = np.zeros((self.ways, self.ways), np.int64)
        np.add.at(confusion, (self.gold, labels), 1)
        return float(objective_of(confusion, objective_code(model.objective)))

    def _training_rows(self) -> list[Integers]:
        return [np.flatnonzero(trains_on[self.folds]) for trains_on in SPLITS]
