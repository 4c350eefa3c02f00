"""Weigh the engines' results, the general distances and further signals with a small regularised model."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache

from textent.annotation.corpus import AnnotatedPairs
from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Combiner, Decisions
from textent.combiners.signals.signal import SignalColumn
from textent.combiners.signals.table import engine_signals, joint_signals, pair_signals
from textent.components import learned
from textent.engines.engine import Judgement
from textent.errors import DataError, SettingError
from textent.learning.favours import best_favours
from textent.learning.groups import group_names, group_numbers, large_groups
from textent.learning.newton_step import NewtonStep
from textent.learning.pooled import Pooled, fit_pooled, pooled_probabilities
from textent.learning.training import Training
from textent.rules.book import RuleBook, rule_book
from textent.runtime.arrays import Floats, Integers
from textent.verdicts import Grounds

_MOST_GROUPS = 12
"""Each group has weights of its own, and the time to fit them grows with the cube of their number."""
_SHOWN = 10
_MOST_FIRST_STAGES = 64


class _Fit(NamedTuple):
    signals: tuple[str, ...]
    groups: tuple[str, ...]
    regression: Pooled


_first_stages: WeakKeyDictionary[AnnotatedPairs, LRUCache[object, tuple[_Fit, NewtonStep]]] = (
    WeakKeyDictionary()
)
_first_stages_lock = threading.Lock()


@dataclass(kw_only=True)
class Learned(Combiner):
    rules: str | list[str] = "builtin+wordnet"
    """What counts as a match for the signals that look at the pair itself."""
    pair_signals: bool = True
    """With false, only the engines' results are weighed."""
    by_task: bool = True
    """Whether each value of the pairs' `task` column may have weights of its own."""
    penalty: float | None = None
    """The ridge penalty. By default, chosen by cross-validation within the training pairs."""
    staged: bool = False
    """Fit the pair's own signals first, and add those of the engines by one step of Newton's method."""

    signals: tuple[str, ...] = learned(())
    groups: tuple[str, ...] = learned(())
    regression: Pooled | None = learned()
    favours: tuple[float, ...] = learned(())
    """What each label's probability is multiplied by, to serve an objective other than accuracy."""

    def __post_init__(self) -> None:
        if self.penalty is not None and not 0 < self.penalty < np.inf:
            raise SettingError(f"combiner.penalty must be above 0, or null to choose it, not {self.penalty}.")

    def fit(self, judgements: Sequence[Judgement], training: Training) -> None:
        pairs, columns, rows = judgements[0].measurement.received, self._columns(judgements), training.rows
        if not len(rows):
            raise DataError(
                "combiner=learned has nothing to learn from: every training pair is equal or empty."
            )
        if self.staged and self.pair_signals:
            (first, self.groups, regression), step = self.first_stage(pairs, training)
            added = [name for name in _varying(columns, rows) if name not in first]
            self.signals = (*first, *added)
            if added:
                regression = step.regression(_values(columns, added, len(pairs)), _leanings(columns, added))
        else:
            self.signals, self.groups, regression = self._fitted(pairs, columns, training)
        self.regression = regression
        values, groups = _values(columns, self.signals, len(pairs)), self._group_numbers(pairs, self.groups)
        probabilities = pooled_probabilities(regression, values[rows], groups[rows])
        self.favours = tuple(best_favours(probabilities, training.gold[rows], training.objective).tolist())

    def first_stage(self, pairs: AnnotatedPairs, training: Training) -> tuple[_Fit, NewtonStep]:
        """The regression on the pair's own signals. Systems that differ only in their engines share it."""
        book, rows = self._book(pairs), training.rows
        key = book, self.by_task, self.penalty, training.ways, rows.tobytes(), training.gold[rows].tobytes()
        with _first_stages_lock:
            stages = _first_stages.setdefault(pairs, LRUCache(_MOST_FIRST_STAGES))
            if key not in stages:
                columns = self.pair_columns(pairs)
                fit = signals, groups, regression = self._fitted(pairs, columns, training)
                values, members = _values(columns, signals, len(pairs)), self._group_numbers(pairs, groups)
                step = NewtonStep(
                    regression, values, _leanings(columns, signals), members, training.gold, rows
                )
                stages[key] = fit, step
            return stages[key]

    def pair_columns(self, pairs: AnnotatedPairs) -> dict[str, SignalColumn]:
        return pair_signals(pairs, self._book(pairs))

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        if (regression := self.regression) is None:
            raise SettingError(
                "combiner=learned must be trained before it predicts. Fit it, or use combiner=logic."
            )
        columns = self._columns(judgements)
        groups = self._group_numbers(judgements[0].measurement.received, self.groups)
        values = _values(columns, self.signals, len(groups))
        probabilities = pooled_probabilities(regression, values, groups)
        ranked = np.argsort(-probabilities * self.favours, axis=1, kind="stable")
        centres, weights = np.array(regression.centres), np.array(regression.weights)

        def grounds(index: int) -> Grounds:
            toward = weights[groups[index], :, ranked[index, 0]] - weights[groups[index], :, ranked[index, 1]]
            return self._grounds(columns, values[index], np.append(values[index] - centres, 1) * toward)

        if probabilities.shape[1] == 3:
            return Decisions(ranked[:, 0].astype(np.int8), probabilities, grounds)
        verdicts = np.array([ENTAILMENT, UNKNOWN], np.int8)[ranked[:, 0]]
        return Decisions(verdicts, np.insert(probabilities, CONTRADICTION, 0, axis=1), grounds)

    def _fitted(self, pairs: AnnotatedPairs, columns: Mapping[str, SignalColumn], training: Training) -> _Fit:
        rows, signals = training.rows, _varying(columns, training.rows)
        large = large_groups(group_names([pairs.pairs[row] for row in rows], self.by_task, by_length=False))
        groups = tuple(large) if 1 < len(large) <= _MOST_GROUPS else ()
        regression = fit_pooled(
            _values(columns, signals, len(pairs))[rows],
            _leanings(columns, signals),
            self._group_numbers(pairs, groups)[rows],
            training.gold[rows],
            training.ways,
            self.penalty,
            training.inner_folds(),
        )
        return _Fit(signals, groups, regression)

    def _columns(self, judgements: Sequence[Judgement]) -> dict[str, SignalColumn]:
        pairs, columns = judgements[0].measurement.received, engine_signals(judgements)
        if self.pair_signals:
            columns |= self.pair_columns(pairs)
            columns |= joint_signals(columns, len(pairs))
        return columns

    def _book(self, pairs: AnnotatedPairs) -> RuleBook:
        return rule_book(self.rules, pairs.lexicon.language.code)

    def _group_numbers(self, pairs: AnnotatedPairs, groups: Sequence[str]) -> Integers:
        return group_numbers(group_names(pairs.pairs, self.by_task, by_length=False), groups)

    def _grounds(self, columns: dict[str, SignalColumn], values: Floats, pulls: Floats) -> Grounds:
        """The pulls add up to the log odds of the verdict against the runner-up."""
        strongest = np.argsort(-np.abs(pulls[:-1]), kind="stable")[:_SHOWN].tolist()
        shown = [(f"{self.signals[at]} ({values[at]:.2g})", float(pulls[at])) for at in strongest]
        rest = [
            ("all other signals", float(pulls[:-1].sum() - pulls[strongest].sum())),
            ("base rate", float(pulls[-1])),
        ]
        backing = [self.signals[at] for at in strongest if pulls[at] > 0 and values[at]]
        engines = dict.fromkeys(columns[name].engine for name in backing if columns[name].engine)
        leading = next((name for name, pull in shown if pull > 0), "the base rate")
        return Grounds(f"the weighed signals, led by {leading}", tuple(engines), (*shown, *rest))


def _varying(columns: Mapping[str, SignalColumn], rows: Integers) -> tuple[str, ...]:
    return tuple(sorted(name for name, column in columns.items() if np.ptp(column.values[rows])))


def _leanings(columns: Mapping[str, SignalColumn], names: Sequence[str]) -> Floats:
    return np.array([columns[name].leaning for name in names], float)


def _values(columns: Mapping[str, SignalColumn], names: Sequence[str], size: int) -> Floats:
    values = np.zeros((size, len(names)))
    for position, name in enumerate(names):
        if name in columns:
            values[:, position] = columns[name].values
    return values
