"""Score together the systems that differ only in their cost schemes, under `vote` or a staged `learned`."""

import threading
from collections.abc import Iterator

import numpy as np
from cachetools import LRUCache

from textent.claims.conjunction import conjoined_verdicts
from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN
from textent.combiners.learned import Learned
from textent.combiners.signals.table import DISTANCE_LEANING, joint_signals
from textent.combiners.vote import Vote
from textent.engines.engine import Engine
from textent.engines.general import GeneralEngine
from textent.engines.sharing import works_pair_by_pair
from textent.learning.favours import best_favours
from textent.learning.groups import group_names, group_numbers, large_groups
from textent.learning.logistic import softmax
from textent.learning.newton_step import NewtonStep
from textent.learning.objectives import objective_code
from textent.learning.thresholds import SortedPairs, fit_splits
from textent.learning.training import FOLDS, Training
from textent.model import Model
from textent.runtime.arrays import Floats, Integers
from textent.search.fitness import SPLITS, scores_of_each
from textent.search.system_parts import SystemParts

_MOST_DISTANCES_AT_ONCE = 100_000
_MOST_COMBINERS = 4


def fits_in_batches(model: Model) -> bool:
    """Whether a system is one plain `general` among engines that work pair by pair, under such a combiner."""
    engines, combiner = model.cascade.engines, model.cascade.combiner
    wholes = [engine for engine in engines if not works_pair_by_pair(engine)]
    if len(wholes) != 1 or type(general := wholes[0]) is not GeneralEngine or general.members:
        return False
    if type(combiner) is Learned:
        return combiner.staged and combiner.pair_signals
    # Alone, `general` cuts its distances into three bands for three labels.
    has_two_bands = len(engines) > 1 or model.ways == 2
    return combiner == Vote() and has_two_bands and (general.stack_penalty, general.threshold) == (None, None)


class SystemBatches:
    """Holds `lock` only while it gathers, so that threads can weigh at the same time."""

    def __init__(self, parts: SystemParts, gold: Integers, folds: Integers, lock: threading.RLock) -> None:
        self._parts, self._pairs, self._lock = parts, parts.shared.pairs, lock
        self._settled = np.flatnonzero(self._pairs.equal | self._pairs.blank)
        self._cells = np.equal.outer(np.arange(FOLDS * 3), folds * 3 + gold).astype(np.float32)
        """For each fold and gold label, a row that marks its pairs."""
        self._steps: LRUCache[str, list[NewtonStep]] = LRUCache(_MOST_COMBINERS)
        self._trains_on = np.array(
            [np.isin(parts.shared.start, training.rows) for training in parts.trainings]
        )
        self._is_far = (gold[self._pairs.split.owners if self._pairs.split else ...] > 0).view(np.int8)

    def score(self, model: Model, costs: Integers) -> Floats:
        """`fitness.scores_of` for each row of `costs`, which holds the cost genes of a genome."""
        width = max(_MOST_DISTANCES_AT_ONCE // len(self._pairs), 1)
        return np.concatenate(
            [self._score(model, costs[at : at + width]) for at in range(0, len(costs), width)]
        )

    def _score(self, model: Model, costs: Integers) -> Floats:
        engines, combiner = model.cascade.engines, model.cascade.combiner
        position, general = next(
            (at, each) for at, each in enumerate(engines) if isinstance(each, GeneralEngine)
        )
        others = [*engines[:position], *engines[position + 1 :]]
        with self._lock:
            distances = self._parts.distances(general, self._parts.states(engines[:position]), costs)
        by_split = (
            self._learned(combiner, others, distances)
            if isinstance(combiner, Learned)
            else self._voted(general, others, distances)
        )
        confusions = np.zeros((len(costs), len(SPLITS), FOLDS, 3, 3), np.int64)
        for split, verdicts in enumerate(by_split):
            verdicts[self._settled] = np.where(self._pairs.equal[self._settled], ENTAILMENT, UNKNOWN)[:, None]
            if self._pairs.split and len(verdicts) > len(self._pairs.split.pairs):
                verdicts = conjoined_verdicts(self._pairs.split, verdicts)
            for label in range(model.ways):
                is_given = verdicts == label if label < model.ways - 1 else verdicts >= label
                confusions[:, split, :, :, label] = (self._cells @ is_given).T.reshape(-1, FOLDS, 3)
        return scores_of_each(confusions, objective_code(model.objective))

    def _learned(self, combiner: Learned, engines: list[Engine], distances: Floats) -> Iterator[Integers]:
        trainings = self._parts.trainings
        with self._lock:
            columns = self._parts.signals(engines, self._parts.states(engines))
            columns |= joint_signals(columns | combiner.pair_columns(self._pairs), len(distances))
            if (key := repr(combiner)) not in self._steps:
                self._steps[key] = [combiner.first_stage(self._pairs, training)[1] for training in trainings]
            steps = self._steps[key]
        added = np.column_stack([column.values for column in columns.values()])
        leanings = np.array([*(column.leaning for column in columns.values()), DISTANCE_LEANING], float)
        for step, training in zip(steps, trainings, strict=True):
            log_odds = step.log_odds(added, distances, leanings)
            if training.objective != "accuracy":
                _favour(log_odds, training)
            yield _likeliest(log_odds)

    def _voted(self, general: GeneralEngine, engines: list[Engine], distances: Floats) -> Iterator[Integers]:
        with self._lock:
            rejections = self._parts.rejected(engines)
        names = group_names(self._pairs.pairs, general.by_task, general.by_length)
        groups, trains_on = group_numbers(names, large_groups(names)), self._trains_on & ~rejections
        order = np.ascontiguousarray(np.argsort(distances.T, axis=1))
        # Each pair is a fold of its own, since a split may reject any of them.
        pairs = SortedPairs(np.take_along_axis(distances.T.copy(), order, axis=1), self._is_far[order], order)
        subsets = [*(trains_on & (groups == group) for group in range(groups.max() + 1)), trains_on]
        objective = objective_code(self._parts.trainings[0].objective)
        thresholds = np.array([fit_splits(pairs, subset, 2, objective)[:, :, 0] for subset in subsets])
        for split, rejected in enumerate(rejections):
            verdicts = (distances > thresholds[:, :, split][groups]) * np.int8(UNKNOWN)
            verdicts[rejected] = CONTRADICTION
            yield verdicts


def _favour(log_odds: Floats, training: Training) -> None:
    for of_scheme in log_odds.transpose(2, 1, 0):
        probabilities = softmax(np.pad(of_scheme[training.rows], ((0, 0), (1, 0))))
        favours = best_favours(probabilities, training.gold[training.rows], training.objective)
        of_scheme += np.log(favours[1:] / favours[0])


def _likeliest(log_odds: Floats) -> Integers:
    """NumPy's `argmax` is slow over so few labels."""
    best: Integers = (log_odds[0] > 0).view(np.int8)
    if len(log_odds) > 1:
        best[log_odds[1] > np.maximum(log_odds[0], 0)] = UNKNOWN
    return best
