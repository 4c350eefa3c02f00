"""Weigh the engines' results, the general distances and further signals with a small regularised model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from textent.combiners.combiner import CONTRADICTION, ENTAILMENT, UNKNOWN, Combiner, Decisions
from textent.combiners.signals.signal import SignalColumn
from textent.combiners.signals.table import engine_signals, joint_signals, pair_signals
from textent.components import learned
from textent.engines.engine import Judgement
from textent.errors import DataError, SettingError
from textent.learning.groups import group_names, group_numbers, large_groups
from textent.learning.objectives import objective_code, objective_of
from textent.learning.pooled import Pooled, fit_pooled, pooled_probabilities
from textent.learning.training import Training
from textent.rules.book import rule_book
from textent.runtime.arrays import Floats, Integers
from textent.verdicts import Grounds

_MOST_GROUPS = 12
"""Each group has weights of its own, and the time to fit them grows with the cube of their number."""
_SHOWN = 10
_FAVOURS = [math.exp(step / 5) for step in sorted(range(-15, 16), key=abs)]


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

    signals: tuple[str, ...] = learned(())
    groups: tuple[str, ...] = learned(())
    regression: Pooled | None = learned()
    favours: tuple[float, ...] = learned(())
    """What each label's probability is multiplied by, to serve an objective other than accuracy."""

    def __post_init__(self) -> None:
        if self.penalty is not None and not 0 < self.penalty < np.inf:
            raise SettingError(f"combiner.penalty must be above 0, or null to choose it, not {self.penalty}.")

    def fit(self, judgements: Sequence[Judgement], training: Training) -> None:
        columns, rows = self._columns(judgements), training.rows
        if not len(rows):
            raise DataError(
                "combiner=learned has nothing to learn from: every training pair is equal or empty."
            )
        self.signals = tuple(sorted(name for name, column in columns.items() if np.ptp(column.values[rows])))
        tasks = self._tasks(judgements)
        groups = large_groups([tasks[row] for row in rows])
        self.groups = tuple(groups) if 1 < len(groups) <= _MOST_GROUPS else ()
        values, members = self._values(columns, len(tasks))[rows], group_numbers(tasks, self.groups)[rows]
        leanings = np.array([columns[name].leaning for name in self.signals], float)
        self.regression = fit_pooled(
            values,
            leanings,
            members,
            training.gold[rows],
            training.ways,
            self.penalty,
            training.inner_folds(),
        )
        probabilities = pooled_probabilities(self.regression, values, members)
        self.favours = _best_favours(probabilities, training.gold[rows], training.objective)

    def decide(self, judgements: Sequence[Judgement]) -> Decisions:
        if (regression := self.regression) is None:
            raise SettingError(
                "combiner=learned must be trained before it predicts. Fit it, or use combiner=logic."
            )
        columns, groups = self._columns(judgements), group_numbers(self._tasks(judgements), self.groups)
        values = self._values(columns, len(groups))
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

    def _columns(self, judgements: Sequence[Judgement]) -> dict[str, SignalColumn]:
        pairs, columns = judgements[0].measurement.received, engine_signals(judgements)
        if self.pair_signals:
            columns |= pair_signals(pairs, rule_book(self.rules, pairs.lexicon.language.code))
            columns |= joint_signals(columns, len(pairs))
        return columns

    def _tasks(self, judgements: Sequence[Judgement]) -> list[str]:
        return group_names(judgements[0].measurement.received.pairs, self.by_task, by_length=False)

    def _values(self, columns: dict[str, SignalColumn], size: int) -> Floats:
        values = np.zeros((size, len(self.signals)))
        for position, name in enumerate(self.signals):
            if name in columns:
                values[:, position] = columns[name].values
        return values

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


def _best_favours(probabilities: Floats, gold: Integers, objective: str) -> tuple[float, ...]:
    ways: int = probabilities.shape[1]
    if objective == "accuracy":
        return (1.0,) * ways

    def score(favours: tuple[float, ...]) -> float:
        cells = gold.astype(np.int64) * ways + (probabilities * favours).argmax(axis=1)
        return objective_of(
            np.bincount(cells, minlength=ways**2).reshape(ways, ways), objective_code(objective)
        )

    candidates: list[tuple[float, ...]] = [(*others, 1.0) for others in product(_FAVOURS, repeat=ways - 1)]
    if objective == "f1":
        # It cannot tell contradiction from unknown, so it must not be left to choose between them.
        candidates = [(favour, *[1.0] * (ways - 1)) for favour in _FAVOURS]
    return max(candidates, key=score)
