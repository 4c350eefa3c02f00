import json
import shutil
from pathlib import Path

import pytest

from textent.app.configuration import CONFIG_FOLDER, compose
from textent.neural.models import SMALL

FORMAT_1 = Path(__file__).parent / "format_1"
OWN = "annotator=light tracking=none rules=none+own.yaml data.train=train.csv data.test=test.csv"
SEARCH = f"run -m hydra/sweeper=exhaustive {OWN} algorithm=overlap cost.idf=true,false hydra.sweep.dir=found"
PRESETS = sorted(path.stem for path in CONFIG_FOLDER.glob("experiment/*.yaml"))


@pytest.fixture
def in_project(command, monkeypatch, tmp_path):
    """Give a command in the folder `project`, and return to the one above it."""
    shutil.copytree(FORMAT_1, "project")

    def run(line):
        monkeypatch.chdir("project")
        status, shown = command(line)
        assert status == 0, shown
        monkeypatch.chdir(tmp_path)

    return run


def same_predictions(first, second):
    return Path(first, "predictions.jsonl").read_bytes() == Path(second, "predictions.jsonl").read_bytes()


def edit(path, old, new):
    assert old in Path(path).read_text()
    Path(path).write_text(Path(path).read_text().replace(old, new))


def test_a_run_records_its_command_and_its_inputs(in_project):
    in_project(f"run {OWN} hydra.run.dir=out +hydra.job.env_set.SOME_TOKEN=hunter2")
    record = json.loads(Path("project/out/record.json").read_text())
    assert record["command"] == f"textent run {OWN} hydra.run.dir=out '+hydra.job.env_set.SOME_TOKEN=***'"
    assert [each["path"] for each in record["inputs"] if each["digest"]] == [
        "train.csv",
        "test.csv",
        "own.yaml",
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_reruns_to_the_same_predictions_from_a_moved_folder(command, in_project, preset):
    config = compose([f"experiment={preset}"])
    line = f"run experiment={preset} tracking=none data.train=train.csv data.test=test.csv rules=wordnet+own.yaml"
    line += "".join(f" engines.{name}.model={SMALL}" for name in ("neural", "large") if name in config.engine)
    if searches := "sweeper" in (CONFIG_FOLDER / "experiment" / f"{preset}.yaml").read_text():
        line += " -m hydra.sweeper.algorithms=[overlap] hydra.sweeper.genetic.generations=1"
        line += " hydra.sweeper.genetic.population=4"
    in_project(f"{line} hydra.{'sweep' if searches else 'run'}.dir=out")
    shutil.move("project", "moved")
    status, shown = command("rerun moved/out -o again")
    assert (status, shown.startswith("Reproduced")) == (0, True), shown
    assert same_predictions(Path("moved/out", "best" * searches), Path("again", "best" * searches))


@pytest.mark.parametrize(
    ("name", "old"), [("train.csv", "dawn"), ("test.csv", "rock"), ("own.yaml", "ketch")]
)
@pytest.mark.parametrize("line", [f"run {OWN} hydra.run.dir=found", SEARCH])
def test_a_changed_input_is_named_though_the_first_project_is_whole(command, in_project, line, name, old):
    in_project(line)
    shutil.copytree("project", "copy")
    edit(f"copy/{name}", old, "yawl")
    status, shown = command("rerun copy/found")
    assert (status, f"{Path('copy', name)} has changed" in shown) == (1, True)
    assert not Path("outputs").exists()


def test_a_folder_that_travels_alone_brings_its_rules_and_asks_for_its_data(command, in_project):
    in_project(f"run {OWN} hydra.run.dir=deep/out")
    shutil.move("project/deep/out", "sent")
    assert command("rerun sent -o first")[0] == 0
    shutil.rmtree("project")
    status, shown = command("rerun sent")
    assert (status, shown.count("is missing"), "own.yaml" in shown) == (1, 2, False)
    for name in ("train.csv", "test.csv"):
        shutil.copy(FORMAT_1 / name, name)
    assert command("rerun sent -o second")[0] == command("rerun second -o third")[0] == 0
    assert same_predictions("sent", "third")


def test_a_named_set_that_changed_is_named(command, monkeypatch):
    Path("sick").mkdir()
    for name in ("train", "test_annotated"):
        shutil.copy(FORMAT_1 / "train.csv", f"sick/SICK_{name}.txt")
    monkeypatch.setenv("TEXTENT_DATA", ".")
    assert command("run annotator=light rules=none tracking=none data=sick hydra.run.dir=out")[0] == 0
    edit("sick/SICK_train.txt", "dawn", "dusk")
    status, shown = command("rerun out")
    assert (status, "SICK_train.txt have changed" in shown, "annotated" in shown) == (1, True, False)


def test_other_results_are_reported_by_pair_and_score(command, in_project):
    in_project(f"run {OWN} hydra.run.dir=out")
    record = json.loads(Path("project/out/record.json").read_text())
    record["settings"]["engines"]["general"] |= {"rules": ["none"], "threshold": 0.1}
    Path("project/out/record.json").write_text(json.dumps(record))
    status, shown = command("rerun project/out")
    assert (status, shown.startswith("Not reproduced")) == (1, True), shown
    assert "test accuracy: 100.00%, now 50.00%" in shown
    assert json.loads(command("rerun project/out --json")[1])["changed_pairs"] == ["1"]


def test_a_multirun_is_repeated_job_by_job(command, in_project):
    in_project(f"run -m {OWN} algorithm=overlap,lcs hydra.sweep.dir=sweep")
    status, shown = command("rerun project/sweep -o again")
    assert (status, shown.count("Reproduced")) == (0, 2)
    assert same_predictions("project/sweep/1", "again/1")


def test_a_winners_preset_brings_its_rule_files(command, in_project):
    in_project(SEARCH)
    shutil.move("project/found", "sent")
    for name in ("train.csv", "test.csv"):
        shutil.move(f"project/{name}", name)
    shutil.rmtree("project")
    assert command("run experiment=winner --config-dir sent tracking=none hydra.run.dir=again")[0] == 0
    assert same_predictions("sent/best", "again")
    assert "own.yaml" in Path("again/predictions.jsonl").read_text()
    search = "run -m hydra/sweeper=exhaustive experiment=winner algorithm=overlap cost.stem=true,false"
    assert command(f"{search} --config-dir sent tracking=none hydra.sweep.dir=further")[0] == 0
    shutil.rmtree("sent")
    assert command("run experiment=winner --config-dir further tracking=none hydra.run.dir=last")[0] == 0
    assert same_predictions("further/best", "last")


@pytest.mark.parametrize("folder", ["project/run", "project/search"])
def test_a_folder_of_format_1_reruns_and_notices_what_it_can(command, in_project, folder):
    status, shown = command(f"rerun {folder}")
    assert (status, "all 2 verdicts are the same" in shown, "kept no digest" in shown) == (0, True, True)
    edit("project/test.csv", "rock", "reef")
    assert "test.csv have changed" in command(f"rerun {folder}")[1]


def test_a_folder_of_format_1_knows_its_rule_file_by_its_copy(command, in_project):
    edit("project/own.yaml", "boat", "ship")
    assert "own.yaml has changed" in command("rerun project/run")[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"format": 9}', "Upgrade textent"), ('{"format": 1}', "damaged"), ("", "damaged")],
)
def test_a_record_that_cannot_be_read_gets_a_message(command, in_project, content, message):
    Path("project/run/record.json").write_text(content)
    status, shown = command("rerun project/run")
    assert (status, message in shown) == (1, True)


def test_a_folder_of_format_1_reruns_on_the_demo_pairs_of_its_release(command):
    assert command("run annotator=light rules=none tracking=none data=monothematic hydra.run.dir=out")[0] == 0
    Path("out/record.json").unlink()
    edit("out/.hydra/config.yaml", "name: monothematic", "name: demo")
    status, shown = command("rerun out")
    assert (status, "all 208 verdicts are the same" in shown) == (0, True), shown
