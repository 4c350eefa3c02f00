"""What surrounds the jobs of a sweep: one parent run in MLflow, and at the end one table and every failure."""

import os
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from textent.app.output_folder import PREVIOUS
from textent.app.tracking import PARENT_VARIABLE, TrackedRun
from textent.errors import TextentError, printable
from textent.reports.run_folder import METRICS, list_runs, read_metrics
from textent.reports.summary import print_comparison
from textent.reports.terminal import RunConsole, plain

_FAILURES = ".failures"
"""Where jobs leave their errors, which reach the sweep under any launcher. Hydra would raise only the first."""

open_sweeps = ExitStack()
"""Hydra calls no callback after a sweep that fails or is interrupted, so `launch` closes this instead."""


class SweepCallback(Callback):
    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        if "textent" in config.hydra.sweeper._target_:
            return  # A search tracks and reports itself.
        name = " ".join(
            ["sweep", *(word for word in config.hydra.overrides.task if not word.startswith("tracking"))]
        )
        parent = TrackedRun({"tracking": dict(config.tracking)}, name)
        folder = Path(config.hydra.sweep.dir)
        open_sweeps.callback(_print_results, folder, parent, time.time())
        open_sweeps.enter_context(parent)
        if run_id := parent.run_id():
            os.environ[PARENT_VARIABLE] = run_id
            open_sweeps.callback(os.environ.pop, PARENT_VARIABLE)
        open_sweeps.enter_context(_failures_reported(folder / _FAILURES))


@contextmanager
def failure_recorded(sweep_folder: Path, job: int, overrides: Sequence[str]) -> Iterator[None]:
    """Record a job's error for the end of the sweep. One that the user cannot fix is also raised."""
    try:
        yield
    except Exception as error:
        (sweep_folder / _FAILURES).mkdir(exist_ok=True)
        line = f"  job {job} ({' '.join(overrides)}): {error}"
        (sweep_folder / _FAILURES / f"{job:09}").write_text(line, "utf-8", "replace")
        if not isinstance(error, TextentError | OSError):
            raise


@contextmanager
def _failures_reported(folder: Path) -> Iterator[None]:
    def take_report() -> str:
        lines = [path.read_text("utf-8") for path in sorted(folder.glob("*"))]
        shutil.rmtree(folder, ignore_errors=True)
        return "\n".join([f"{len(lines)} of the sweep's jobs failed:", *lines]) if lines else ""

    take_report()  # That of a sweep which was killed.
    try:
        yield
    except BaseException:
        if report := take_report():
            print(printable(report), file=sys.stderr)
        raise
    if report := take_report():
        raise TextentError(report)


def _print_results(folder: Path, parent: TrackedRun, started: float) -> None:
    written = [path for path in folder.rglob(METRICS) if path.stat().st_mtime >= started]
    written = [path for path in written if PREVIOUS not in path.relative_to(folder).parts]
    jobs = sorted((path.parent for path in written), key=lambda job: (len(job.name), job.name))
    if not jobs:
        return
    list_runs(folder, jobs)
    console = RunConsole()
    print_comparison(console, [(metrics["name"], metrics) for metrics in map(read_metrics, jobs)])
    console.print(plain(f"Runs    {folder}"), soft_wrap=True)
    if parent.link:
        console.print(plain(f"MLflow  {parent.link}"), soft_wrap=True)
