"""Score together the systems that differ only in their cost schemes, under `vote` or a staged `learned`."""

import threading
from collections.abc import Iterator

import numpy as np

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
from textent.learning.objectives import objective_code
from textent.learning.thresholds import best_bands
from textent.learning.training import FOLDS
from textent.model import Model
from textent.runtime.arrays import Booleans, Floats, Integers, kernel
from textent.search.fitness import SPLITS, scores_of
from textent.search.system_parts import SystemParts

_MOST_DISTANCES_AT_ONCE = 100_000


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
        self._parts, self._gold, self._folds, self._lock = parts, gold, folds, lock
        self._pairs = pairs = parts.shared.pairs
        self._offsets = pairs.split.offsets if pairs.split else np.arange(len(pairs) + 1)
        self._groups: dict[tuple[bool, bool], Integers] = {}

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
            verdicts[self._pairs.equal], verdicts[self._pairs.blank] = ENTAILMENT, UNKNOWN
            _count(verdicts, self._offsets, self._gold, self._folds, model.ways, split, confusions)
        return np.array([scores_of(each, objective_code(model.objective)) for each in confusions])

    def _learned(self, combiner: Learned, engines: list[Engine], distances: Floats) -> Iterator[Integers]:
        with self._lock:
            columns = self._parts.signals(engines, self._parts.states(engines))
            columns |= joint_signals(columns | combiner.pair_columns(self._pairs), len(distances))
        added = np.column_stack([column.values for column in columns.values()])
        leanings = np.array([*(column.leaning for column in columns.values()), DISTANCE_LEANING], float)
        for training in self._parts.trainings:
            scores = combiner.first_stage(self._pairs, training)[1].scores(added, distances, leanings)
            if training.objective != "accuracy":
                for scheme in scores.transpose(2, 1, 0):
                    probabilities = softmax(scheme[training.rows])
                    scheme += np.log(
                        best_favours(probabilities, training.gold[training.rows], training.objective)
                    )
            yield _likeliest(scores)

    def _voted(self, general: GeneralEngine, engines: list[Engine], distances: Floats) -> Iterator[Integers]:
        with self._lock:
            rejections, groups = self._parts.rejected(engines), self._groups_for(general)
        order = np.argsort(distances.T, axis=1)
        in_order = np.take_along_axis(distances.T, order, axis=1)
        for training, rejected in zip(self._parts.trainings, rejections, strict=True):
            is_trained = np.zeros(len(groups), bool)
            is_trained[training.rows] = ~rejected[training.rows]
            subsets = [*(is_trained & (groups == group) for group in range(groups.max() + 1)), is_trained]
            is_far, objective = (training.gold > 0).view(np.int8), objective_code(training.objective)
            thresholds = np.array([_thresholds(in_order, order, is_far, some, objective) for some in subsets])
            verdicts = (distances > thresholds[groups]) * np.int8(UNKNOWN)
            verdicts[rejected] = CONTRADICTION
            yield verdicts

    def _groups_for(self, general: GeneralEngine) -> Integers:
        if (key := (general.by_task, general.by_length)) not in self._groups:
            names = group_names(self._pairs.pairs, *key)
            self._groups[key] = group_numbers(names, large_groups(names))
        return self._groups[key]


def _likeliest(scores: Floats) -> Integers:
    """NumPy's `argmax` is slow over so few labels."""
    best: Integers = (scores[1] > scores[0]).view(np.int8)
    if len(scores) == 3:
        best[scores[2] > np.maximum(scores[0], scores[1])] = UNKNOWN
    return best


@kernel
def _thresholds(
    distances: Floats, order: Integers, is_far: Integers, is_trained: Booleans, objective: int
) -> Floats:
    """The best threshold for each row of sorted distances."""
    thresholds = np.empty(len(distances))
    chosen, gold = np.empty(len(is_far) + 1), np.empty(len(is_far) + 1, np.int8)
    for scheme in range(len(distances)):
        count = 0
        for rank in range(len(is_far)):
            pair = order[scheme, rank]
            chosen[count], gold[count] = distances[scheme, rank], is_far[pair]
            count += is_trained[pair]
        thresholds[scheme] = best_bands(chosen[:count], gold[:count], 2, objective).near
    return thresholds


@kernel
def _count(
    verdicts: Integers,
    offsets: Integers,
    gold: Integers,
    folds: Integers,
    ways: int,
    split: int,
    counts: Integers,
) -> None:
    """Count each pair's label under each scheme. It is that of its weakest claim."""
    for pair in range(len(gold)):
        for scheme in range(verdicts.shape[1]):
            label = verdicts[offsets[pair], scheme]
            for claim in range(offsets[pair] + 1, offsets[pair + 1]):
                if label == ENTAILMENT or verdicts[claim, scheme] == CONTRADICTION:
                    label = verdicts[claim, scheme]
            counts[scheme, split, folds[pair], gold[pair], min(label, ways - 1)] += 1
