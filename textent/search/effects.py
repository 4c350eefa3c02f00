"""What a table of scores says about the genes, and about the genetic search itself."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from textent.runtime.arrays import Floats, Integers
from textent.search.genetic import Evolution
from textent.search.space import Gene, Space

_MOST_LEVELS = 8
_INTERACTIONS_SHOWN = 5
_TRIALS = 10
_NO_INFORMATION = 1e-10
_ROWS_AT_ONCE = 2**15


def gene_effects(space: Space, tables: Sequence[tuple[Integers, Floats]]) -> dict[str, Any]:
    """From the genomes and fitness of each algorithm. Exact for a whole space, and only a hint for a sample.

    A gene's effect is the fitness at its best level less that at its worst, and for a gene of two levels, at its
    second less at its first. Two genes' interaction is how much one's effect changes with the other. The effects
    are fitted together, by least squares, since in a sample the genes do not vary independently.
    """
    levels = [_levels(gene) for gene in space.genes]
    starts = np.cumsum([0, *map(len, levels)])

    def marked_rows() -> Iterator[tuple[Floats, Floats]]:
        for genomes, fitness in tables:
            centred = fitness - fitness.mean()
            for start in range(0, len(genomes), _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                columns = genomes[rows] * np.diff(starts) // space.shape + starts[:-1]
                marks = np.zeros((len(columns), starts[-1]))
                np.put_along_axis(marks, columns, 1, axis=1)
                yield marks, centred[rows]

    sums, counts = np.zeros((2, starts[-1], starts[-1]))
    totals = np.zeros(starts[-1])
    for marks, fitness in marked_rows():
        counts += marks.T @ marks
        totals += fitness @ marks
    by_level = np.linalg.lstsq(counts, totals, rcond=_NO_INFORMATION)[0]
    for marks, fitness in marked_rows():
        sums += (marks.T * (fitness - marks @ by_level)) @ marks
    means = np.divide(sums, counts, out=np.zeros_like(sums), where=counts > 0)
    spans = [slice(start, end) for start, end in pairwise(starts)]
    effects = [
        {
            "gene": gene.key,
            "effect": _contrast(by_level[span]),
            "by_value": dict(zip(names, by_level[span].tolist(), strict=True)),
        }
        for gene, names, span in zip(space.genes, levels, spans, strict=True)
    ]
    interactions = []
    for one, other in combinations(range(len(spans)), 2):
        cells = means[spans[one], spans[other]]
        contrasts = [_contrast(cells[b] - cells[a]) for a, b in combinations(range(len(cells)), 2)]
        interactions.append(
            {
                "genes": [space.genes[one].key, space.genes[other].key],
                "effect": max(contrasts, key=abs, default=0.0),
            }
        )
    return {
        "effects": _strongest_first(effects),
        "interactions": _strongest_first(interactions)[:_INTERACTIONS_SHOWN],
    }


def shortfall(space: Space, fitness: Floats, evolution: Evolution, seed: int) -> dict[str, float]:
    """How far genetic and random search fall short of the optimum of a whole space, on equal budgets."""
    random = np.random.default_rng(seed)
    trials = []
    for trial in range(_TRIALS):
        tried: set[int] = set()

        def look_up(genomes: Integers, tried: set[int] = tried) -> Floats:
            tried.update(space.numbers(genomes).tolist())
            return fitness[space.numbers(genomes)]

        genetic = evolution.evolve(space, look_up, (seed, trial))[-1]
        trials.append(
            (len(tried), genetic, fitness[random.choice(len(fitness), len(tried), replace=False)].max())
        )
    budget, genetic, by_chance = np.mean(trials, axis=0).tolist()
    optimum = float(fitness.max())
    return {"optimum": optimum, "budget": budget, "genetic": optimum - genetic, "random": optimum - by_chance}


def _levels(gene: Gene) -> list[str]:
    """A gene's values, or for a long list its lower and upper half."""
    if len(gene.values) <= _MOST_LEVELS:
        return [str(value) for value in gene.values]
    middle = (len(gene.values) + 1) // 2
    return [f"{gene.values[0]} to {gene.values[middle - 1]}", f"{gene.values[middle]} to {gene.values[-1]}"]


def _contrast(means: Floats) -> float:
    return float(means[1] - means[0] if len(means) == 2 else np.ptp(means))


def _strongest_first(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(rows, key=lambda row: -abs(row["effect"]))
