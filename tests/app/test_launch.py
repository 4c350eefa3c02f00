import json
from pathlib import Path

import pytest
from hydra import compose as hydra_compose
from hydra import initialize_config_dir

from textent.app.configuration import compose
from textent.resources.cache import cache_folder

RUN = "run annotator=light rules=none tracking=none"
PAIRS = "text,hypothesis,label\nRain fell all day.,Rain fell.,entailment\n"


@pytest.mark.parametrize(
    "flags",
    ["--config-dir first/.hydra --config-name config", "-cd=first/.hydra", "--config-path first/.hydra"],
)
def test_a_runs_saved_config_repeats_the_run(command, flags):
    command(f"{RUN} data=neg algorithm=lcs hydra.run.dir=first")
    assert command(f"run {flags} hydra.run.dir=again")[0] == 0
    for name in ("predictions.jsonl", "model/model.json", ".hydra/config.yaml"):
        assert Path("again", name).read_bytes() == Path("first", name).read_bytes()
    assert compose(["seed=3"], Path("first/.hydra")).data.name == "neg"


def test_a_config_folder_that_would_be_ignored_is_refused(command):
    command(f"{RUN} hydra.run.dir=first")
    Path("mine").mkdir()
    Path("mine/config.yaml").write_text("seed: 3")
    for folder, message in (("first", "first/.hydra"), ("mine", "Rename it"), ("absent", "does not exist")):
        status, shown = command(f"run --config-dir {folder}")
        assert (status, message in shown) == (1, True)


def test_relative_paths_start_where_the_command_was_given(command, tracked):
    Path("pairs.csv").write_text(PAIRS)
    assert command("run -m annotator=light rules=none data.test=pairs.csv hydra.job.chdir=true")[0] == 0
    assert list(Path().rglob("mlflow.db")) == [Path("outputs/mlflow.db")]


def test_a_sweep_may_repeat_a_job(command):
    assert command(f"{RUN} -m seed=0,0 hydra.sweep.dir=s")[0] == 0
    assert json.loads(Path("s/runs.json").read_text()) == ["0", "1"]


@pytest.mark.parametrize("launcher", ["basic", "joblib"])
def test_a_sweep_names_every_failure(command, launcher):
    Path("é.csv").write_text(PAIRS)
    status, shown = command(
        f"{RUN} -m data.test=a.csv,é.csv,b.csv hydra/launcher={launcher} hydra.sweep.dir=s"
    )
    failures = shown.partition("2 of the sweep's jobs failed:\n")[2].splitlines()
    assert (status, [line.split()[1] for line in failures]) == (1, ["0", "2"])
    assert "b.csv" in failures[1]
    assert json.loads(Path("s/runs.json").read_text()) == ["1"]


def test_a_launched_job_does_not_carry_the_configs_of_the_others(command, monkeypatch):
    from submitit import AutoExecutor
    from submitit.core.utils import cloudpickle_dump

    def measure(_, launcher, *jobs):
        cloudpickle_dump((launcher, [argument[0] for argument in jobs]), "job.pkl")
        sizes.append(Path("job.pkl").stat().st_size)
        return []

    sizes = []
    monkeypatch.setattr(AutoExecutor, "map_array", measure)
    for jobs in (1, 6):
        command(f"{RUN} -m seed=range({jobs}) hydra/launcher=submitit_local")
    assert sizes[1] < 1.05 * sizes[0]


@pytest.mark.parametrize("key", ["engines.neural.model", "engines.lex.rules", "data.test", "tracking.store"])
@pytest.mark.parametrize(
    "path",
    ["modèles/l'été (2)", r"\\server\share\x", r"C:\data\(new)\x", "a~1/b", "~/modèle", "org/name-v1.5"],
)
def test_a_path_arrives_as_it_was_typed(key, path):
    value = compose([f"{key}={path}"])
    for name in key.split("."):
        value = value[name]
    assert value == path.replace("~/", f"{Path.home()}/")


def test_paths_in_a_list_arrive_as_they_were_typed():
    assert compose([r"data.train=[é.csv, \\server\b.csv]"]).data.train == ["é.csv", r"\\server\b.csv"]


def test_the_home_folder_serves_for_results_and_spaces(command, monkeypatch, tmp_path):
    monkeypatch.setenv("TEXTENT_CACHE", str(cache_folder()))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Path("home").mkdir()
    Path("règles.yaml").write_text("rules: [{text: poodle, hypothesis: dog}]")
    Path("home/été.yaml").write_text("rules: [none, règles.yaml]\nalgorithm: lcs")
    search = "run -m hydra/sweeper=exhaustive annotator=light tracking=none"
    assert command(f"{search} hydra.sweeper.space=~/été.yaml hydra.sweep.dir=~/s")[0] == 0
    assert command(f"{RUN} \"hydra.run.dir='~/r'\"")[0] == 0
    assert {path.name for path in Path("home").iterdir()} >= {"s", "r"}
    assert not Path("~").exists()


def test_composing_leaves_a_users_own_hydra_app_as_it_was(tmp_path):
    (tmp_path / "theirs.yaml").write_text("answer: 42")
    with initialize_config_dir(str(tmp_path), version_base="1.2"):
        assert compose(["seed=3"], tmp_path).seed == 3
        assert hydra_compose("theirs").answer == 42
