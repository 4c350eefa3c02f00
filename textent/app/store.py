"""MLflow's store: where it is, how to connect to it, and how to download a run's files."""

import os
import shlex
import sqlite3
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from textent.app import sqlite_store
from textent.app.credentials import URI_VARIABLE, cause_of, redacted
from textent.errors import DataError, TextentError
from textent.reports.run_folder import METRICS, PREDICTIONS

if TYPE_CHECKING:
    from mlflow import MlflowClient

UI_PORT = 5000
DEFAULT_STORE = Path("outputs")
NO_TELEMETRY = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_MODEL_CATALOG_URI": ""}

SAVED_MODEL = "data/model"
"""Where MLflow's model folder holds textent's."""

_DATABASE = "mlflow.db"
_DIALECTS = ("sqlite", "postgresql", "mysql", "mssql")


def store_uri(store: Path) -> str:
    return os.environ.get(URI_VARIABLE) or _sqlite_uri(store.resolve() / _DATABASE)


def has_store(store: Path) -> bool:
    uri = store_uri(store)
    return database.is_file() if (database := _sqlite_file(uri)) else True


def is_database(uri: str) -> bool:
    """Whether the URI names a database. If not, it names a server, which has its own UI and artifacts."""
    return _scheme(uri) in _DIALECTS


def ui_address(uri: str, port: int = UI_PORT) -> str | None:
    """Return the UI's address, or None for a service whose URI does not give it."""
    if is_database(uri):
        return f"http://127.0.0.1:{port}"
    if _scheme(uri) not in ("http", "https"):
        return None
    host_and_path = uri.partition("://")[2].rpartition("@")[2].partition("?")[0]
    return f"{_scheme(uri)}://{host_and_path.rstrip('/')}"


def run_link(uri: str, store: Path, experiment: str, run_id: str) -> str:
    """Return the address of the run's page or, while no UI is running, the command that gives it."""
    from textent.app.running_ui import running_port

    port = running_port(store, uri) if is_database(uri) else UI_PORT
    if port is None:
        return shlex.join(["textent", "ui", run_id, *(["--store", str(store)] * (store != DEFAULT_STORE))])
    address = ui_address(uri, port)
    return f"{address}{_page(experiment, run_id)}" if address else f"run {run_id}"


def first_page(uri: str, run_id: str | None) -> str:
    """Return the path of the run's page, or else of the newest experiment's runs."""
    with store_errors(f"Cannot open {f'run {run_id} in ' if run_id else ''}the MLflow store {redacted(uri)}"):
        if run_id:
            return _page(client_for(uri).get_run(run_id).info.experiment_id, run_id)
        newest = client_for(uri).search_experiments(max_results=1, order_by=["creation_time DESC"])
    return _page(newest[0].experiment_id) if newest else ""


def run_folder_of(run_id: str, store: Path = DEFAULT_STORE) -> Path:
    """A folder with the tracked run's metrics.json and predictions.jsonl."""
    uri = store_uri(store)
    if not has_store(store):
        raise DataError(f"There is no MLflow store at {uri} to hold run {run_id}. Set {URI_VARIABLE}.")
    folder = Path(_downloads().name, run_id)
    with store_errors(f"MLflow has no predictions for run {run_id} in {redacted(uri)}"):
        folder.mkdir(exist_ok=True)
        for name in (METRICS, PREDICTIONS):
            client_for(uri).download_artifacts(run_id, name, str(folder))
    return folder


def download_model(address: str, store: Path = DEFAULT_STORE) -> Path:
    """Return a folder with the saved model at one of MLflow's addresses. The code beside it is not fetched."""
    uri = store_uri(store)
    if not has_store(store):
        raise DataError(f"There is no MLflow store at {uri} to hold {address}. Set {URI_VARIABLE}.")
    with store_errors(f"MLflow has no model {address} in {redacted(uri)}"):
        client = client_for(uri)
        from mlflow.artifacts import download_artifacts

        folder = tempfile.mkdtemp(dir=_downloads().name)
        saved = download_artifacts(
            f"{_location(client, address)}/{SAVED_MODEL}", dst_path=folder, tracking_uri=uri
        )
        return next(Path(saved).rglob("model.json")).parent


