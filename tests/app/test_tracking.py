import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

import textent
from textent.app import runner, store, tracking
from textent.app.invocation import Invocation
from textent.app.serving import SERVER_MODULE
from textent.app.tracked_models import model_source
from textent.errors import DataError
from textent.resources.cache import cache_folder

LIGHT = "annotator=light rules=none"


def tracked_runs():
    client = store.client_for(store.store_uri(Path("outputs")))
    return client, client.search_runs([client.get_experiment_by_name("textent").experiment_id])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(arguments, port, health):
    environment = os.environ | store.NO_TELEMETRY | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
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


def cache_with_word_frequencies():
    """Return a cache in the current folder, so that the test leaves no copy of the code in the real one."""
    Path("cache/arrays").mkdir(parents=True)
    for file in cache_folder().glob("arrays/language-en-*.npz"):
        shutil.copy(file, "cache/arrays")
    return Path("cache").resolve()


def invoked(url, body):
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{url}/invocations", json.dumps(body).encode(), headers)
    return json.load(urllib.request.urlopen(request))["predictions"]


def test_a_run_is_logged_and_its_model_can_be_served(command, ready_store, monkeypatch):
    ready_store("my störe 100%")
    assert command(f"run {LIGHT} 'tracking.store=my störe 100%' hydra.run.dir=out")[0] == 0
    client = store.client_for(store.store_uri(Path("my störe 100%")))
    (run,) = client.search_runs([client.get_experiment_by_name("textent").experiment_id])
    assert run.info.status == "FINISHED"
    assert (
        run.data.metrics["test.accuracy"]
        == json.loads(Path("out/metrics.json").read_text())["test"]["accuracy"]
    )
    assert (run.data.params["algorithm"], run.data.params["cost.idf"]) == ("overlap", "true")
    assert len(client.get_run(run.info.run_id).inputs.dataset_inputs) == 2
    artifacts = {artifact.path for artifact in client.list_artifacts(run.info.run_id)}
    assert artifacts >= {"config.yaml", "predictions.jsonl", "report.html", "record.json"}
    assert sum(name.endswith(".svg") for name in artifacts) >= 2

    expected = [json.loads(line) for line in Path("out/predictions.jsonl").read_text().splitlines()[:5]]
    body = {"dataframe_records": [{key: row[key] for key in ("text", "hypothesis")} for row in expected]}
    monkeypatch.setenv("MLFLOW_TRACKING_URI", store.store_uri(Path("my störe 100%")))
    monkeypatch.setenv("TEXTENT_CACHE", str(cache_with_word_frequencies()))
    port, address = free_port(), f"runs:/{run.info.run_id}/model"
    model = client.download_artifacts(run.info.run_id, "model", ".")
    with serving(
        ["mlflow", "models", "serve", "-m", address, "--env-manager", "local", "-p", str(port)], port, "ping"
    ) as url:
        served, brief = invoked(url, body), invoked(url, body | {"params": {"edits": False}})
    for name in ("probabilities", "claims", "engines"):
        assert [row[name] for row in served] == [row[name] for row in expected]
    assert all(short.items() < row.items() for short, row in zip(brief, served, strict=True))
    assert [row["probabilities"] for row in brief] == [row["probabilities"] for row in expected]
    assert len([path for path in Path(model).rglob("*") if path.is_file()]) < 12

    # Without `site`, the libraries can be imported, but not an editable textent.
    script = (
        "import sys, mlflow; model = mlflow.pyfunc.load_model(sys.argv[1]); import textent;"
        "print(model.predict([{'text': 'A b.', 'hypothesis': 'A b.'}])[0]['label'], textent.__file__)"
    )
    libraries = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    label, code = subprocess.check_output(
        [sys.executable, "-S", "-c", script, model], env=libraries, text=True
    ).split(maxsplit=1)
    assert (label, Path(code).is_relative_to(Path("cache/code").resolve())) == ("entailment", True)
    assert len(list(Path("cache/code").iterdir())) == 1, "the server's copy is used again"
    requirements = Path(model, "requirements.txt").read_text()
    assert ("textent" in requirements, "numba==" in requirements) == (False, True)


def test_mlflows_server_is_still_known_by_its_module(tracked):
    from mlflow.pyfunc.scoring_server import get_cmd

    assert f" {SERVER_MODULE}:" in get_cmd("model")[0]


