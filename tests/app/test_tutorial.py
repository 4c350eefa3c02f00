"""The tutorial's commands work in order, and print what the page shows."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "tutorial.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def test_from_a_csv_file_to_a_served_model(command, ready_store, monkeypatch):
    shutil.copytree(DOCS / "examples" / "bikes", ".", dirs_exist_ok=True)
    ready_store()
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    *lines, serve, ask = "".join(blocks("sh")).replace("\\\n", " ").splitlines()
    shown = Path("train.csv").read_text()
    for line in lines:
        if line.startswith("textent "):
            # Tracking takes seconds, and only the run that is served needs it.
            untracked = line.startswith("textent run") and "bikes.yaml" not in line
            status, printed = command(line.removeprefix("textent ") + " tracking=none" * untracked)
            assert status == 0, printed
            shown += printed
        else:
            subprocess.run(line, shell=True, check=True)
    assert [line for line in "".join(blocks("text")).splitlines() if line not in shown] == []
    assert blocks("yaml") == [Path("bikes.yaml").read_text()]

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    serve = serve.replace("5001", port).replace("RUN_ID", re.search(r"textent ui (\w{32})", shown)[1])
    with subprocess.Popen(serve, shell=True, start_new_session=True) as server:
        try:
            (row,) = json.loads(subprocess.check_output(ask.replace("5001", port), shell=True))["predictions"]
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    assert (row["label"], "bikes.yaml" in json.dumps(row["engines"])) == ("entailment", True)
