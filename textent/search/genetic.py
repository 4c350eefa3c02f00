"""The genetic search, on PyGAD."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from textent.components import Component
from textent.errors import SettingError
from textent.runtime.arrays import Floats, Integers
from textent.search.space import Space

_ABOVE_ZERO = 1e-100
"""Selection in proportion to fitness fails when every fitness is 0. This changes no other score."""


@dataclass(kw_only=True)
class Evolution(Component):
    population: Annotated[int, Meta(ge=4, le=10_000)] = 18
    generations: Annotated[int, Meta(ge=1)] = 20
    elite: Annotated[int, Meta(ge=0)] = 2
    parent_selection: Literal["tournament", "rank", "sss", "rws", "sus", "random"] = "tournament"
    crossover: Literal["uniform", "single_point", "two_points", "scattered"] = "uniform"
    mutation: Annotated[float, Meta(ge=0, le=1)] = 0.1
    """The chance of each gene of a child to change."""
    patience: Annotated[int, Meta(ge=1)] = 6
    """Generations without a better genome, after which the search has converged."""
    start_from_first: bool = False
    """Put the genome of every gene's first value into the first population, which is otherwise random."""
    time_budget: Annotated[float, Meta(gt=0)] | None = None
    """Seconds for each algorithm."""

    def __post_init__(self) -> None:
        if self.elite >= self.population:
            raise SettingError(
                f"An elite of {self.elite} leaves no room for children. Raise the population above it."
            )

    def evolve(
        self,
        space: Space,
        fitness_of: Callable[[Integers], Floats],
        seed: Sequence[int],
        share_of_budget: float = 1.0,
    ) -> list[float]:
        """Returns the best fitness so far, for the first population and after each generation."""
        import pygad

        deadline = time.monotonic() + (self.time_budget or np.inf) * share_of_budget
        curve: list[float] = []

        def fitness(_: Any, solutions: np.ndarray, __: Any) -> list[float]:
            scores = fitness_of(np.asarray(solutions, np.uint16).reshape(-1, len(space.genes)))
            return list((scores + _ABOVE_ZERO).tolist())

        def record(search: Any, *_: Any) -> None:
            if len(curve) == search.generations_completed:
                curve.append(max([*curve[-1:], float(np.max(search.last_generation_fitness)) - _ABOVE_ZERO]))

        def after_generation(search: Any) -> str | None:
            record(search)
            converged = len(curve) > self.patience and curve[-1] == curve[-1 - self.patience]
            return "stop" if converged or time.monotonic() > deadline else None

        def mutate(children: np.ndarray, search: Any) -> np.ndarray:
            # PyGAD's own mutation goes gene by gene in Python, and takes longer than scoring the genome.
            random = search.numpy_random_generator
            shifts = random.randint(1, np.maximum(space.shape, 2), children.shape)
            return np.asarray(
                (children + shifts * (random.random(children.shape) < self.mutation)) % space.shape
            )

        random = np.random.default_rng(seed)
        population = random.integers(space.shape, size=(self.population, len(space.genes)))
        if self.start_from_first:
            population[0] = 0
        pygad.GA(
            num_generations=self.generations,
            num_parents_mating=max(self.population // 2, 2),
            initial_population=population,
            gene_type=int,
            fitness_func=fitness,
            fitness_batch_size=self.population,
            parent_selection_type=self.parent_selection,
            keep_elitism=self.elite,
            keep_parents=0,
            crossover_type=self.crossover if len(space.genes) > 2 else "uniform",
            mutation_type=mutate,
            on_fitness=record,
            on_generation=after_generation,
            random_seed=int(random.integers(2**32)),
            suppress_warnings=True,
        ).run()
        return curve
