"""What a run logs to MLflow, which is imported only once a run's own files and results are out."""

import json
import logging
import os
import re
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import yaml

from textent.app.credentials import redacted
from textent.app.store import client_for, experiment_id, is_database, store_errors, store_uri, ui_address
from textent.components import BUILT_IN, TARGET
from textent.corpora.datasets import Dataset
from textent.errors import DataError
from textent.reports.plots import save_plots
from textent.reports.run import RunReport
from textent.reports.run_folder import METRICS, PREDICTIONS, REPORT

PARENT_VARIABLE = "TEXTENT_PARENT_RUN"
"""How the jobs of a sweep learn their parent, under any launcher."""

_LONGEST_VALUE = 6000
_log = logging.getLogger(__name__)


class TrackedRun:
    """A run in MLflow, created when it is first needed. A tracking failure is a warning, and ends the tracking."""

    def __init__(self, settings: Mapping[str, Any], name: str, parent: "TrackedRun | None" = None) -> None:
        self._settings, self._name, self._parent = settings, name, parent
        self._working = bool(settings["tracking"]["enabled"])
        self._store = Path(str(settings["tracking"]["store"])).expanduser()
        self._started = _now()
        self._id = ""
        self._failure: str | None = None
        self.link: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.run_id()
        if not self._id:
            return
        interrupted = error is not None and not isinstance(error, Exception)
        failure = redacted(str(error)) if isinstance(error, Exception) else self._failure
        ended = False
        try:
            with self._guard():
                status = "KILLED" if interrupted else "FINISHED" if failure is None else "FAILED"
                self._client.set_terminated(self._id, status)
                ended = True
                if failure:
                    self._client.set_tag(self._id, "error", failure[:_LONGEST_VALUE])
        finally:
            self._open.release(ended)

    def run_id(self) -> str | None:
        """Create the run if need be. None if tracking is off or has failed."""
        if self._working and not self._id:
            self._working = False  # Stays so if Ctrl+C comes while the store is opened.
            with self._guard():
                self._create()
                self._working = True
                self.log(params=_parameters(self._settings))
        return self._id if self._working else None

    def _create(self) -> None:
        from textent.app.open_runs import OpenRun

        uri = store_uri(self._store)
        self._client = client_for(uri)
        experiment = experiment_id(uri, self._store, str(self._settings["tracking"]["experiment"]))
        self._end_abandoned_runs()
        tags = {"mlflow.source.name": "textent run", "textent.version": metadata.version("textent")}
        parent = self._parent.run_id() if self._parent else os.environ.get(PARENT_VARIABLE)
        tags |= {"mlflow.parentRunId": parent} if parent else {}
        run_id = self._client.create_run(experiment, self._started, tags, self._name).info.run_id
        self._open, self._id = OpenRun(self._store, run_id), run_id
        self._open.hold()
        address = ui_address(uri)
        self.link = f"{address}/#/experiments/{experiment}/runs/{run_id}" if address else f"run {run_id}"
        self.link += "  (after `textent ui`)" if is_database(uri) else ""

    def _end_abandoned_runs(self) -> None:
        from mlflow.exceptions import MlflowException

        from textent.app.open_runs import abandoned_runs

        for run in abandoned_runs(self._store):
            ended = False
            with suppress(MlflowException):  # The run may be in another store.
                if self._client.get_run(run.id).info.status == "RUNNING":
                    self._client.set_terminated(run.id, "KILLED")
                ended = True
            run.release(ended)

    def log(
        self,
        params: Mapping[str, object] | None = None,
        metrics: Mapping[str, float | Sequence[float]] | None = None,
        files: Sequence[Path] = (),
    ) -> None:
        """A metric that is a sequence is a curve."""
        if not self.run_id():
            return
        from mlflow.entities import Metric, Param

        with self._guard():
            self._client.log_batch(
                self._id,
                [
                    Metric(_key(name), value, _now(), step)
                    for name, values in (metrics or {}).items()
                    for step, value in enumerate(values if isinstance(values, Sequence) else [values])
                ],
                [Param(_key(name), str(value)[:_LONGEST_VALUE]) for name, value in (params or {}).items()],
            )
            for file in files:
                self._client.log_artifact(self._id, str(file))

    def log_results(self, report: RunReport, dataset: Dataset, folder: Path) -> None:
        if not self.run_id():
            return
        with self._guard(), tempfile.TemporaryDirectory() as scratch:
            numbers = _flattened(report.metrics)
            config = Path(scratch) / "config.yaml"
            config.write_text(
                yaml.dump(dict(self._settings), Dumper=yaml.CSafeDumper, sort_keys=False), "utf-8"
            )
            files = [folder / name for name in (METRICS, PREDICTIONS, REPORT)]
            self.log(
                metrics={name: value for name, value in numbers.items() if _is_headline(name, value)},
                files=[*files, config, *save_plots(report, Path(scratch))],
            )
            self._log_datasets(dataset)
            self._log_model(folder / "model", Path(scratch) / "served")

    def _log_datasets(self, dataset: Dataset) -> None:
        from mlflow import entities

        inputs = [
            entities.DatasetInput(
                entities.Dataset(
                    f"{dataset.name} {split}",
                    digest[:32],
                    "local",
                    json.dumps({"uri": dataset.sources[split]}),
                ),
                [entities.InputTag("mlflow.data.context", split)],
            )
            for split, digest in dataset.digests.items()
        ]
        self._client.log_inputs(self._id, inputs)

    def _log_model(self, model: Path, scratch: Path) -> None:
        from mlflow import pyfunc

        pyfunc.save_model(
            str(scratch),
            loader_module="textent.app.serving",
            data_path=str(model),
            # Shipped, not required: an installer could find someone else's package under this name.
            code_paths=[str(Path(__file__).parent.parent)],
            pip_requirements=_requirements(),
        )
        self._client.log_artifacts(self._id, str(scratch), "model")

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            with store_errors("MLflow tracking failed, but the run's own files are whole"):
                yield
        except DataError as error:
            if self._failure is None:
                _log.warning("%s", error)
            self._working, self.link, self._failure = False, None, self._failure or str(error)


def _parameters(settings: Mapping[str, Any]) -> dict[str, object]:
    """Only the engines in use, and of those not what they take from the top level."""
    shown = {name: value for name, value in settings.items() if name not in ("tracking", "engines")}
    for name in str(settings.get("engine", "")).split("+"):
        engine = settings.get("engines", {}).get(name, {})
        shown[f"engines.{name}"] = {
            key: value for key, value in engine.items() if key != TARGET and (key, value) not in shown.items()
        }
    return {
        name.removesuffix("._target_"): BUILT_IN.get(value, value).rpartition(".")[2]
        if name.endswith("._target_")
        else value
        for name, value in _flattened(shown).items()
    }


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in tree.items():
        flat |= (
            _flattened(value, f"{prefix}{name}.")
            if isinstance(value, Mapping)
            else {f"{prefix}{name}": value}
        )
    return flat


def _is_headline(name: str, value: object) -> bool:
    """The test scores by label, engine and task, and the others' totals. All the rest is in metrics.json."""
    if not isinstance(value, int | float):
        return False
    return name.count(".") == 1 or name.startswith(("test.classes.", "test.engines.", "test.by.task."))


def _key(name: str) -> str:
    return re.sub(r"[^\w. -]", "_", name)[:250]


@cache
def _requirements() -> list[str]:
    """The libraries that textent needs, at the versions that trained the model."""
    needed = [line for line in metadata.requires("textent") or () if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in needed]
    return [f"{name}=={metadata.version(name)}" for name in names]


def _now() -> int:
    return int(time.time() * 1000)
