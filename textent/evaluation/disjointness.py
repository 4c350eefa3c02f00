"""The conditions that specialised engines should meet on monothematic sets.

An engine is neutral on a set if its distance is 0 on every pair (equation 2 of the paper on specialised
engines), and non-neutral if it is 0 on none (3). Two engines are disjoint on a set unless both are
non-neutral on it (4), and are taken to be disjoint in general if they are so on many sets (5).
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from textent.annotation.annotator import Annotator
from textent.cascade import Cascade
from textent.engines.engine import Engine, Measurement
from textent.labels import Label
from textent.pairs import Pair


class PairSet(NamedTuple):
    name: str
    pairs: Sequence[Pair]
    phenomena: tuple[str, ...]
    """The engines that it is written for. With none it is a mixed set, on which any engine may fire."""


class Breach(NamedTuple):
    pair: Pair
    rules: list[str]
    """The rules that fired. Empty if the fault is that the engine stayed neutral."""


class EngineCheck(NamedTuple):
    engine: str
    fired: int
    condition: str | None
    """`neutrality` or `non-neutrality`. None on a mixed set."""
    breaches: list[Breach]


class SetCheck(NamedTuple):
    name: str
    pairs: int
    engines: list[EngineCheck]
    not_disjoint: list[tuple[str, str]]

    @property
    def holds(self) -> bool:
        return not self.not_disjoint and not any(check.breaches for check in self.engines)


def check_set(annotator: Annotator, engines: Sequence[Engine], pair_set: PairSet) -> SetCheck:
    """Return which conditions the engines meet on the set.

    Each engine runs alone, except that a merged set's own engines run as a cascade, which its pairs need.
    """
    annotated = annotator.annotate(pair_set.pairs)
    own = [engine for engine in engines if engine.name in pair_set.phenomena]
    cascaded = Cascade(engines=own, order="given").measure(annotated) if own else []
    measured = {engine.name: measurement for engine, measurement in zip(own, cascaded, strict=True)}
    checks = [
        _check_engine(engine.name, measured.get(engine.name) or engine.measure(annotated), pair_set)
        for engine in engines
    ]
    non_neutral = [
        check.engine
        for check in checks
        if check.fired == len(annotated) or (check.engine in measured and check.fired and not check.breaches)
    ]
    not_disjoint = [both for both in combinations(non_neutral, 2) if not set(both) <= set(measured)]
    return SetCheck(pair_set.name, len(annotated), checks, not_disjoint)


def _check_engine(engine: str, measurement: Measurement, pair_set: PairSet) -> EngineCheck:
    fired = (measurement.distances != 0).tolist()
    if not pair_set.phenomena:
        return EngineCheck(engine, sum(fired), None, [])
    if engine in pair_set.phenomena:
        # Neutral is the right outcome for a pair whose label is unknown.
        missed = [
            Breach(pair, [])
            for pair, found in zip(pair_set.pairs, fired, strict=True)
            if not found and pair.gold is not Label.UNKNOWN
        ]
        return EngineCheck(engine, sum(fired), "non-neutrality", missed)
    intruded = [
        Breach(pair, [edit.rule for edit in measurement.finding(index).edits] or ["equal texts"])
        for index, pair in enumerate(pair_set.pairs)
        if fired[index]
    ]
    return EngineCheck(engine, sum(fired), "neutrality", intruded)
