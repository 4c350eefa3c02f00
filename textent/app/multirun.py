"""The start and end of a multirun: one parent run in MLflow, one table of results, and a list of failed jobs."""

import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from textent.app.invocation import Invocation, command_of
from textent.app.tracking import TrackedRun
from textent.errors import TextentError, printable

_FAILURES = ".failures"
"""The folder where jobs leave their errors, under any launcher. Hydra itself would raise only the first."""
_RUNNING = ".running.json"

open_sweeps = ExitStack()
"""A sweep's clean-up, which `launch` runs. Hydra calls no callback after a failed or interrupted sweep."""


class RunningSweep(msgspec.Struct):
    """What jobs need to know of their sweep. It is a file, since a launcher's workers may have another environment."""

    overrides: list[str]
    parent: str | None = None


class SweepCallback(Callback):
    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        if "textent" in config.hydra.sweeper._target_:
            return  # A search tracks and reports itself.
        from textent.app.sweep_results import report_results

        overrides, folder = list(config.hydra.overrides.task), Path(config.hydra.sweep.dir)
        shown = [override for override in overrides if not override.startswith("tracking")]
        invocation = Invocation(" ".join(["sweep", *shown]), command_of(config.hydra, multirun=True), folder)
        parameters = {key.lstrip("+"): value for key, _, value in (each.partition("=") for each in shown)}
        parent = TrackedRun(dict(config.tracking), invocation, parameters)
        open_sweeps.callback(parent.print_link)
        open_sweeps.enter_context(parent)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _RUNNING).write_bytes(msgspec.json.encode(RunningSweep(overrides, parent.run_id())))
        open_sweeps.callback((folder / _RUNNING).unlink, missing_ok=True)
        open_sweeps.enter_context(_failures_reported(folder / _FAILURES))
        open_sweeps.callback(report_results, folder, parent, time.time())


def running_sweep(folder: Path) -> RunningSweep:
    try:
        return msgspec.json.decode((folder / _RUNNING).read_bytes(), type=RunningSweep)
    except FileNotFoundError:  # A cluster's job may outlive its sweep.
        return RunningSweep([])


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

    take_report()  # Discards the errors left by a sweep that was killed.
    try:
        yield
    except BaseException:
        if report := take_report():
            print(printable(report), file=sys.stderr)
        raise
    if report := take_report():
        raise TextentError(report)
