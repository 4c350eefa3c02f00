"""The groups of pairs that may each have a threshold of their own."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from textent.pairs import Pair
from textent.runtime.arrays import Integers

SMALLEST_GROUP = 40
"""Training pairs. Smaller groups, and groups that training never saw, use the threshold of all pairs."""
LONGEST_SHORT_TEXT = 270
"""Characters, as in RTE3."""
UNGROUPED = -1


def group_names(pairs: Sequence[Pair], by_task: bool, by_length: bool) -> list[str]:
    tasks = [pair.extra.get("task", "") for pair in pairs] if by_task else [""] * len(pairs)
    if not by_length:
        return tasks
    lengths = ["short" if len(pair.text) <= LONGEST_SHORT_TEXT else "long" for pair in pairs]
    return [f"{task} {length}".lstrip() for task, length in zip(tasks, lengths, strict=True)]


def large_groups(names: Sequence[str]) -> list[str]:
    return sorted(name for name, count in Counter(names).items() if name and count >= SMALLEST_GROUP)


def group_numbers(names: Sequence[str], groups: Sequence[str]) -> Integers:
    numbers = {name: number for number, name in enumerate(groups)}
    return np.array([numbers.get(name, UNGROUPED) for name in names], np.int32)
