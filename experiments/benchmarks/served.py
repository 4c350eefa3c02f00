"""Time a model that MLflow serves."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from urllib.request import Request, urlopen

from experiments.benchmarks.timing import mnli, show
from experiments.measuring import textent
from textent.app.store import NO_TELEMETRY


def served():
    textent("run", "data=rte3", "annotator=light", "tracking.store=served")
    (model,) = (path.parent for path in Path("served").rglob("MLmodel"))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    line = [
        sys.executable,
        "-m",
        "mlflow",
        "models",
        "serve",
        "-m",
        model,
        "--env-manager",
        "local",
        "-p",
        str(port),
    ]
    environment = os.environ | NO_TELEMETRY
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    rows = [{"text": pair.text, "hypothesis": pair.hypothesis} for pair in mnli(2_000)] * 10

    def ask(count, edits=True):
        body = json.dumps({"dataframe_records": rows[:count], "params": {"edits": edits}}).encode()
        started = time.perf_counter()
        urlopen(
            Request(f"http://127.0.0.1:{port}/invocations", body, {"Content-Type": "application/json"})
        ).read()
        return time.perf_counter() - started

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(line, env=environment, start_new_session=True, **quiet) as server:
        try:
            for _ in range(300):
                with suppress(OSError):
                    ask(1)
                    break
                time.sleep(0.2)
            for edits, count in product((True, False), (10, 2_000, 20_000)):
                seconds = min(ask(count, edits) for _ in range(2))
                show(
                    f"served light model, a request of {count:,} pairs{'' if edits else ', no edits'}",
                    f"{seconds:7.3f} s {count / seconds:8,.0f} pairs a second",
                )
        finally:
            os.killpg(server.pid, signal.SIGKILL)
