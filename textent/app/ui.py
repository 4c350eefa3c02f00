"""Start MLflow's UI."""

import os
import socket
import sys
from pathlib import Path

from textent.app.store import NO_TELEMETRY, UI_PORT, has_store, latest_runs_link, store_uri, ui_address
from textent.errors import DataError, SettingError


def serve(store: Path, port: int | None) -> None:
    uri = store_uri(store)
    if uri.startswith(("http:", "https:")):
        print(f"MLFLOW_TRACKING_URI names a server, which has its own UI: {ui_address(uri)}")
        return
    if not has_store(store):
        raise DataError(
            f"There are no tracked runs in {store.resolve()}. Run `textent run` here first, or give --store."
        )
    ports = range(UI_PORT, UI_PORT + 100) if port is None else [port]
    free = next(filter(_is_free, ports), None)
    if free is None:
        raise SettingError(f"Port {ports[0]} is not free. Choose another with --port.")
    print(f"In a few seconds, open {latest_runs_link(uri, free)}\nCtrl+C stops the server.", flush=True)
    # By default the server starts 16 processes and takes 3 GB.
    options = ["--backend-store-uri", uri, "--host", "127.0.0.1", "--port", str(free), "--workers", "1"]
    options += ["--no-serve-artifacts", "--uvicorn-opts", "--log-level warning"]
    os.environ.update(NO_TELEMETRY, MLFLOW_SERVER_ENABLE_JOB_EXECUTION="false")
    os.execv(sys.executable, [sys.executable, "-P", "-m", "mlflow", "server", *options])


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError):
        return False
    return True
