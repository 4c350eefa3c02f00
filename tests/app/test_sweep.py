import json
import shlex
import shutil
import time
from pathlib import Path

import pandas
import pytest

from textent.search.scorer import GenomeScorer

COMMON = "annotator=light rules=none tracking=none"
SMALL = "hydra.sweeper.algorithms=[overlap,lcs] hydra.sweeper.genetic.generations=2"
GENETIC = f"run -m hydra/sweeper=pygad {COMMON} {SMALL}"


def summary(folder):
    found = json.loads(Path(folder, "search.json").read_text())
    return {
        name: value for name, value in found.items() if name not in ("seconds", "speed", "preset_command")
    }


@pytest.mark.parametrize("selection", ["best", "cautious", "simplest", "ensemble", "stack"])
def test_the_overrides_and_the_preset_reproduce_the_winner(command, selection):
    assert command(f"{GENETIC} hydra.sweeper.selection={selection} hydra.sweep.dir=found")[0] == 0
    found = summary("found")
    assert command(f"run {shlex.join(found['overrides'])} tracking=none hydra.run.dir=again")[0] == 0
    assert command("run experiment=winner tracking=none hydra.run.dir=preset --config-dir found")[0] == 0
    assert (
        len({Path(folder, "predictions.jsonl").read_text() for folder in ("found/best", "again", "preset")})
        == 1
    )
    assert found["fitness"] == pytest.approx(
        json.loads(Path("again/metrics.json").read_text())["cross_validation"]["accuracy"]
    )
    scores = pandas.read_parquet("found/scores.parquet")
    assert len(scores) == len(scores.drop_duplicates()) == found["evaluated"]


def test_a_killed_search_resumes_to_the_same_winner_and_scores_nothing_twice(command, monkeypatch):
    command(f"{GENETIC} hydra.sweep.dir=whole")
    scored, score = [], GenomeScorer.score

    def counting(self, fixed, genomes):
        if len(scored) > limit:
            raise MemoryError("out of memory")
        scored.extend((fixed["algorithm"], genome.tobytes()) for genome in genomes)
        return score(self, fixed, genomes)

    monkeypatch.setattr(GenomeScorer, "score", counting)
    monkeypatch.setattr("textent.search.journal._SECONDS_BETWEEN_SAVES", -1)
    limit = 100
    status, shown = command(f"{GENETIC} hydra.sweep.dir=cut")
    assert status == 1
    assert "shards failed" in shown
    assert "out of memory" in shown
    limit = 10**9
    assert command(f"{GENETIC} hydra.sweep.dir=cut")[0] == 0
    assert summary("cut") == summary("whole")
    assert len(scored) == len(set(scored)) == summary("cut")["evaluated"]

    Path("cut/journal/lcs-0.npz").write_bytes(b"PK")
    assert command(f"{GENETIC} hydra.sweep.dir=cut")[0] == 0
    assert summary("cut") == summary("whole")
    for other, cause in (("data=lex", "training data"), ("seed=1", "settings")):
        assert f"differs in: {cause}" in command(f"{GENETIC} {other} hydra.sweep.dir=cut")[1]


@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_every_launcher_gives_the_same_winner(command, launcher):
    command(f"{GENETIC} hydra.sweep.dir=threads")
    assert command(f"{GENETIC} hydra/launcher={launcher} hydra.sweep.dir=launched")[0] == 0
    assert summary("launched") == summary("threads")


def test_an_exhaustive_search_of_the_command_lines_space(command):
    space = "cost.idf=true,false 'cost.deletion=range(0.0,1.0,0.25)' algorithm=token"
    status, shown = command(
        f"run -m hydra/sweeper=exhaustive {COMMON} {space} hydra.sweeper.selection=best hydra.sweep.dir=all"
    )
    found = summary("all")
    assert (status, found["evaluated"]) == (0, 8)
    assert (
        found["fitness"]
        == found["shortfall"]["token"]["optimum"]
        == pandas.read_parquet("all/scores.parquet").cross_validation.max()
    )
    assert "cost.idf=false × cost.deletion" in shown


