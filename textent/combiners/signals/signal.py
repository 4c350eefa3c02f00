"""A signal, and a table of them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from textent.runtime.arrays import Floats

FOR, AGAINST, EITHER = 1, -1, 0
"""Which way a larger value is expected to point: toward entailment, away from it, or either."""
STRONGLY = 3
"""Multiplies the leaning of the few signals that weighed most on the RTE development sets."""

Signal = tuple[str, int, float]
"""Its name, its leaning and its value. A signal that a pair does not give is 0."""


class SignalColumn(NamedTuple):
    leaning: int
    values: Floats
    engine: str = ""


def columns_of(
    signals_by_pair: Iterable[Iterable[Signal]], size: int, engine: str = ""
) -> dict[str, SignalColumn]:
    found: dict[str, tuple[int, list[float]]] = {}
    for index, signals in enumerate(signals_by_pair):
        for name, leaning, value in signals:
            if name not in found:
                found[name] = leaning, [0.0] * size
            found[name][1][index] = value
    return {
        name: SignalColumn(leaning, np.array(values, float), engine)
        for name, (leaning, values) in found.items()
    }
