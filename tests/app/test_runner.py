import json
import random
from pathlib import Path

import pytest

from textent.app.configuration import CONFIG_FOLDER

QUICK = "run tracking=none hydra.run.dir=out"


def write_pairs(path, pairs, labels=None):
    labels = labels or [pair.gold for pair in pairs]
    rows = [
        {"text": p.text, "hypothesis": p.hypothesis, "label": label, "desk": p.extra["task"]}
        for p, label in zip(pairs, labels, strict=True)
    ]
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))


def predictions(folder="out"):
    return [json.loads(line) for line in Path(folder, "predictions.jsonl").read_text().splitlines()]


def test_a_run_writes_its_folder_and_shows_its_scores(command, demo):
    status, shown = command(f"{QUICK} engine=lex+neg combiner=vote")
    rows, metrics = predictions(), json.loads(Path("out/metrics.json").read_text())
    assert status == 0
    assert [row["id"] for row in rows] == [pair.id for pair in demo.test]
    assert metrics["test"]["accuracy"] == pytest.approx(
        sum(row["label"] == row["gold"] for row in rows) / len(rows)
    )
    assert f"{metrics['test']['accuracy']:.1%}" in shown
    assert Path("out/report.html").is_file()
    assert Path("out/model/model.json").is_file()
    assert not Path("outputs").exists()


def test_test_labels_change_no_prediction(command, demo):
    shuffled = random.Random(0).sample([pair.gold for pair in demo.test], len(demo.test))
    results = []
    for labels in (None, None, shuffled):
        write_pairs("tést (new).jsonl", demo.test, labels)
        assert command(f"{QUICK} 'data.test=tést (new).jsonl' engine=lex+neg+general breakdown=desk")[0] == 0
        results.append([row | {"gold": None} for row in predictions()])
    assert results[0] == results[1] == results[2]


def test_without_a_test_set_each_pair_is_predicted_from_the_other_folds(command, demo):
    write_pairs("pairs.jsonl", demo.train)
    assert command(f"{QUICK} data.train=pairs.jsonl")[0] == 0
    metrics = json.loads(Path("out/metrics.json").read_text())
    assert len(predictions()) == len(demo.train)
    assert metrics["test"]["accuracy"] == metrics["cross_validation"]["accuracy"]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("engine=lxe+neg", "Did you mean 'lex'"),
        ("engine=lex+", "lacks a name"),
        ("engine=lex+lex", "each once"),
        ("combiner=vot", "Did you mean 'vote'"),
        ("objective=acuracy", "Did you mean 'accuracy'"),
        ("enigne=lex", "Could not override 'enigne'"),
        ("cost.insertion=much", "cannot take insertion='much'"),
        ("rules=wordnt", "Did you mean 'wordnet'"),
        ("rules=absent.yaml", "absent.yaml does not exist"),
        ("data.train=absent.csv", "absent.csv"),
        ("data.train=broken.xml", "broken.xml"),
        ("data.train=alike.csv", "entailment"),
        ("algorithm=tree annotator=light", "Use annotator=spacy"),
        ("engine=neg annotator=light language=de", "only English"),
        ("hydra/sweeper=pygad", "needs -m"),
        ("seed=-1", "cannot take seed"),
        ("algorithm=ngram algorithm.n=0", "cannot take n"),
        ("breakdown=genre", "Unknown breakdown column"),
        ("engine=lex,neg", "--multirun"),
    ],
)
def test_bad_input_gets_a_short_message(command, overrides, message):
    Path("broken.xml").write_text('<entailment-corpus><pair id="1" value="YES"><t>Rain fell.</h></pair>')
    Path("alike.csv").write_text(
        "text,hypothesis,label\nRain fell.,It rained.,entailment\nA b.,B.,entailment\n"
    )
    status, shown = command(f"{QUICK} {overrides}")
    assert status == 1
    assert message in shown
    assert len(shown.splitlines()) < 6


def test_an_engine_from_outside_needs_one_class_and_one_file(command, monkeypatch):
    page = (CONFIG_FOLDER.parent / "docs" / "extending.md").read_text()
    Path("my_conf/engines").mkdir(parents=True)
    Path("my_engines.py").write_text(page.split("```python\n")[1].split("```")[0])
    Path("my_conf/engines/spelling.yaml").write_text(page.split("```yaml\n")[1].split("```")[0])
    Path("pairs.tsv").write_text("text\thypothesis\nThe colour faded.\tThe color faded.\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert command(f"{QUICK} engine=spelling+general data.test=pairs.tsv --config-dir my_conf")[0] == 0
    assert "The color faded." in json.dumps(predictions()[0]["engines"])
    search = "-m hydra/sweeper=exhaustive algorithm=lcs engines.spelling.probability=0.5,0.9"
    line = f"run {search} engine=spelling+general tracking=none hydra.sweep.dir=found --config-dir my_conf"
    assert command(line)[0] == command(f"{QUICK} experiment=winner --config-dir found")[0] == 0


def test_a_users_config_that_a_builtin_one_would_hide_is_refused(command):
    Path("mine/combiner").mkdir(parents=True)
    Path("mine/combiner/vote.yaml").write_text("literal: true")
    assert "Rename it" in command(f"{QUICK} combiner=vote --config-dir mine")[1]


def test_general_engine_on_rte3_beats_chance_by_far(command, data_folder):
    assert command(f"{QUICK} data=rte3 annotator=light")[0] == 0
    metrics = json.loads(Path("out/metrics.json").read_text())
    assert (metrics["train"]["pairs"], metrics["test"]["pairs"]) == (800, 800)
    assert metrics["cross_validation"]["accuracy"] > 0.65


def test_a_setting_of_an_engine_that_does_not_run_gets_a_warning(command):
    _, shown = command(f"{QUICK} engine=neg cost.idf=false engines.neg.threshold=0.4")
    assert shown.count("has no effect") == shown.count("cost.idf has no effect") == 1


def test_a_sweep_folder_that_is_used_again_stands_for_its_latest_jobs(command):
    for algorithms in ("overlap,lcs,rouge", "overlap,cosine"):
        command(f"run -m annotator=light tracking=none algorithm={algorithms} hydra.sweep.dir=sweep")
    status, shown = command("compare sweep")
    assert (status, "cosine" in shown, "rouge" in shown) == (0, True, False)


def test_the_first_screen_explains_its_errors_and_its_next_command_does_better(command):
    shown = command(f"{QUICK} engine=lex+neg combiner=vote")[1]
    assert shown.index("A right verdict") < shown.index("A wrong verdict") < shown.index("Test accuracy")
    assert "needs the engine passive, which is not in this run" in shown
    assert "Two negatives may cancel" in shown
    suggested = shown.split("Try     textent ")[1].splitlines()[0]
    assert "hydra.run.dir" not in suggested
    status, shown = command(f"{suggested} hydra.run.dir=next")
    before, after = (sum(row["label"] == row["gold"] for row in predictions(run)) for run in ("out", "next"))
    assert (status, "Try  " in shown, after > before) == (0, False, True)
