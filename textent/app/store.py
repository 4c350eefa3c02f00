"""MLflow's store: where it is, how to connect to it, and how to get a run back out."""

import os
import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from textent.errors import DataError
from textent.reports.run_folder import METRICS, PREDICTIONS

if TYPE_CHECKING:
    from mlflow import MlflowClient

UI_PORT = 5000
NO_TELEMETRY = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}

_URI_VARIABLE = "MLFLOW_TRACKING_URI"
_DATABASE = "mlflow.db"


def store_uri(store: Path) -> str:
    return os.environ.get(_URI_VARIABLE) or f"sqlite:///{quote(str(store.resolve() / _DATABASE), safe='/: ')}"


def has_store(store: Path) -> bool:
    return _URI_VARIABLE in os.environ or (store / _DATABASE).is_file()


def ui_address(uri: str, port: int = UI_PORT) -> str:
    if not uri.startswith("http"):
        return f"http://127.0.0.1:{port}"
    parts = urlsplit(uri)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def latest_runs_link(uri: str, port: int) -> str:
    """The UI opens on an empty page of traces, so link to the runs of the newest experiment."""
    newest = client_for(uri).search_experiments(max_results=1, order_by=["creation_time DESC"])
    page = f"/#/experiments/{newest[0].experiment_id}/runs?workflowType=machine_learning" if newest else ""
    return ui_address(uri, port) + page


def run_folder_of(run_id: str, store: Path = Path("outputs")) -> Path:
    """A folder with the tracked run's metrics.json and predictions.jsonl."""
    if not has_store(store):
        raise DataError(
            f"There is no MLflow store in {store.resolve()} to hold run {run_id}. Set {_URI_VARIABLE}."
        )
    client = client_for(store_uri(store))
    from mlflow.exceptions import MlflowException

    folder = Path(_downloads().name, run_id)
    try:
        folder.mkdir(exist_ok=True)
        for name in (METRICS, PREDICTIONS):
            client.download_artifacts(run_id, name, str(folder))
    except (MlflowException, OSError) as error:
        raise DataError(f"MLflow has no predictions for run {run_id}: {error}") from None
    return folder


@cache
def _downloads() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def client_for(uri: str) -> "MlflowClient":
    os.environ.update(NO_TELEMETRY)
    # With MLflow's own settings, a server that is down holds a finished run up for minutes.
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "30")
    os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "ERROR")
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
    from mlflow import MlflowClient

    return MlflowClient(uri, uri)


@cache
def connect(uri: str, store: Path, experiment: str) -> tuple["MlflowClient", str]:
    """A client, and the id of the experiment, which is created if need be."""
    from filelock import FileLock

    store.mkdir(parents=True, exist_ok=True)
    # Processes that create a fresh store together crash.
    with FileLock(store / "mlflow.lock"):
        client = client_for(uri)
        found = client.get_experiment_by_name(experiment)
        if found is None:
            artifacts = None if uri.startswith("http") else (store / "artifacts").as_uri()
            return client, client.create_experiment(experiment, artifacts)
        if found.lifecycle_stage == "deleted":
            raise DataError(
                f"The experiment {experiment!r} was deleted. Restore it, or set tracking.experiment=."
            )
        return client, found.experiment_id
