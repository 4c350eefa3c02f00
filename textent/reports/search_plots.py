"""The plots of a search."""

from collections.abc import Mapping
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from textent.reports.search import gene_label, worth_their_time

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BLUE, _RED, _GREY = "#2a7ab0", "#c8553d", "#a8a8a8"


def save_search_plots(summary: Mapping[str, Any], folder: Path) -> list[Path]:
    figures = {"gene_effects.png": _effects(summary)}
    if "shortfall" not in summary:
        figures["fitness_curve.png"] = _curves(summary)
    if summary["speed"]:
        figures["accuracy_and_time.png"] = _against_time(summary)
    for name, figure in figures.items():
        figure.savefig(folder / name, dpi=110)
    return [folder / name for name in figures]


def _effects(summary: Mapping[str, Any]) -> "Figure":
    rows = summary["effects"][::-1]
    axes = (figure := _figure(7, 1.2 + 0.25 * len(rows))).subplots()
    points = [100 * row["effect"] for row in rows]
    axes.barh(list(map(gene_label, rows)), points, color=[_BLUE if point >= 0 else _RED for point in points])
    among = "over the whole space" if "shortfall" in summary else "among the genomes scored"
    axes.set(title=f"Each gene's effect {among}", xlabel=f"points of {summary['objective']}")
    return figure


def _curves(summary: Mapping[str, Any]) -> "Figure":
    axes = (figure := _figure(7, 4)).subplots()
    for finalist in summary["finalists"]:
        axes.plot(100 * np.array(finalist["curve"]), label=finalist["algorithm"])
    axes.set(title="Best fitness so far", xlabel="generation", ylabel=f"{summary['objective']}, %")
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _against_time(summary: Mapping[str, Any]) -> "Figure":
    systems = summary["speed"]
    best = list(compress(systems, worth_their_time(systems)))
    axes = (figure := _figure(8, 4 + 0.2 * len(best))).subplots()

    def places(some: list[Any]) -> tuple[list[float], list[float]]:
        return [system["milliseconds"] for system in some], [100 * system["fitness"] for system in some]

    axes.scatter(*places(systems), color=_GREY, s=25)
    axes.step(*places(best), where="post", color=_BLUE, linewidth=1)
    for number, (system, x, y) in enumerate(zip(best, *places(best), strict=True), 1):
        axes.scatter(x, y, color=_BLUE, s=150, zorder=3)
        axes.text(x, y, str(number), color="white", size=8, ha="center", va="center_baseline", zorder=4)
        axes.plot([], [], " ", label=f"{number}  {system['system']}")
    axes.set(
        title="The best systems of each kind and size",
        xlabel="CPU milliseconds a pair",
        ylabel=f"fitness: {summary['objective']}, %",
    )
    times = places(systems)[0]
    if max(times) > 30 * min(times):
        axes.set_xscale("log")
    else:
        axes.set_xlim(left=0)
    axes.margins(y=0.08)
    figure.legend(loc="outside lower left", frameon=False, handlelength=0, fontsize=8)
    return figure


def _figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")
