"""Each engine's distances by gold label, in bins."""

import math
from typing import NamedTuple

from textent.edits import EngineResult, Outcome
from textent.labels import Label
from textent.reports.run import RunReport

BINS = 24
MOST_THRESHOLDS = 12
UNLABELLED = "no gold label"
COLOURS = {
    Label.ENTAILMENT.value: "#1b8a6b",
    Label.CONTRADICTION.value: "#d1495b",
    Label.UNKNOWN.value: "#e0a030",
    Label.NOT_ENTAILMENT.value: "#d1663b",
    UNLABELLED: "#8892a0",
}


class Histogram(NamedTuple):
    engine: str
    low: float
    high: float
    counts: dict[str, list[int]]
    """The pairs of each gold label in each of BINS bins of equal width."""
    thresholds: list[float]
    """There are several if each task, length class or fold has its own."""


def distance_histograms(run: RunReport) -> list[Histogram]:
    """Return a histogram for each engine that fired, over the pairs on which it did."""
    fired: dict[str, list[tuple[str, EngineResult]]] = {name: [] for name in run.metrics["test"]["engines"]}
    ways = run.ways
    for prediction in run.predictions:
        gold = prediction.pair.gold
        for result in prediction.results:
            if result.outcome is not Outcome.NEUTRAL and math.isfinite(result.distance):
                fired[result.engine].append((gold.for_ways(ways).value if gold else UNLABELLED, result))
    return [_histogram(engine, results) for engine, results in fired.items() if results]


def _histogram(engine: str, results: list[tuple[str, EngineResult]]) -> Histogram:
    thresholds = sorted({result.threshold for _, result in results if math.isfinite(result.threshold)})
    if len(thresholds) > MOST_THRESHOLDS:
        thresholds = [thresholds[0], thresholds[-1]]
    values = [0.0, *thresholds, *(result.distance for _, result in results)]
    low, high = min(values), max(values) or 1.0
    counts = {label: [0] * BINS for label in COLOURS}
    for label, result in results:
        counts[label][min(int((result.distance - low) / (high - low) * BINS), BINS - 1)] += 1
    return Histogram(engine, low, high, {label: row for label, row in counts.items() if any(row)}, thresholds)
