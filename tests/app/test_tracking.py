import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from textent.app import runner, store

LIGHT = "annotator=light rules=none"


def tracked_runs():
    client = store.client_for(store.store_uri(Path("outputs")))
    return client, client.search_runs([client.get_experiment_by_name("textent").experiment_id])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(arguments, port, health):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with subprocess.Popen(
        [sys.executable, "-m", *arguments], env=environment, start_new_session=True
    ) as server:
        try:
            for _ in range(600):
                assert server.poll() is None
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/{health}").close()
                    break
                except OSError:
                    time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def test_a_run_is_logged_and_its_model_can_be_served(command):
    assert command(f"run {LIGHT} 'tracking.store=my störe 100%' hydra.run.dir=out")[0] == 0
    client = store.client_for(store.store_uri(Path("my störe 100%")))
    (run,) = client.search_runs([client.get_experiment_by_name("textent").experiment_id])
    assert run.info.status == "FINISHED"
    assert (
        run.data.metrics["test.accuracy"]
        == json.loads(Path("out/metrics.json").read_text())["test"]["accuracy"]
    )
    assert (run.data.params["algorithm"], run.data.params["cost.idf"]) == ("Overlap", "True")
    assert len(client.get_run(run.info.run_id).inputs.dataset_inputs) == 2
    artifacts = {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
    assert artifacts >= {"config.yaml", "predictions.jsonl", "report.html", "model"}
    assert sum(name.endswith(".png") for name in artifacts) >= 2

    expected = [json.loads(line) for line in Path("out/predictions.jsonl").read_text().splitlines()[:5]]
    body = {"dataframe_records": [{key: row[key] for key in ("text", "hypothesis")} for row in expected]}
    port, model = free_port(), f"{run.info.artifact_uri}/model"
    with serving(
        ["mlflow", "models", "serve", "-m", model, "--env-manager", "local", "-p", str(port)], port, "ping"
    ) as url:
        request = urllib.request.Request(
            f"{url}/invocations", json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        served = json.load(urllib.request.urlopen(request))["predictions"]
    assert [row["probabilities"] for row in served] == [row["probabilities"] for row in expected]


def test_a_multirun_has_one_parent_one_table_and_a_ui(command):
    status, shown = command(f"run {LIGHT} -m algorithm=overlap,lcs")
    _, runs = tracked_runs()
    (parent,) = [run for run in runs if "mlflow.parentRunId" not in run.data.tags]
    children = [run for run in runs if run.data.tags.get("mlflow.parentRunId") == parent.info.run_id]
    assert (status, len(children), parent.info.status) == (0, 2, "FINISHED")
    assert all(shown.count(child.info.run_name) == 2 for child in children)
    assert command(f"compare {children[0].info.run_id} {children[1].info.run_id}")[0] == 0
    port = free_port()
    with serving(["textent", "ui", "--port", str(port)], port, "health") as url:
        answer = json.load(
            urllib.request.urlopen(f"{url}/api/2.0/mlflow/runs/get?run_id={parent.info.run_id}")
        )
    assert answer["run"]["info"]["run_name"] == parent.info.run_name


def test_failed_and_interrupted_runs_are_marked(command, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert command(f"run {LIGHT} data.train=absent.csv")[0] == 1
    monkeypatch.setattr(runner, "evaluate", interrupt)
    assert command(f"run {LIGHT}")[0] == 130
    assert [run.info.status for run in tracked_runs()[1]] == ["KILLED", "FAILED"]


@pytest.mark.parametrize("uri", ["http://127.0.0.1:{port}", "nonsense://store"])
def test_a_tracking_failure_costs_nothing_of_the_run(command, monkeypatch, uri):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri.format(port=free_port()))
    status, shown = command(f"run {LIGHT} hydra.run.dir=out")
    assert status == 0
    assert shown.count("MLflow tracking failed") == 1
    assert Path("out/metrics.json").is_file()


def test_four_runs_at_once_share_a_fresh_store_and_cache(command, monkeypatch):
    monkeypatch.setenv("TEXTENT_CACHE", "cache")
    line = [sys.executable, "-m", "textent", "run", *LIGHT.split()]
    assert [process.wait() for process in [subprocess.Popen(line) for _ in range(4)]] == [0] * 4
    assert [run.info.status for run in tracked_runs()[1]] == ["FINISHED"] * 4