def test_a_space_file_may_switch_engines_combiners_and_real_costs(command):
    Path("space.yaml").write_text(
        "engine: lex+neg+general\nalgorithm: overlap\nengines.neg.enabled: choice(false, true)\n"
        "combiner: [sum, vote]\norder:\xa0choice(span,\xa0given)\ncost.substitution: interval(0.5, 2.0)\n"
    )
    tiny = (
        "hydra.sweeper.genetic.generations=1 hydra.sweeper.genetic.population=6 hydra.sweeper.selection=best"
    )
    assert (
        command(
            f"run -m hydra/sweeper=pygad data=neg tracking=none hydra.sweeper.space=space.yaml {tiny} hydra.sweep.dir=s"
        )[0]
        == 0
    )
    assert "engines.neg.enabled=true" in summary("s")["overrides"]


def test_a_system_search_shows_each_engines_effect_and_what_each_system_costs(command):
    pinned = " ".join(
        f"engines.{name}.enabled=false" for name in ("time", "coref", "quant", "modal", "syntax")
    )
    status, shown = command(
        f"run -m hydra/sweeper=exhaustive experiment=system data=lex+neg rules=builtin {pinned} "
        "engines.num.enabled=false engines.entity.enabled=false tracking=none hydra.sweep.dir=s"
    )
    found = summary("s")
    assert (status, found["evaluated"]) == (0, 2**10)
    effects = {row["gene"]: row["effect"] for row in found["effects"]}
    assert effects["engines.neg.enabled"] < -0.01
    assert "engines.neg.enabled=false" in shown
    assert "combiner=learned" in found["overrides"]
    in_run = json.loads(Path("s/best/metrics.json").read_text())["cross_validation"]["accuracy"]
    assert found["fitness"] == in_run
    speed = json.loads(Path("s/search.json").read_text())["speed"]
    alone = next(row for row in speed if row["system"] == "general combiner=vote")
    assert all(row["milliseconds"] > 0 for row in speed)
    assert max(row["fitness"] for row in speed) == found["shortfall"]["overlap"]["optimum"]
    assert Path("s/accuracy_and_time.png").read_bytes().startswith(b"\x89PNG")
    assert command(f"run {shlex.join(alone['overrides'])} tracking=none hydra.run.dir=quick")[0] == 0
    metrics = json.loads(Path("quick/metrics.json").read_text())
    assert metrics["cross_validation"]["accuracy"] == alone["fitness"]


def test_an_algorithms_own_setting_can_be_a_gene(command):
    space = "algorithm=ngram algorithm.n=1,3 cost.idf=true,false"
    assert command(f"run -m hydra/sweeper=exhaustive {COMMON} {space} hydra.sweep.dir=n")[0] == 0
    assert (
        pandas.read_parquet("n/scores.parquet").groupby("algorithm.n").cross_validation.mean().nunique() == 2
    )


def test_a_journal_is_refused_after_any_genes_rule_file_changes(command):
    search = "run -m hydra/sweeper=exhaustive annotator=light tracking=none algorithm=lcs hydra.sweep.dir=s"
    for word, status in (("dog", 0), ("hound", 1)):
        Path("own.yaml").write_text(f"rules: [{{text: poodle, hypothesis: {word}}}]")
        assert command(f"{search} rules=none,own.yaml")[0] == status


def test_a_search_for_f1_on_rte6_whose_positives_are_rare(command):
    sample = Path(__file__).parent.parent / "corpora" / "rte6_sample" / "RTE6_dev"
    assert command(f"{GENETIC} data.train={sample} objective=f1 hydra.sweep.dir=rare")[0] == 0
    metrics = json.loads(Path("rare/best/metrics.json").read_text())
    assert summary("rare")["fitness"] == pytest.approx(metrics["cross_validation"]["f1"])
    assert metrics["train"]["f1"] > 0.5


def test_the_search_never_sees_test_labels(command):
    for name, label in (("yes", "entailment"), ("no", "contradiction")):
        Path("test.csv").write_text(f"text,hypothesis,label\nRain fell all day.,Rain fell.,{label}\n")
        command(f"{GENETIC} data.test=test.csv hydra.sweep.dir={name}")
    assert summary("yes") == summary("no")


