"""The report page's plots, as inline SVG."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from textent.reports.histograms import BINS, COLOURS, Histogram

WIDTH, HEIGHT = 360, 200
LEFT, RIGHT, TOP, BOTTOM = 46, 342, 14, 166


def histogram_chart(histogram: Histogram) -> str:
    """The labels' bars stand side by side in each bin."""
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
    keys = [f'<span><i style="background:{COLOURS[label]}"></i>{label}</span>' for label in histogram.counts]
    if histogram.thresholds:
        value = f" {histogram.thresholds[0]:.3f}" if len(histogram.thresholds) == 1 else "s"
        keys.append(f'<span><i class="dashes"></i>threshold{value}</span>')
    x_ticks = [f"{histogram.low + extent * step / 4:.2f}" for step in range(5)]
    axes = _axes("distance", x_ticks, [f"{tallest * step // 2:,}" for step in range(3)])
    return _figure(f"{histogram.engine}: distances by gold label", [*axes, *shapes], "".join(keys))


def reliability_chart(bins: Sequence[Mapping[str, float]], calibrated: bool) -> str:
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
    return _figure(title, [*axes, diagonal, *dots], '<span><i class="dashes"></i>perfect calibration</span>')


def _figure(title: str, shapes: Sequence[str], key: str) -> str:
    return (
        f'<figure class="card"><h3>{escape(title)}</h3>'
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(title)}">{"".join(shapes)}</svg>'
        f"<figcaption>{key}</figcaption></figure>"
    )


def _axes(x_title: str, x_ticks: Sequence[str], y_ticks: Sequence[str]) -> list[str]:
    shapes = [f'<text x="{_x(0.5)}" y="{HEIGHT - 3}">{x_title}</text>']
    for index, tick in enumerate(x_ticks):
        shapes.append(f'<text x="{_x(index / (len(x_ticks) - 1))}" y="{BOTTOM + 15}">{tick}</text>')
    for index, tick in enumerate(y_ticks):
        y = _y(index / (len(y_ticks) - 1))
        shapes.append(f'<path class="grid" d="M{LEFT} {y}H{RIGHT}"/>')
        shapes.append(f'<text class="y" x="{LEFT - 6}" y="{y + 4}">{tick}</text>')
    return shapes


def _round_up(count: int) -> int:
    """To a round number that halves evenly."""
    step: int = max(2, 10 ** (len(str(count)) - 1))
    return math.ceil(count / step) * step


def _x(share: float) -> float:
    return LEFT + share * (RIGHT - LEFT)


def _y(share: float) -> float:
    return BOTTOM - share * (BOTTOM - TOP)
