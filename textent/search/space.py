"""A search space: settings, each with the values that it may take."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from textent.runtime.arrays import Integers

Assignment = dict[str, Any]
"""Values by the key of their override."""


class Gene(NamedTuple):
    key: str
    values: tuple[Any, ...]
    """The first counts as the simplest."""


def switched_engine(key: str) -> str | None:
    """The engine that a gene switches on and off, if that is what it does."""
    return match[1] if (match := re.fullmatch(r"engines\.([^.]+)\.enabled", key)) else None


class Space:
    """A genome holds the position of each gene's value, and a batch has a genome in each row."""

    def __init__(self, genes: Sequence[Gene]) -> None:
        self.genes = tuple(genes)
        self.shape = tuple(len(gene.values) for gene in genes)
        self.size = math.prod(self.shape)

    def assignment(self, genome: Integers, columns: Iterable[int] | None = None) -> Assignment:
        """The values of all the genes, or of those in `columns`."""
        chosen = range(len(self.genes)) if columns is None else columns
        return {self.genes[column].key: self.genes[column].values[genome[column]] for column in chosen}

    def genomes(self, start: int, stop: int) -> Integers:
        """A stretch of the whole space, in which the last gene changes fastest."""
        numbers = np.arange(start, min(stop, self.size))
        return np.stack(np.unravel_index(numbers, self.shape), axis=1).astype(np.uint16)

    def numbers(self, genomes: Integers) -> Integers:
        return np.asarray(np.ravel_multi_index(tuple(genomes.T), self.shape))
