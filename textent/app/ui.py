"""Start MLflow's UI."""

import os
import socket
from pathlib import Path

from textent.app.running_ui import announced, running_port
from textent.app.store import UI_PORT, first_page, has_store, is_database, store_uri, ui_address
from textent.errors import DataError, SettingError


def serve(store: Path, port: int | None, run_id: str | None) -> None:
    uri = store_uri(store)
    if not is_database(uri) and (address := ui_address(uri)):
        page = first_page(uri, run_id) if run_id else ""
        print(f"MLFLOW_TRACKING_URI names a server, which has its own UI: {address}{page}")
        return
    if not has_store(store):
        raise DataError(
            f"There are no tracked runs in {store.resolve()}. Run `textent run` here first, or give --store."
        )
    if not is_database(uri):
        raise SettingError(
            "MLFLOW_TRACKING_URI names no database to serve. Use the service's own UI, or a URI that begins "
            "with sqlite://, postgresql://, mysql:// or mssql://."
        )
    page = first_page(uri, run_id)
    if (running := running_port(store, uri)) and port in (None, running):
        print(f"The UI is already running. Open {ui_address(uri, running)}{page}")
        return
    ports = range(UI_PORT, UI_PORT + 100) if port is None else [port]
    free = next(filter(_is_free, ports), None)
    if free is None:
        raise SettingError(f"Port {ports[0]} is not free. Choose another with --port.")
    print(f"In a few seconds, open {ui_address(uri, free)}{page}\nCtrl+C stops the server.", flush=True)
    # By default the server starts 16 processes and takes 3 GB.
    options = ["--backend-store-uri", uri, "--host", "127.0.0.1", "--port", str(free), "--workers", "1"]
    options += ["--no-serve-artifacts", "--uvicorn-opts", "--log-level warning"]
    os.environ.update(MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false", PYTHONSAFEPATH="1")
    # Called in this process, so that the URI and its password are on no command line.
    from mlflow.cli import server

    with announced(store, uri, free):
        server.main(options, "textent ui")


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        return False
    return True