@contextmanager
def store_errors(what_failed: str) -> Iterator[None]:
    """Turn any error into a `DataError` without credentials. MLflow's drivers raise many types, with passwords."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        if _follows_interrupt(error):
            raise KeyboardInterrupt from None
        cause = redacted(str(error)) if isinstance(error, TextentError) else cause_of(error)
        raise DataError(f"{what_failed}. {cause}") from None


@cache
def client_for(uri: str) -> "MlflowClient":
    os.environ.update(NO_TELEMETRY)
    # With MLflow's own settings, a server that is down holds a finished run up for minutes.
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
    os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "30")
    os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "CRITICAL")
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
    os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
    if _scheme(uri) == "postgres":
        raise DataError(f"Begin {URI_VARIABLE} with postgresql://, not postgres://.")
    if database := _sqlite_file(uri):
        return _sqlite_client(uri, database)
    if is_database(uri):
        from sqlalchemy import NullPool, create_engine

        # MLflow would try a database that is down for minutes.
        create_engine(uri, poolclass=NullPool).connect().close()
    return _client(uri)


def experiment_id(uri: str, store: Path, name: str) -> str:
    """The id of the experiment, which is created if need be."""
    client = client_for(uri)
    from mlflow.exceptions import MlflowException

    if (found := client.get_experiment_by_name(name)) is None:
        home = database.parent if (database := _sqlite_file(uri)) else store.resolve()
        artifacts = (home / sqlite_store.ARTIFACTS).as_uri() if is_database(uri) else None
        try:
            return str(client.create_experiment(name, artifacts))
        except MlflowException:
            # Another process may just have created it.
            if (found := client.get_experiment_by_name(name)) is None:
                raise
    if found.lifecycle_stage == "deleted":
        raise DataError(f"The experiment {name!r} was deleted. Restore it, or set tracking.experiment=.")
    return str(found.experiment_id)


def _location(client: "MlflowClient", address: str) -> str:
    """Return where a model's files are. MLflow would look in its default store, whichever store the client has."""
    scheme, _, path = address.partition(":/")
    name, _, version = path.partition("/")
    if scheme == "runs":
        run = client.get_run(name)
        logged = run.outputs.model_outputs if run.outputs else []
        return (
            _location(client, f"models:/{logged[0].model_id}") if logged else f"{run.info.artifact_uri}/model"
        )
    if scheme != "models":
        return address
    if "@" in name:
        return _location(client, str(client.get_model_version_by_alias(*name.split("@", 1)).source))
    if version:
        return _location(client, str(client.get_model_version(name, version).source))
    return str(client.get_logged_model(name).artifact_location)


def _page(experiment: str, run_id: str | None = None) -> str:
    """Return the path of a page of the UI. Without the query, the UI would open its view for traces."""
    return f"/#/experiments/{experiment}/runs{f'/{run_id}' if run_id else ''}?workflowType=machine_learning"


def _follows_interrupt(error: BaseException | None) -> bool:
    """Ctrl+C in a transaction makes SQLAlchemy raise an error of its own."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _follows_interrupt(error.__context__)
    )


def _sqlite_client(uri: str, database: Path) -> "MlflowClient":
    from filelock import FileLock

    def rebuilt() -> bool:
        return sqlite_store.rebuild(database, lambda fresh: _client(_sqlite_uri(fresh)))

    database.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        with suppress(OSError):  # A read-only store can still be read.
            stack.enter_context(FileLock(database.with_suffix(".lock")))
        try:
            if sqlite_store.is_empty(database):
                rebuilt()
            try:
                client = _client(uri)
            except Exception:
                if not rebuilt():
                    raise
                client = _client(uri)
            sqlite_store.follow_move(database)
        except sqlite3.Error as error:
            raise DataError(
                f"{database} cannot be used: {error}. Restore it, or move it away to start a new store."
            ) from None
    return client


def _client(uri: str) -> "MlflowClient":
    from mlflow import MlflowClient

    return MlflowClient(uri, uri)


def _scheme(uri: str) -> str:
    return uri.partition(":")[0].partition("+")[0].lower()


def _sqlite_uri(database: Path) -> str:
    return f"sqlite:///{quote(str(database), safe='/: ')}"


def _sqlite_file(uri: str) -> Path | None:
    from sqlalchemy import make_url

    name = make_url(uri).database if uri.startswith("sqlite:///") else None
    return Path(name).resolve() if name and name != ":memory:" else None


@cache
def _downloads() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()