def test_links_lead_to_the_port_that_the_ui_has(command, tracked):
    shown = command(f"run {LIGHT}")[1]
    run_id = tracked()[1][0].info.run_id
    assert shown.endswith(f"MLflow  textent ui {run_id}\n")
    port = free_port()
    with serving(["textent", "ui", run_id, "--port", str(port)], port, "health") as url:
        answer = json.load(urllib.request.urlopen(f"{url}/api/2.0/mlflow/runs/get?run_id={run_id}"))
        again, shown = command(f"ui {run_id}")[1], command(f"run {LIGHT}")[1]
    page = url + "/#/experiments/1/runs/{}?workflowType=machine_learning\n"
    assert answer["run"]["info"]["run_id"] == run_id
    assert again.endswith(page.format(run_id))
    assert shown.endswith(page.format(tracked()[1][0].info.run_id))
    assert "textent ui" in store.run_link(store.store_uri(Path("outputs")), Path("outputs"), "1", run_id)


def test_a_run_on_ones_own_file_is_named_after_it_and_claims_no_test_score(command, tracked):
    shutil.copy(Path(__file__).parent / "format_1" / "train.csv", "harbour.csv")
    command(f"run {LIGHT} data.train=harbour.csv cost=unit")
    (run,) = tracked()[1]
    assert [run.data.params[name] for name in ("data", "data.name", "cost")] == ["harbour", "harbour", "unit"]
    assert {name.partition(".")[0] for name in run.data.metrics} == {"train", "cross_validation"}


def test_failed_and_interrupted_runs_are_marked_and_give_their_command(command, tracked, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert command(f"run {LIGHT} data.train=absent.csv")[0] == 1
    monkeypatch.setattr(runner, "evaluate", interrupt)
    assert command(f"run {LIGHT}")[0] == 130
    assert [run.info.status for run in tracked_runs()[1]] == ["KILLED", "FAILED"]
    page = tracked()[1][1].data.tags["mlflow.note.content"]
    assert (f"textent run {LIGHT} data.train=absent.csv" in page, "rerun" in page) == (True, False)


@pytest.mark.parametrize("uri", ["http://127.0.0.1:{port}", "nonsense://store"])
def test_a_tracking_failure_costs_nothing_of_the_run(command, monkeypatch, uri):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri.format(port=free_port()))
    status, shown = command(f"run {LIGHT} hydra.run.dir=out")
    assert status == 0
    assert shown.count("MLflow tracking failed") == 1
    assert Path("out/metrics.json").is_file()


def test_runs_at_once_share_a_fresh_store_and_cache(command, monkeypatch):
    monkeypatch.setenv("TEXTENT_CACHE", "cache")
    line = [sys.executable, "-m", "textent", "run", *LIGHT.split()]
    assert [process.wait() for process in [subprocess.Popen(line) for _ in range(3)]] == [0] * 3
    assert [run.info.status for run in tracked_runs()[1]] == ["FINISHED"] * 3


def test_a_run_whose_tracking_fails_midway_is_not_left_running(command, tracked, monkeypatch):
    monkeypatch.setattr(tracking, "save_plots", lambda *_: [Path("absent.png")])
    assert command(f"run {LIGHT}")[0] == 0
    (run,) = tracked_runs()[1]
    assert (run.info.status, "tracking failed" in run.data.tags["error"]) == ("FAILED", True)


def test_a_run_whose_process_was_killed_is_ended_by_the_next_but_a_live_one_is_not(command, tracked):
    options = {"enabled": True, "store": "outputs", "experiment": "textent"}
    with tracking.TrackedRun(options, Invocation("live", "", Path()), {}) as live:
        live.run_id()
        dead = f"TrackedRun({options}, Invocation('dead', '', Path()), {{}}).run_id()"
        script = f"import os; from textent.app.tracking import *; {dead}; os._exit(0)"
        subprocess.run([sys.executable, "-c", script], check=True)
        with tracking.TrackedRun(options, Invocation("next", "", Path()), {}):
            pass
        statuses = {run.info.run_name: run.info.status for run in tracked_runs()[1]}
    assert statuses == {"live": "RUNNING", "dead": "KILLED", "next": "FINISHED"}


