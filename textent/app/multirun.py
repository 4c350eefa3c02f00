"""What surrounds the jobs of a sweep: one parent run in MLflow, and one table at the end."""

import os
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from textent.app.tracking import PARENT_VARIABLE, TrackedRun
from textent.reports.run_folder import METRICS, list_runs, read_metrics
from textent.reports.summary import print_comparison
from textent.reports.terminal import RunConsole, plain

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


def _print_results(folder: Path, parent: TrackedRun, started: float) -> None:
    written = [path for path in folder.rglob(METRICS) if path.stat().st_mtime >= started]
    jobs = sorted((path.parent for path in written), key=lambda job: (len(job.name), job.name))
    list_runs(folder, jobs)
    if not jobs:
        return
    console = RunConsole()
    print_comparison(console, [(metrics["name"], metrics) for metrics in map(read_metrics, jobs)])
    console.print(plain(f"Runs    {folder}"), soft_wrap=True)
    if parent.link:
        console.print(plain(f"MLflow  {parent.link}"), soft_wrap=True)
