"""The end of a multirun: its table of systems by data sets, printed, saved and tracked."""

import logging
from collections.abc import Sequence
from pathlib import Path

from textent.app.output_folder import PREVIOUS, replacing
from textent.app.tracking import TrackedRun
from textent.errors import DataError
from textent.evaluation.results import Results
from textent.reports.results_formats import csv, latex, markdown
from textent.reports.results_table import print_results, results_of
from textent.reports.run_folder import METRICS, list_runs, read_metrics
from textent.reports.summary import print_comparison
from textent.reports.terminal import RunConsole, captured, plain

_TABLES = {"table.tex": latex, "table.md": markdown, "table.csv": csv}
_PAGE_COLUMNS = 64
_log = logging.getLogger(__name__)


def report_results(folder: Path, parent: TrackedRun, started: float) -> None:
    """Report the jobs that finished after `started`."""
    written = [path for path in folder.rglob(METRICS) if path.stat().st_mtime >= started]
    written = [path for path in written if PREVIOUS not in path.relative_to(folder).parts]
    jobs = sorted((path.parent for path in written), key=lambda job: (len(job.name), job.name))
    if not jobs:
        return
    list_runs(folder, jobs)
    console, runs = RunConsole(), list(map(read_metrics, jobs))
    results = _compared(jobs) if any(run["test"]["pairs"] for run in runs) else None
    # With seeds or several data sets, a row for each run would bury the table.
    if results is None or len(results.systems) == len(jobs):
        print_comparison(console, [(run["name"], run) for run in runs])
    with replacing(folder, list(_TABLES)) as draft:
        if results:
            for name, form in _TABLES.items():
                (draft / name).write_bytes(form(results).encode())
    if results:
        print_results(console, results)
        console.print(plain(f"Table   {folder / 'table.tex'}, .md and .csv"), soft_wrap=True)
    console.print(plain(f"Runs    {folder}"), soft_wrap=True)
    parent.describe(rerun=True, table=_as_text(results) if results else "")
    parent.log(files=[folder / name for name in _TABLES if results])


def _compared(jobs: Sequence[Path]) -> Results | None:
    try:
        return results_of(jobs)
    except DataError as error:
        _log.warning("There is no table of systems by data sets. %s", error)
        return None


def _as_text(results: Results) -> str:
    """Return the table as plain text. MLflow's Markdown runs cells together, and reads some names as markup."""
    return captured(lambda console: print_results(console, results), _PAGE_COLUMNS).strip("\n")
