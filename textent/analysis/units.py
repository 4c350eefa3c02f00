"""Conversions between units, from Pint. It is slow to load, so they are worked out once and cached."""

import hashlib
from functools import cache

import numpy as np

from textent import lexicon
from textent.resources.cache import cached_arrays


def conversion(unit: str, target: str) -> tuple[float, float] | None:
    """Return the factor and the offset that take `unit` to `target`, if they measure the same thing."""
    if unit == target:
        return 1, 0
    for worth, units in lexicon.lists("amounts.exchanges").items():
        if f"{unit} {target}" in units:
            return float(worth), 0
        if f"{target} {unit}" in units:
            return 1 / float(worth), 0
    if not {unit, target} <= lexicon.lists("amounts.units").keys():
        return None
    (dimension, factor, offset), (target_dimension, target_factor, target_offset) = map(
        _in_base_units().__getitem__, (unit, target)
    )
    if dimension != target_dimension or "percent" in (unit, target):
        return None
    return factor / target_factor, (offset - target_offset) / target_factor


@cache
def _in_base_units() -> dict[str, tuple[str, float, float]]:
    names = list(lexicon.lists("amounts.units"))

    def measure() -> dict[str, np.ndarray]:
        from pint import UnitRegistry

        registry: UnitRegistry[float] = UnitRegistry()
        zeros, ones = ([registry.Quantity(n, name).to_base_units() for name in names] for n in (0, 1))
        return {
            "dimensions": np.array([str(one.units) for one in ones]),
            "factors": np.array(
                [one.magnitude - zero.magnitude for zero, one in zip(zeros, ones, strict=True)]
            ),
            "offsets": np.array([zero.magnitude for zero in zeros], float),
        }

    arrays = cached_arrays(f"units-{hashlib.sha256(str(names).encode()).hexdigest()[:16]}", measure)
    columns = (arrays[column].tolist() for column in ("dimensions", "factors", "offsets"))
    return dict(zip(names, zip(*columns, strict=True), strict=True))
