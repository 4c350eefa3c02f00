"""What a combiner reads of a cascade, gathered from tables with a row for each state of a pair."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import replace
from itertools import product
from math import prod

import numpy as np
from cachetools import LRUCache

from textent.combiners.logic import proof_settings
from textent.combiners.signals.signal import SignalColumn
from textent.combiners.signals.table import engine_signals
from textent.costs.links import Links
from textent.costs.scheme import batch_of, weigh
from textent.engines.engine import NEGATIVE, Engine
from textent.engines.general import GeneralEngine, scheme_distances
from textent.engines.sharing import SharedMeasurements, StateTable, settings_key
from textent.learning.training import Training
from textent.rules.book import rule_book
from textent.runtime.arrays import Booleans, Floats, Integers
from textent.search.cost_batches import cost_setting
from textent.search.space import Gene

_MOST_TABLED_SCHEMES = 128
"""In a space with no more cost schemes, each state is measured under all of them at once."""
_MOST_LINKS = 4
_MOST_REJECTIONS = 256


class SystemParts:
    """For cascades of `general` and engines that work pair by pair. Threads must hold a lock."""

    def __init__(
        self, shared: SharedMeasurements, trainings: Sequence[Training], cost_genes: Sequence[Gene]
    ) -> None:
        self.shared, self.trainings, self._cost_genes = shared, trainings, cost_genes
        self._distances: dict[bytes, StateTable] = defaultdict(StateTable)
        self._signals: dict[Hashable, StateTable] = defaultdict(StateTable)
        self._leanings: dict[Hashable, int] = {}
        self._links: LRUCache[Hashable, Links] = LRUCache(_MOST_LINKS)
        self._rejections: LRUCache[Hashable, Booleans] = LRUCache(_MOST_REJECTIONS)

    def states(self, engines: Sequence[Engine]) -> Integers:
        """The state of each pair after these specialised engines."""
        states = self.shared.start
        for engine in engines:
            states, _ = self.shared.step(engine, states)
        return states

    def distances(self, general: GeneralEngine, states: Integers, costs: Integers) -> Floats:
        """A row for each pair, and a column for each row of `costs`, which holds the cost genes of a genome."""
        shape = [len(gene.values) for gene in self._cost_genes]
        if prod(shape) > _MOST_TABLED_SCHEMES:
            return self._measured(general, states, costs.tolist())

        def under_every_scheme(missing: Integers) -> dict[Hashable, Floats]:
            return dict(enumerate(self._measured(general, missing, list(product(*map(range, shape)))).T))

        table = self._distances[settings_key(general)].gather(states, under_every_scheme)
        return table[:, np.ravel_multi_index(tuple(costs.T), shape) if shape else [0] * len(costs)]

    def signals(self, engines: Sequence[Engine], states: Integers) -> dict[str, SignalColumn]:
        """What `engine_signals` gives for these specialised engines, which left the pairs in `states`."""
        if not engines:
            return {}

        def computed(missing: Integers) -> dict[Hashable, Floats]:
            measured = zip(engines, self.shared.measure(engines, missing), strict=True)
            columns = engine_signals([engine.judge(measurement) for engine, measurement in measured])
            self._leanings |= {name: column.leaning for name, column in columns.items()}
            return {name: column.values for name, column in columns.items()}

        table = self._signals[proof_settings(engines)]
        values = table.gather(states, computed).T
        return {
            str(name): SignalColumn(self._leanings[name], column)
            for name, column in zip(table.columns, values, strict=True)
            if column.any()
        }

    def rejected(self, engines: Sequence[Engine]) -> Booleans:
        """For each training and pair, whether one of these specialised engines is negative."""
        states = self.shared.start
        rejected = np.zeros((len(self.trainings), len(states)), bool)
        for count, engine in enumerate(engines, 1):
            states, measured = self.shared.step(engine, states)
            if (key := (settings_key(engine), measured.tobytes())) not in self._rejections:
                self._rejections[key] = self._rejected_by_last(engines[:count])
            rejected |= self._rejections[key]
        return rejected

    def _rejected_by_last(self, engines: Sequence[Engine]) -> Booleans:
        engine, measurement, outcomes = copy(engines[-1]), self.shared.measure(engines)[-1], []
        for training in self.trainings:
            engine.fit(measurement, training)
            outcomes.append(engine.judge(measurement).outcomes)
        return np.asarray(np.equal(outcomes, NEGATIVE))

    def _measured(self, general: GeneralEngine, states: Integers, costs: Sequence[Sequence[int]]) -> Floats:
        genes = [(str(cost_setting(gene.key)), gene.values) for gene in self._cost_genes]
        schemes = [
            replace(general.cost, **{name: values[at] for (name, values), at in zip(genes, row, strict=True)})
            for row in costs
        ]
        spelling = any(scheme.spelling for scheme in schemes)
        if (key := (repr(general.rules), spelling, states.tobytes())) not in self._links:
            pairs = self.shared.pairs_in(states)
            self._links[key] = Links(pairs, rule_book(general.rules, pairs.lexicon.language.code), spelling)
        links, algorithm = self._links[key], general.algorithm
        weighed = weigh(links, batch_of(schemes), with_deletion=algorithm.deletes)
        return scheme_distances(algorithm, weighed, links.pairs).astype(np.float64)