def test_mlflow_gets_one_parent_and_the_finalists(command, tracked):
    status, shown = command(
        "run -m experiment=paper annotator=light rules=none hydra.sweeper.genetic.generations=1 hydra.sweep.dir=s"
    )
    client, runs = tracked()
    (parent,) = [run for run in runs if "mlflow.parentRunId" not in run.data.tags]
    assert status == 0
    assert "Skipping tree" in shown
    assert shown.endswith(f"MLflow  textent ui {parent.info.run_id}\n")
    assert len(runs) == 1 + 8 + 1
    assert parent.data.metrics["evaluated"] == summary("s")["evaluated"]
    assert "test.accuracy" in parent.data.metrics
    assert len(client.get_metric_history(parent.info.run_id, "fitness_curve.overlap")) == 2
    assert {"gene_effects.png", "scores.parquet"} <= {
        file.path for file in client.list_artifacts(parent.info.run_id)
    }
    assert summary("s")["fitness"] == pytest.approx(
        json.loads(Path("s/best/metrics.json").read_text())["train"]["accuracy"]
    )


def test_a_search_shows_its_progress_and_the_command_that_resumes_it(command, tracked, monkeypatch):
    def stop_once_shown(self, fixed, genomes):
        if journaled:
            for _ in range(1000):
                if tracked()[1][0].data.metrics.get("evaluated"):
                    break
                time.sleep(0.02)
            running.extend(tracked()[1])
            raise MemoryError
        journaled.append(True)
        return score(self, fixed, genomes)

    journaled, running, score = [], [], GenomeScorer.score
    shutil.copy(Path(__file__).parent / "format_1" / "train.csv", "mine.csv")
    with monkeypatch.context() as patch:
        patch.setattr(GenomeScorer, "score", stop_once_shown)
        patch.setattr("textent.search.journal._SECONDS_BETWEEN_SAVES", -1)
        patch.setattr("textent.app.search_tracking._SECONDS_BETWEEN_REPORTS", 0.05)
        options = "algorithm=lcs hydra.sweeper.genetic.generations=2 hydra.sweeper.genetic.population=6"
        assert (
            command(f"run -m hydra/sweeper=pygad annotator=light rules=none data.train=mine.csv {options}")[0]
            == 1
        )
    (parent,) = running
    assert parent.data.metrics["evaluated"] > 0
    shown = {
        name: parent.data.params[name]
        for name in ("hydra.sweeper.genetic.population", "space.cost.idf", "data")
    }
    assert (parent.info.status, list(shown.values())) == ("RUNNING", ["6", "false,true", "mine"])
    resume = parent.data.tags["mlflow.note.content"].split("`")[1]
    status, shown = command(resume.partition("&& textent ")[2])
    assert (status, "Resuming with" in shown) == (0, True)
    resumed = next(run for run in tracked()[1] if "estimate" in run.data.metrics)
    assert [name for name in resumed.data.metrics if "accuracy" in name] == ["cross_validation.accuracy"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("hydra.sweeper.algorithms=[tree]", "needs a dependency parse"),
        ("hydra.sweeper.algorithms=[overlop]", "Did you mean 'overlap'"),
        ("hydra.sweeper.space=absent", "Unknown space"),
        ("cost.idff=true,false", "not a setting"),
        ("cost.idf=0,7", "from 0 to 1"),
        ("data=lex,neg", "cannot be a gene"),
        ("engines.lex.enabled=true,false", "belongs to the lex engine"),
        ("engine=general,lexx", "Did you mean 'lex'"),
        ("engines.general.by_task=false,yes", "cannot take by_task"),
        ("breakdown=genre", "Unknown breakdown column"),
        ("engine=lex", "general engine"),
    ],
)
def test_a_bad_search_gets_a_message(command, arguments, message):
    status, shown = command(f"run -m hydra/sweeper=pygad {COMMON} {arguments}")
    assert status == 1
    assert message in shown
