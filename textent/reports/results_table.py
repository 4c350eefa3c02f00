"""The table of systems by data sets: its cells, its caption, and how a terminal shows it."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from rich.console import Console

from textent.evaluation.comparison import ALPHA, METRIC_NAMES, Comparison
from textent.evaluation.results import Results, compare_runs
from textent.evaluation.systems import short_names
from textent.reports.run_folder import read_run
from textent.reports.tables import MISSING, Table, mean_and_spread, percent
from textent.reports.terminal import print_table

BETTER, WORSE = "↑", "↓"


class Cell(NamedTuple):
    score: float
    spread: float | None = None
    seeds: int | None = None
    p_value: float | None = None
    mark: str = ""
    """`BETTER` or `WORSE` where it differs significantly from the first system."""
    best: bool = False

    def figures(self) -> str:
        return mean_and_spread(self.score, self.spread)


class ScoreColumn(NamedTuple):
    heading: str
    cells: dict[str, Cell]
    """The cell of each system that ran on this data set."""
    is_mean: bool = False


def results_of(folders: Sequence[Path]) -> Results:
    """Compare the runs in these folders. Raises `DataError` if none has gold labels."""
    names = short_names(list(map(str, folders)))
    return compare_runs(list(map(read_run, folders, names)), None, None, None)


def print_results(console: Console, results: Results) -> None:
    columns = columns_of(results)
    rows = [[name, *(_cell_text(column, name) for column in columns)] for name in results.systems]
    best = {
        (row, place)
        for place, column in enumerate(columns, 1)
        for row, name in enumerate(results.systems)
        if name in column.cells and column.cells[name].best
    }
    header = ["system", *(column.heading for column in columns)]
    print_table(console, Table("Systems by data sets", header, rows, caption_of(results)), best_cells=best)


def columns_of(results: Results) -> list[ScoreColumn]:
    """Return a column for each data set and, where all are scored by one metric, one for their mean."""
    by_one_metric = len(_metrics(results)) == 1
    columns = [
        ScoreColumn(
            name if by_one_metric else f"{name} ({METRIC_NAMES[each.metric]})",
            _cells(each, results.systems[0]),
        )
        for name, each in results.comparisons.items()
    ]
    means = {
        name: Cell(mean(column.cells[name].score for column in columns))
        for name in results.systems
        if all(name in column.cells for column in columns)
    }
    if len(columns) > 1 and by_one_metric and means:
        columns.append(ScoreColumn("mean", means, is_mean=True))
    return [column._replace(cells=_with_best(column.cells)) for column in columns]


def caption_of(results: Results) -> str:
    comparisons, metrics = results.comparisons.values(), _metrics(results)
    measure = METRIC_NAMES[metrics[0]] if len(metrics) == 1 else "scores"
    ways = sorted({each.ways for each in comparisons})
    seeds = sorted({system.seeds for each in comparisons for system in each.systems})
    counted = f"{seeds[0]}" if len(seeds) == 1 else f"{seeds[0]} to {seeds[-1]}"
    over_seeds = f", mean ± standard deviation over {counted} seeds" if seeds[-1] > 1 else ""
    three_way = [name for name, each in results.comparisons.items() if each.ways == 3]
    task = f"{ways[0]}-way" if len(ways) == 1 else f"3-way on {', '.join(three_way)}, else 2-way"
    sentences = [f"{measure[0].upper()}{measure[1:]} in % ({task}){over_seeds}."]
    first = results.systems[0]
    if len(results.systems) > 1:
        sentences.append("The best is in bold.")
    if tests := sorted(
        {each.test for each in comparisons if each.systems[1:] and each.systems[0].name == first}
    ):
        sentences.append(
            f"{BETTER} and {WORSE} mark a score significantly above or below that of {first} "
            f"(p < {ALPHA}; {' or '.join(tests)}, Holm-corrected within each data set)."
        )
    if untested := [name for name, each in results.comparisons.items() if each.systems[0].name != first]:
        sentences.append(f"No test on {', '.join(untested)}, where {first} did not run.")
    if results.unlabelled:
        sentences.append(f"Left out because they have no gold labels: {', '.join(results.unlabelled)}.")
    return " ".join(sentences)


def _metrics(results: Results) -> list[str]:
    return sorted({each.metric for each in results.comparisons.values()})


def _cells(comparison: Comparison, baseline: str) -> dict[str, Cell]:
    first, cells = comparison.systems[0], {}
    for system in comparison.systems:
        cell = Cell(system.score, system.spread, system.seeds)
        if first.name == baseline:
            mark = BETTER if system.score > first.score else WORSE
            cell = cell._replace(p_value=system.p_value, mark=mark * system.significant)
        cells[system.name] = cell
    return cells


def _with_best(cells: dict[str, Cell]) -> dict[str, Cell]:
    """Return the cells with the best marked. Scores that round to the same figure tie."""
    top = percent(max(cell.score for cell in cells.values()))
    return {
        name: cell._replace(best=len(cells) > 1 and percent(cell.score) == top)
        for name, cell in cells.items()
    }


def _cell_text(column: ScoreColumn, system: str) -> str:
    """Return a cell's text, with its arrow first so that the figures line up."""
    cell = column.cells.get(system)
    return f"{cell.mark} {cell.figures()}".lstrip() if cell else MISSING