def test_a_moved_project_keeps_its_runs_and_gets_its_new_artifacts(
    command, ready_store, monkeypatch, tmp_path
):
    ready_store("old/outputs")
    monkeypatch.chdir("old")
    command(f"run {LIGHT}")
    (earlier,) = tracked_runs()[1]
    monkeypatch.chdir(shutil.move(tmp_path / "old", tmp_path / "new"))
    assert command(f"compare {earlier.info.run_id}")[0] == command(f"run {LIGHT}")[0] == 0
    assert len(list(Path("outputs/artifacts").glob("*/artifacts/metrics.json"))) == 2
    assert not (tmp_path / "old").exists()
    assert Path(model_source(earlier.info.run_id), "model.json").is_file()


def test_a_model_is_found_by_all_that_its_pages_show(command, tracked, monkeypatch):
    command(f"run {LIGHT} hydra.run.dir=out")
    client, (run,) = tracked()
    (output,) = client.get_run(run.info.run_id).outputs.model_outputs
    model = client.get_logged_model(output.model_id)
    client.create_registered_model("mine")
    with monkeypatch.context() as patch:
        patch.setenv("MLFLOW_TRACKING_URI", client.tracking_uri)
        client.create_model_version("mine", model.model_uri, model_id=model.model_id)
    client.set_registered_model_alias("mine", "live", "1")
    local = model.artifact_location.removeprefix("file://")
    names = [run.info.run_id, f"runs:/{run.info.run_id}/model", model.model_id, model.model_uri, local]
    names += [
        model.artifact_location,
        f"{model.artifact_location}/MLmodel",
        "models:/mine/1",
        "models:/mine@live",
    ]
    found = {Path(model_source(name), "model.json").read_bytes() for name in names}
    assert (model.status, found) == ("READY", {Path("out/model/model.json").read_bytes()})
    assert [model_source(name) for name in ("out", "rules", "absent/m")] == ["out", "rules", "absent/m"]
    assert command(f"explain 'A dog ran.' 'A dog ran.' --model {run.info.run_id}")[0] == 0
    assert textent.load(model.artifact_location).model_ == textent.load("out").model_
    with pytest.raises(DataError, match="MLflow has no model"):
        model_source("0" * 32)
    assert not Path("mlflow.db").exists()


def test_a_server_gets_the_artifacts_and_the_link_and_nothing_shows_its_password(
    command, ready_store, monkeypatch
):
    ready_store("server")
    port = free_port()
    options = (
        "--backend-store-uri sqlite:///server/mlflow.db --artifacts-destination server/files --workers 1"
    )
    with serving(["mlflow", "server", *options.split(), "--port", str(port)], port, "health") as url:
        monkeypatch.setenv("MLFLOW_TRACKING_URI", url.replace("//", "//ada:hunter2@"))
        status, shown = command(f"run {LIGHT} hydra.run.dir=out 'hydra.job.env_copy=[MLFLOW_TRACKING_URI]'")
        (run,) = tracked_runs()[1]
        assert (status, run.info.status) == (0, "FINISHED")
        assert (
            f"MLflow  {url}/#/experiments/1/runs/{run.info.run_id}?workflowType=machine_learning\n" in shown
        )
        assert Path(model_source(run.info.run_id), "model.json").is_file()
        assert command(f"compare {run.info.run_id}")[0] == 0
        assert command("ui") == (0, f"MLFLOW_TRACKING_URI names a server, which has its own UI: {url}\n")
    assert [path.parts[0] for path in Path().rglob("MLmodel")] == ["server"]
    assert [path for path in Path().rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()] == []


@pytest.mark.parametrize(
    "uri",
    [
        "http://ada:hunter2@127.0.0.1:{port}",
        "https://hunter2@127.0.0.1:{port}",
        "http://ada:hunter2%21@127.0.0.1:{port}/mlflow",
        "http://127.0.0.1:hunter2/x@127.0.0.1:{port}",
        "postgres://ada:hunter2@127.0.0.1:{port}/runs",
        "postgresql://ada@127.0.0.1:{port}/runs?password=hunter2",
        "nonsense://ada:hunter2@127.0.0.1:{port}",
    ],
)
def test_a_store_out_of_reach_gets_a_message_without_the_password(command, monkeypatch, uri):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri.format(port=free_port()))
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    (ran, warning), (compared, error) = command(f"run {LIGHT}"), command(f"compare {'0' * 32}")
    assert (ran, compared, "tracking failed" in warning, error.count("\n")) == (0, 1, True, 1)
    assert "hunter2" not in warning + error
