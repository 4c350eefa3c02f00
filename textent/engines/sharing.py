"""Measure many cascades on the same pairs, and share the work between them pair by pair.

A pair's state is the pair with the edits that the engines have made so far. Few engines edit any one
pair, so all the cascades together bring it into only a few states, and an engine examines each state once.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import TypeGuard
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from cachetools import LRUCache

from textent.annotation.corpus import AnnotatedPair, AnnotatedPairs
from textent.components import describe
from textent.engines.engine import Engine, Finding, Measurement
from textent.engines.specialised import SpecialisedEngine
from textent.runtime.arrays import Floats, Integers

_MOST_PREFIXES = 200
_FOLLOWING, _DISTANCE = range(2)
"""The first two columns of an engine's table. Its signals come after them."""


def settings_key(engine: Engine) -> bytes:
    return msgspec.json.encode(describe(engine, trained=False))


def works_pair_by_pair(engine: Engine) -> TypeGuard[SpecialisedEngine]:
    """Whether an engine is nothing but its `examine` and the usual threshold."""
    return isinstance(engine, SpecialisedEngine) and all(
        getattr(type(engine), method) is getattr(SpecialisedEngine, method)
        for method in ("measure", "prepare", "fit", "judge")
    )


class StateTable:
    """Named numbers for each state, worked out when they are first needed. One that is not given is 0."""

    def __init__(self) -> None:
        self.columns: dict[Hashable, int] = {}
        self._values = np.zeros((0, 0))
        self._known = np.zeros(0, bool)

    def gather(self, states: Integers, compute: Callable[[Integers], Mapping[Hashable, Floats]]) -> Floats:
        """A row for each state. `compute` is given the states that have none yet."""
        if (needed := int(states.max(initial=-1)) + 1) > len(self._known):
            added = 2 * needed - len(self._known)
            self._values, self._known = (
                np.pad(self._values, ((0, added), (0, 0))),
                np.pad(self._known, (0, added)),
            )
        if len(missing := states[~self._known[states]]):
            found = compute(missing)
            columns = [self.columns.setdefault(name, len(self.columns)) for name in found]
            if len(self.columns) > self._values.shape[1]:
                self._values = np.pad(self._values, ((0, 0), (0, len(self.columns) - self._values.shape[1])))
            for column, values in zip(columns, found.values(), strict=True):
                self._values[missing, column] = values
            self._known[missing] = True
        return self._values.take(states, axis=0)


class SharedMeasurements:
    """States are numbered, and the first are the pairs as they were given. Threads must hold a lock."""

    def __init__(self, pairs: AnnotatedPairs) -> None:
        self.pairs = pairs
        self.start: Integers = np.arange(len(pairs))
        self._owners = self.start.tolist()
        self._edited: dict[int, AnnotatedPair] = {}
        self._engines: dict[bytes, tuple[StateTable, dict[int, Finding]]] = {}
        self._prefixes: LRUCache[bytes, Measurement] = LRUCache(_MOST_PREFIXES)
        self._states_of: WeakKeyDictionary[AnnotatedPairs, Integers] = WeakKeyDictionary({pairs: self.start})

    def measure(self, engines: Sequence[Engine], states: Integers | None = None) -> list[Measurement]:
        """What `Cascade.measure` gives: for all the pairs, or for those that are the owners of `states`."""
        pairs = self.pairs if states is None else self.pairs_in(self.owners(states))
        prefixes = self._prefixes if states is None else {}
        measurements, key = [], b""
        for engine in engines:
            key += settings_key(engine)
            if (measurement := prefixes.get(key)) is None:
                is_shared = works_pair_by_pair(engine) and pairs in self._states_of
                measurement = prefixes[key] = (
                    self._gathered(engine, pairs) if is_shared else engine.measure(pairs)
                )
            measurements.append(measurement)
            pairs = measurement.handed_on
        return measurements

    def step(self, engine: Engine, states: Integers) -> tuple[Integers, Floats]:
        """The states that an engine hands on, and a row for each with its distance and signals."""
        table, findings = self._engines.setdefault(settings_key(engine), (StateTable(), {}))
        rows = table.gather(states, partial(self._examine, engine, findings))
        return rows[:, _FOLLOWING].astype(np.intp), rows[:, _DISTANCE:]

    def owners(self, states: Integers) -> Integers:
        return np.array([self._owners[state] for state in states.tolist()], np.intp)

    def pairs_in(self, states: Integers) -> AnnotatedPairs:
        owners = self.owners(states)
        pairs = self.pairs if np.array_equal(owners, self.start) else self.pairs.subset(owners.tolist())
        return self._moved(pairs, owners, states)

    def _moved(self, pairs: AnnotatedPairs, before: Integers, after: Integers) -> AnnotatedPairs:
        changed = np.flatnonzero(before != after).tolist()
        moved = pairs.replacing({row: self._edited[after[row]] for row in changed})
        self._states_of[moved] = after
        return moved

    def _examine(
        self, engine: Engine, findings: dict[int, Finding], states: Integers
    ) -> dict[Hashable, Floats]:
        pairs, following = self.pairs_in(states), states.astype(float)
        measurement = engine.measure(pairs)
        for row, state in enumerate(states.tolist()):
            findings[state] = measurement.finding(row)
            if (pair := measurement.handed_on[row]) is not pairs[row]:
                following[row] = number = len(self._owners)
                self._owners.append(self._owners[state])
                self._edited[number] = pair
        return dict(
            [(_FOLLOWING, following), (_DISTANCE, measurement.distances), *measurement.signals.items()]
        )

    def _gathered(self, engine: Engine, pairs: AnnotatedPairs) -> Measurement:
        states = self._states_of[pairs]
        following, rows = self.step(engine, states)
        table, findings = self._engines[settings_key(engine)]
        names = list(map(str, table.columns))[_DISTANCE + 1 :]
        return Measurement(
            pairs,
            self._moved(pairs, states, following),
            rows[:, 0].copy(),
            lambda row: findings[states[row]],
            dict(zip(names, rows[:, 1:].T.copy(), strict=True)),
        )
