"""A search in the terminal, as plots and as a table."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import compress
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
_AS_QUICK = 1.1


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
    if "shortfall" in summary or summary["speed"]:
        effects = _table(
            "gene" if "shortfall" in summary else "gene, among the genomes scored", "effect, points"
        )
        for row in summary["effects"]:
            effects.add_row(plain(gene_label(row)), f"{100 * row['effect']:+.2f}")
        interactions = _table("strongest interactions", "points")
        labels = {row["gene"]: gene_label(row) for row in summary["effects"]}
        for row in summary["interactions"]:
            genes = " × ".join(labels[gene] for gene in row["genes"])
            interactions.add_row(plain(genes), f"{100 * row['effect']:+.2f}")
        console.print("", effects, "", interactions)
    if systems := summary["speed"]:
        speed = _table("the quickest system for each fitness", "fitness", "CPU ms a pair")
        speed.columns[0].overflow = "fold"
        for system in compress(systems, worth_their_time(systems)):
            speed.add_row(
                plain(system["system"]), f"{system['fitness']:.1%}", f"{system['milliseconds']:.2f}"
            )
        console.print("", speed)
    if "shortfall" in summary:
        shortfalls = _table(
            "algorithm", "optimum", "budget", "genetic search short by", "random search short by"
        )
        for name, row in summary["shortfall"].items():
            gaps = (f"{100 * row[search]:.2f}" for search in ("genetic", "random"))
            shortfalls.add_row(plain(name), f"{row['optimum']:.1%}", f"{row['budget']:.0f}", *gaps)
        console.print("", shortfalls)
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


def gene_label(effect: Mapping[str, Any]) -> str:
    """For a gene of two values, the override whose effect is given."""
    values = [{"True": "true", "False": "false"}.get(value, value) for value in effect["by_value"]]
    return f"{effect['gene']}={values[1]}" if len(values) == 2 else str(effect["gene"])


def worth_their_time(systems: Sequence[Mapping[str, Any]]) -> list[bool]:
    """For each timed system, whether it is the fittest of all that take no longer, give or take the clock's noise."""
    return [
        system
        is max(
            (other for other in systems if other["milliseconds"] <= _AS_QUICK * system["milliseconds"]),
            key=lambda other: other["fitness"],
        )
        for system in systems
    ]


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, show_edge=False)
    for header in others:
        table.add_column(header, justify="right")
    return table
