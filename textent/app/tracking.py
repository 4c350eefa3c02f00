"""What a run logs to MLflow, which is imported only after a run has written its files and shown its results."""

import io
import json
import logging
import os
import re
import shlex
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from textwrap import indent
from types import TracebackType
from typing import Any, Self
from zipfile import ZIP_DEFLATED, ZipFile

import yaml

from textent import __version__
from textent.app import textent_loader
from textent.app.credentials import redacted, without_credentials
from textent.app.invocation import Invocation
from textent.app.parameters import as_typed_value, headline_scores
from textent.app.record import RECORD, read_record
from textent.app.store import client_for, experiment_id, run_link, store_errors, store_uri
from textent.corpora.datasets import Dataset
from textent.errors import DataError
from textent.reports.charts import save_plots
from textent.reports.run import RunReport
from textent.reports.run_folder import METRICS, PREDICTIONS, REPORT
from textent.reports.terminal import RunConsole, plain

_LONGEST_VALUE = 6000
_MODEL = "model"
_log = logging.getLogger(__name__)


class TrackedRun:
    """A run in MLflow, created when it is first needed. A tracking failure is a warning, and ends the tracking."""

    def __init__(
        self,
        options: Mapping[Any, Any],
        invocation: Invocation,
        parameters: Mapping[str, object],
        parent: str | None = None,
    ) -> None:
        """`options` are the settings under `tracking`. The `parameters` are read when the run is created."""
        self._invocation, self._parameters, self._parent = invocation, parameters, parent
        self._working, self._experiment = bool(options["enabled"]), str(options["experiment"])
        self._store = Path(str(options["store"])).expanduser()
        self._started = _now()
        self._id = ""
        self._failure: str | None = None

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
        """Return the run's id, creating the run if need be, or None if tracking is off or has failed."""
        if self._working and not self._id:
            self._working = False  # Stays so if Ctrl+C comes while the store is opened.
            with self._guard():
                self._create()
                self._working = True
                self.log(self._parameters)
                self.describe()
        return self._id if self._working else None

    def print_link(self) -> None:
        if self._id and self._failure is None:
            link = run_link(store_uri(self._store), self._store, self._experiment_id, self._id)
            RunConsole().print(plain(f"MLflow  {link}"), soft_wrap=True)

    def _create(self) -> None:
        from textent.app.open_runs import OpenRun

        uri = store_uri(self._store)
        self._client = client_for(uri)
        self._experiment_id = experiment_id(uri, self._store, self._experiment)
        self._end_abandoned_runs()
        tags = {
            "mlflow.source.name": "textent run",
            "textent.version": __version__,
            "textent.command": self._invocation.command[:_LONGEST_VALUE],
            "textent.folder": str(self._invocation.folder.absolute()),
        }
        tags |= {"mlflow.parentRunId": self._parent} if self._parent else {}
        run = self._client.create_run(self._experiment_id, self._started, tags, self._invocation.name)
        self._open, self._id = OpenRun(self._store, run.info.run_id), run.info.run_id
        self._open.hold()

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

    def describe(self, rerun: bool = False, resume: str | None = None, table: str = "") -> None:
        """Set the text at the top of the run's page: the commands that repeat it, and a table as plain text."""
        if not self.run_id():
            return
        here, folder = f"cd {shlex.quote(str(Path.cwd()))} && ", str(self._invocation.folder.absolute())
        commands = {
            "Repeat and check": rerun and shlex.join(["textent", "rerun", folder]),
            "Resume, if it stops": resume and here + resume,
            "Command": here + self._invocation.command,
        }
        parts = [f"{title}: {_code_span(command)}" for title, command in commands.items() if command]
        # A command that is cut short would do something else, so what does not fit is left out entirely.
        text = ""
        for part in filter(None, [*parts, indent(table, "    ")]):
            text += f"{part}\n\n" * (len(text) + len(part) < _LONGEST_VALUE)
        with self._guard():
            self._client.set_tag(self._id, "mlflow.note.content", text)

    def log(
        self,
        params: Mapping[str, object] | None = None,
        metrics: Mapping[str, float | Sequence[float]] | None = None,
        files: Sequence[Path] = (),
        step: int = 0,
    ) -> None:
        """Log parameters, metrics and files. A metric that is a sequence is a curve, which starts at `step`."""
        if not self.run_id():
            return
        from mlflow.entities import Metric, Param

        with self._guard():
            self._client.log_batch(
                self._id,
                [
                    Metric(_key(name), value, _now(), number)
                    for name, values in (metrics or {}).items()
                    for number, value in enumerate(values if isinstance(values, Sequence) else [values], step)
                ],
                [
                    Param(_key(name), without_credentials(as_typed_value(value))[:_LONGEST_VALUE])
                    for name, value in (params or {}).items()
                ],
            )
            for file in files:
                self._client.log_artifact(self._id, str(file))

    def log_results(self, report: RunReport, dataset: Dataset) -> None:
        if not self.run_id():
            return
        folder = self._invocation.folder
        self.describe(rerun=True)
        with self._guard(), tempfile.TemporaryDirectory() as scratch:
            config = Path(scratch) / "config.yaml"
            settings = read_record(folder).settings
            config.write_text(yaml.dump(settings, Dumper=yaml.CSafeDumper, sort_keys=False), "utf-8")
            files = [folder / name for name in (METRICS, PREDICTIONS, REPORT, RECORD)]
            self.log(
                metrics=headline_scores(report), files=[*files, config, *save_plots(report, Path(scratch))]
            )
            self._log_datasets(dataset)
            self._log_model(folder / "model", Path(scratch))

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
        from mlflow.entities import LoggedModelOutput
        from mlflow.exceptions import MlflowException
        from mlflow.models import Model, ModelSignature
        from mlflow.types import ParamSchema, ParamSpec

        try:
            logged = self._client.create_logged_model(self._experiment_id, _MODEL, self._id).model_id
        except MlflowException:  # A server older than MLflow 3 keeps models among a run's artifacts.
            logged = None
        served, archive = str(scratch / "served"), scratch / textent_loader.ARCHIVE
        archive.write_bytes(_package_archive())
        pyfunc.save_model(
            served,
            loader_module=Path(textent_loader.__file__).stem,
            data_path=str(model),
            # The code is included, and not a requirement: an installer could find another package of this name.
            code_paths=[textent_loader.__file__, str(archive)],
            pip_requirements=_requirements(),
            signature=ModelSignature(params=ParamSchema([ParamSpec("edits", "boolean", True)])),
            mlflow_model=Model(run_id=self._id, model_id=logged),
        )
        if logged is None:
            self._client.log_artifacts(self._id, served, _MODEL)
            return
        self._client.log_model_artifacts(logged, served)
        self._client.finalize_logged_model(logged, "READY")
        self._client.log_outputs(self._id, [LoggedModelOutput(logged, step=0)])

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            with store_errors("MLflow tracking failed, but the run's own files are complete"):
                yield
        except DataError as error:
            if self._failure is None:
                _log.warning("%s", error)
            self._working, self._failure = False, self._failure or str(error)


def _code_span(command: str) -> str:
    """Return Markdown that shows the command as text. A code block would not wrap, and would widen the page."""
    fence = "`" * (max(map(len, re.findall("`+", command)), default=0) + 1)
    return f"{fence} {' '.join(command.splitlines())} {fence}"


def _key(name: str) -> str:
    return re.sub(r"[^\w. -]", "_", name)[:250]


@cache
def _package_archive() -> bytes:
    """The package's files as a zip archive, without what Python and Numba have compiled."""
    package, content = Path(__file__).parent.parent, io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for folder, subfolders, names in os.walk(package):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            for name in sorted(names):
                archive.write(Path(folder, name), Path(folder, name).relative_to(package.parent))
    return content.getvalue()


@cache
def _requirements() -> list[str]:
    """The libraries that textent needs, at the versions that trained the model."""
    needed = [line for line in metadata.requires("textent") or () if "extra ==" not in line]
    names = [re.split(r"[^\w.-]", line)[0] for line in needed]
    return [f"{name}=={metadata.version(name)}" for name in names]


def _now() -> int:
    return int(time.time() * 1000)
