"""A run's charts as SVG, inline for the report page and as files for MLflow."""

import math
import re
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from textent.evaluation.scores import Scores
from textent.reports.explanation_html import asset
from textent.reports.histograms import BINS, COLOURS, Histogram, distance_histograms
from textent.reports.run import RunReport

WIDTH, HEIGHT = 360, 236
LEFT, RIGHT, TOP, BOTTOM = 46, 342, 14, 166
_TITLE_HEIGHT = 26


class Chart(NamedTuple):
    name: str
    """The stem of its file."""
    title: str
    shapes: list[str]

    def figure(self) -> str:
        """Return HTML for a page that includes charts.css."""
        return (
            f'<figure class="card"><h3>{escape(self.title)}</h3><svg viewBox="0 0 {WIDTH} {HEIGHT}" '
            f'role="img" aria-label="{escape(self.title)}">{"".join(self.shapes)}</svg></figure>'
        )

    def document(self) -> str:
        """Return the content of a self-contained SVG file."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * WIDTH}" height="{2 * (HEIGHT + _TITLE_HEIGHT)}" '
            f'viewBox="0 {-_TITLE_HEIGHT} {WIDTH} {HEIGHT + _TITLE_HEIGHT}" font-family="sans-serif" '
            f'style="background:white"><style>{asset("charts.css")}</style>'
            f"{_text(WIDTH / 2, -6, self.title, 'strong')}{''.join(self.shapes)}</svg>"
        )


def run_charts(run: RunReport) -> list[Chart]:
    """Return the calibration chart, if any pair has a label, and a histogram for each engine that fired."""
    bins = run.metrics["test"]["reliability"]
    calibration = [_reliability_chart(bins, run.predictions[0].calibrated)] if bins else []
    return [*calibration, *map(_histogram_chart, distance_histograms(run))]


def save_plots(run: RunReport, folder: Path) -> list[Path]:
    """Write the run's charts and its confusion matrix as SVG files, and return their paths."""
    scores = run.metrics["test"]
    charts = [*run_charts(run), *([_confusion_chart(scores)] if scores["pairs"] else [])]
    paths = [folder / f"{chart.name}.svg" for chart in charts]
    for path, chart in zip(paths, charts, strict=True):
        path.write_text(chart.document(), "utf-8")
    return paths


def _histogram_chart(histogram: Histogram) -> Chart:
    """Return a chart in which the labels' bars stand side by side in each bin."""
    tallest = _round_up(max(map(max, histogram.counts.values())))
    width = 0.9 * (RIGHT - LEFT) / BINS / len(histogram.counts)
    shapes = [
        f'<rect x="{_x(index / BINS) + place * width:.1f}" y="{_y(count / tallest):.1f}" width="{width:.1f}" '
        f'height="{BOTTOM - _y(count / tallest):.1f}" fill="{COLOURS[label]}">'
        f"<title>{label}: {count:,}</title></rect>"
        for place, (label, counts) in enumerate(histogram.counts.items())
        for index, count in enumerate(counts)
        if count
    ]
    extent = histogram.high - histogram.low
    for threshold in histogram.thresholds:
        x = _x((threshold - histogram.low) / extent)
        shapes.append(f'<path class="guide" d="M{x:.1f} {TOP}V{BOTTOM}"/>')
    keys: dict[str, str | None] = {label: COLOURS[label] for label in histogram.counts}
    if histogram.thresholds:
        value = f" {histogram.thresholds[0]:.3f}" if len(histogram.thresholds) == 1 else "s"
        keys[f"threshold{value}"] = None
    x_ticks = [f"{histogram.low + extent * step / 4:.2f}" for step in range(5)]
    axes = _axes("distance", x_ticks, [f"{tallest * step // 2:,}" for step in range(3)])
    name = "distances_" + re.sub(r"\W", "_", histogram.engine)
    return Chart(name, f"{histogram.engine}: distances by gold label", [*axes, *shapes, *_legend(keys)])


