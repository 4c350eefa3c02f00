"""A run's plots as PNG files, for MLflow."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from textent.evaluation.scores import Scores
from textent.reports.histograms import BINS, COLOURS, Histogram, distance_histograms
from textent.reports.run import RunReport

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def save_plots(run: RunReport, folder: Path) -> list[Path]:
    """The confusion matrix, if any pair has a label, and a histogram for each engine that fired."""
    from matplotlib.figure import Figure

    folder.mkdir(parents=True, exist_ok=True)
    figure = Figure(figsize=(6.4, 4.2), dpi=110)
    paths = []

    def save(name: str) -> None:
        paths.append(folder / f"{name}.png")
        figure.savefig(paths[-1], pil_kwargs={"compress_level": 1})
        figure.clear()

    if run.metrics["test"]["pairs"]:
        _draw_confusion(figure.add_axes((0.24, 0.13, 0.7, 0.77)), run.metrics["test"])
        save("confusion_matrix")
    for histogram in distance_histograms(run):
        _draw_histogram(figure.add_axes((0.11, 0.13, 0.85, 0.77)), histogram)
        save("distances_" + re.sub(r"\W", "_", histogram.engine))
    return paths


def _draw_confusion(axes: "Axes", scores: Scores) -> None:
    confusion, labels = scores["confusion"], scores["labels"]
    largest = max(map(max, confusion))
    axes.imshow(confusion, cmap="Blues", vmin=0, aspect="auto")
    for gold, counts in enumerate(confusion):
        for verdict, count in enumerate(counts):
            colour = "white" if count > largest / 2 else "black"
            axes.text(verdict, gold, f"{count:,}", ha="center", va="center", color=colour, size=14)
    axes.set_xticks(range(len(labels)), labels)
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlabel="verdict", ylabel="gold label", title=f"Accuracy {scores['accuracy']:.1%}")


def _draw_histogram(axes: "Axes", histogram: Histogram) -> None:
    width = 0.9 * histogram.bin_width / len(histogram.counts)
    for place, (label, counts) in enumerate(histogram.counts.items()):
        lefts = [histogram.low + index * histogram.bin_width + place * width for index in range(BINS)]
        axes.bar(lefts, counts, width, align="edge", color=COLOURS[label], label=label)
    for index, threshold in enumerate(histogram.thresholds):
        axes.axvline(threshold, color="black", linestyle="--", lw=1, label=None if index else "threshold")
    axes.set(xlabel="distance", ylabel="pairs", title=f"{histogram.engine}: distances by gold label")
    axes.locator_params(axis="y", integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
