import csv
import shlex
from pathlib import Path

import pytest
from joblib.externals.loky import get_reusable_executor

from textent.app.invocation import run_name

LIGHT = "annotator=light rules=none"


def test_a_sweep_ends_with_the_table_that_compare_gives(command):
    status, shown = command(
        f"run -m {LIGHT} tracking=none data=lex,neg algorithm=overlap,lcs seed=0,1 hydra.sweep.dir=s"
    )
    assert (status, "Systems by data sets" in shown, "Runs compared" in shown) == (0, True, False)
    for name, form in (("table.tex", "latex"), ("table.md", "markdown"), ("table.csv", "csv")):
        assert Path("s", name).read_bytes().decode() == command(f"compare s --format {form}")[1]
    rows = list(csv.DictReader(Path("s/table.csv").read_text().splitlines()))
    assert [(row["system"], row["neg seeds"]) for row in rows] == [
        ("algorithm=overlap", "2"),
        ("algorithm=lcs", "2"),
    ]


def test_a_sweep_without_labels_has_no_table_and_leaves_no_earlier_one(command):
    Path("blind.csv").write_text("text,hypothesis\nRain fell all day.,Rain fell.\n")
    Path("s").mkdir()
    Path("s/table.tex").write_text("earlier")
    status, shown = command(f"run -m {LIGHT} tracking=none data.test=blind.csv seed=0,1 hydra.sweep.dir=s")
    assert (status, "Runs compared" in shown, Path("s/table.tex").exists()) == (0, True, False)
    assert Path("s/previous/1/table.tex").read_text() == "earlier"


@pytest.mark.parametrize(
    ("launcher", "combiners"), [("basic", "sum,vote"), ("joblib", "vote"), ("submitit_local", "vote")]
)
def test_the_jobs_link_to_their_parent_which_holds_the_table(command, tracked, launcher, combiners):
    if launcher == "joblib":  # Its workers outlive a sweep, with the environment that they started with.
        get_reusable_executor(reuse=True).shutdown()
        command(f"run -m {LIGHT} tracking=none hydra/launcher=joblib")
    line = f"run -m {LIGHT} combiner={combiners} hydra/launcher={launcher} hydra.sweep.dir=s"
    status, shown = command(line)
    client, runs = tracked()
    (parent,) = [run for run in runs if "mlflow.parentRunId" not in run.data.tags]
    children = [run for run in runs if run.data.tags.get("mlflow.parentRunId") == parent.info.run_id]
    assert (status, {run.info.status for run in runs}) == (0, {"FINISHED"})
    assert sorted(child.data.params["combiner"] for child in children) == combiners.split(",")
    assert shown.endswith(f"MLflow  textent ui {parent.info.run_id}\n")
    assert parent.data.tags["textent.command"] == f"textent {line}"
    page = parent.data.tags["mlflow.note.content"]
    assert "\n    Systems by data sets" in page
    assert shlex.join(["textent", "rerun", str(Path("s").absolute())]) in page
    assert len(client.list_artifacts(parent.info.run_id)) == 3
    assert f"textent run {LIGHT} combiner=vote" in [child.data.tags["textent.command"] for child in children]


@pytest.mark.parametrize(
    ("overrides", "swept", "files", "name"),
    [
        ("data=rte3 order=given tracking=none", "", {}, "rte3 lex+neg vote order=given"),
        ("experiment=rules combiner=vote", "combiner=vote", {}, "rte3 rules combiner=vote"),
        ("data.train=a.csv data.test=b.csv", "", {"train": "a.csv", "test": "b.csv"}, "a-on-b lex+neg vote"),
        (
            "seed=1 data.train=de/a.csv",
            "data.train=de/a.csv",
            {"train": "de/a.csv"},
            "a lex+neg vote data.train=de/a.csv seed=1",
        ),
    ],
)
def test_run_names_say_what_ran(overrides, swept, files, name):
    settings = {"data": {"name": "rte3", "train": None, "test": None} | files, "engine": "lex+neg"}
    assert run_name(settings, "vote", overrides.split(), swept.split()) == name