def _reliability_chart(bins: Sequence[Mapping[str, float]], calibrated: bool) -> Chart:
    largest = max(each["pairs"] for each in bins)
    dots = [
        f'<circle cx="{_x(each["confidence"]):.1f}" cy="{_y(each["accuracy"]):.1f}" '
        f'r="{2.5 + 6 * math.sqrt(each["pairs"] / largest):.1f}">'
        f"<title>{each['pairs']:,} pairs, {each['accuracy']:.0%} right</title></circle>"
        for each in bins
    ]
    axes = _axes("confidence", [f"{25 * step}%" for step in range(5)], ["0%", "50%", "100%"])
    diagonal = f'<path class="guide" d="M{LEFT} {BOTTOM}L{RIGHT} {TOP}"/>'
    title = "Accuracy by confidence" + ("" if calibrated else " (uncalibrated)")
    return Chart("calibration", title, [*axes, diagonal, *dots, *_legend({"perfect calibration": None})])


def _confusion_chart(scores: Scores) -> Chart:
    labels, left = scores["labels"], 100
    width, height = (WIDTH - left - 5) / len(labels), 180 / len(labels)
    shapes = [_text(WIDTH / 2, HEIGHT - 6, "rows: gold label; columns: verdict")]
    for row, (label, counts) in enumerate(zip(labels, scores["confusion"], strict=True)):
        y = TOP + row * height
        shapes.append(_text(left - 6, y + height / 2 + 4, label, "end"))
        shapes.append(_text(left + (row + 0.5) * width, TOP + 196, label))
        for column, count in enumerate(counts):
            x, opacity = left + column * width, 0.05 + 0.55 * count / (sum(counts) or 1)
            shapes.append(
                f'<rect x="{x:.1f}" y="{y:.1f}" width="{width - 2:.1f}" height="{height - 2:.1f}" '
                f'fill="#2563c9" opacity="{opacity:.2f}"/>'
            )
            shapes.append(_text(x + width / 2, y + height / 2 + 4, f"{count:,}", "strong"))
    return Chart("confusion_matrix", f"Accuracy {scores['accuracy']:.1%}", shapes)


def _axes(x_title: str, x_ticks: Sequence[str], y_ticks: Sequence[str]) -> list[str]:
    shapes = [_text(_x(0.5), BOTTOM + 31, x_title)]
    for index, tick in enumerate(x_ticks):
        shapes.append(_text(_x(index / (len(x_ticks) - 1)), BOTTOM + 15, tick))
    for index, tick in enumerate(y_ticks):
        y = _y(index / (len(y_ticks) - 1))
        shapes += [f'<path class="grid" d="M{LEFT} {y}H{RIGHT}"/>', _text(LEFT - 6, y + 4, tick, "end")]
    return shapes


def _legend(colours: Mapping[str, str | None]) -> list[str]:
    """Return the legend's shapes, three entries to a row. An entry without a colour is the dashed line."""
    shapes = []
    for index, (label, colour) in enumerate(colours.items()):
        x, y = 6 + index % 3 * 115, BOTTOM + 50 + index // 3 * 16
        square = f'<rect x="{x}" y="{y - 9}" width="10" height="10" rx="2" fill="{colour}"/>'
        dashes = f'<path class="guide" d="M{x} {y - 4}h11"/>'
        shapes += [square if colour else dashes, _text(x + 15, y, label, "start")]
    return shapes


def _text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}">{escape(content)}</text>'


def _round_up(count: int) -> int:
    """Return the next round number whose half is a whole number."""
    step: int = max(2, 10 ** (len(str(count)) - 1))
    return math.ceil(count / step) * step


def _x(share: float) -> float:
    return LEFT + share * (RIGHT - LEFT)


def _y(share: float) -> float:
    return BOTTOM - share * (BOTTOM - TOP)
