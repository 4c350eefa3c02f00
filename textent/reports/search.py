"""A search in the terminal, as plots and as a table."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rich import box
from rich.console import Console
from rich.live import Live
from rich.table import Table

from textent.reports.terminal import plain
from textent.search.fitness import ALL_FOLDS, CROSS_VALIDATED, TRAINING
from textent.search.journal import Scored
from textent.search.shards import Search
from textent.search.space import Space

_LONGEST_COMMAND = 600


class Progress(NamedTuple):
    algorithm: str
    evaluated: int
    best: float | None
    done: bool


def progress_of(search: Search) -> list[Progress]:
    """Read from the journal, so that it works whichever launcher runs the shards."""
    rows = []
    for algorithm in search.algorithms:
        statuses = [
            search.journal.status(shard.name) for shard in search.shards() if shard.algorithm == algorithm
        ]
        best = max((status.best for status in statuses if status.best is not None), default=None)
        evaluated, done = sum(each.evaluated for each in statuses), all(each.done for each in statuses)
        rows.append(Progress(algorithm or "system", evaluated, best, done))
    return rows


@contextmanager
def live_progress(console: Console, search: Search) -> Iterator[None]:
    def table() -> Table:
        progress = _table("algorithm", "genomes scored", "best fitness", "")
        for row in progress_of(search):
            best = "" if row.best is None else f"{row.best:.1%}"
            state = "done" if row.done else "searching" if row.evaluated else ""
            progress.add_row(plain(row.algorithm), f"{row.evaluated:,}", best, state)
        return progress

    try:
        with Live(console=console, get_renderable=table, refresh_per_second=2, transient=True):
            yield
    finally:
        console.print(table())


def print_search(console: Console, summary: Mapping[str, Any], folder: Path) -> None:
    if "shortfall" in summary:
        effects = _table("gene", "effect, points")
        for row in summary["effects"]:
            effects.add_row(plain(row["gene"]), f"{100 * row['effect']:+.2f}")
        interactions = _table("strongest interactions", "points")
        for row in summary["interactions"]:
            interactions.add_row(plain(" × ".join(row["genes"])), f"{100 * row['effect']:+.2f}")
        shortfalls = _table(
            "algorithm", "optimum", "budget", "genetic search short by", "random search short by"
        )
        for name, row in summary["shortfall"].items():
            gaps = (f"{100 * row[search]:.2f}" for search in ("genetic", "random"))
            shortfalls.add_row(plain(name), f"{row['optimum']:.1%}", f"{row['budget']:.0f}", *gaps)
        console.print(effects, interactions, shortfalls)
    short = len(summary["command"]) <= _LONGEST_COMMAND
    for line, style in (
        (
            f"\nScored {summary['evaluated']:,} configurations in {summary['seconds']:.1f} s.",
            "",
        ),
        (
            f"Fitness   {summary['fitness']:.1%} {summary['objective']}, optimistic as the best of many",
            "",
        ),
        (
            f"Estimate  {summary['estimate']:.1%} for unseen pairs, from folds that took no part in the selection",
            "bold",
        ),
        (f"Selection {summary['selection']}", ""),
        (f"Results   {folder / 'search.json'}", ""),
        (f"Winner    {summary['command'] if short else summary['preset_command']}", ""),
        (f"Repeat    {shlex.join(['textent', 'rerun', str(folder)])}\n", ""),
    ):
        console.print(*(plain(part, style) for part in line.split("\n")), sep="\n", soft_wrap=True)


def write_scores(path: Path, space: Space, results: Mapping[str | None, Scored]) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    def table_of(algorithm: str | None, scored: Scored) -> Any:
        columns = {"algorithm": pa.repeat(algorithm or "system", len(scored.genomes))}
        for gene, values in zip(space.genes, scored.genomes.T, strict=True):
            mixed = len(set(map(type, gene.values))) > 1
            columns[gene.key] = pa.array(list(map(str, gene.values)) if mixed else gene.values).take(values)
        for name, kind in (("cross_validation", CROSS_VALIDATED), ("training", TRAINING)):
            columns[name] = pa.array(np.ascontiguousarray(scored.scores[:, kind, ALL_FOLDS]))
        return pa.table(columns)

    parquet.write_table(pa.concat_tables([table_of(*result) for result in results.items()]), path)


def save_search_plots(summary: Mapping[str, Any], folder: Path) -> list[Path]:
    from matplotlib.figure import Figure

    rows = summary["effects"][::-1]
    figure = Figure(figsize=(7, 1.2 + 0.25 * len(rows)), layout="constrained")
    axes = figure.subplots()
    points = [100 * row["effect"] for row in rows]
    axes.barh(
        [row["gene"] for row in rows],
        points,
        color=["#2a7ab0" if point >= 0 else "#c8553d" for point in points],
    )
    among = "over the whole space" if "shortfall" in summary else "among the genomes scored"
    axes.set(title=f"Each gene's effect {among}", xlabel=f"points of {summary['objective']}")
    figures = {"gene_effects.png": figure}
    if "shortfall" not in summary:
        figure = figures["fitness_curve.png"] = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.subplots()
        for finalist in summary["finalists"]:
            axes.plot(100 * np.array(finalist["curve"]), label=finalist["algorithm"])
        axes.set(title="Best fitness so far", xlabel="generation", ylabel=f"{summary['objective']}, %")
        axes.locator_params(axis="x", integer=True)
        figure.legend(loc="outside right upper", frameon=False)
    for name, figure in figures.items():
        figure.savefig(folder / name, dpi=110)
    return [folder / name for name in figures]


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, show_edge=False)
    for header in others:
        table.add_column(header, justify="right")
    return table
