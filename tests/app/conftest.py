import shutil
from pathlib import Path

import pytest

from textent.app import store


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    database = tmp_path_factory.mktemp("store") / "mlflow.db"
    store.client_for(f"sqlite:///{database}")
    return database


@pytest.fixture
def ready_store(command, empty_database):
    """Put an empty MLflow store in the current folder, since creating one takes seconds."""

    def copy(folder="outputs"):
        Path(folder).mkdir(parents=True)
        shutil.copy(empty_database, folder)

    return copy


@pytest.fixture
def tracked(ready_store):
    """Return a function that gives the client and the runs, the newest first, of the default store."""
    ready_store()

    def runs():
        client = store.client_for(store.store_uri(Path("outputs")))
        return client, client.search_runs([client.get_experiment_by_name("textent").experiment_id])

    return runs
