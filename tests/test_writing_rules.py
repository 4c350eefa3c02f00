"""The manual's walk-through, and rules that are added to a finished model."""

import json
import re
import shutil
from pathlib import Path

import pytest
from sklearn.base import clone

import textent
from textent.builtin import hybrid_model, with_rules
from textent.labels import Label
from textent.neural.models import SMALL
from textent.pairs import Pair
from textent.reports import streaming

DOCS = Path(__file__).parent.parent / "docs"
CLINIC = DOCS / "examples" / "clinic"
FEVER = ("The child was afebrile on Monday.", "The child was pyrexial on Monday.")


def test_the_walk_through_prints_what_the_page_shows(command):
    shutil.copytree(CLINIC, ".", dirs_exist_ok=True)
    page, names = (DOCS / "writing-rules.md").read_text("utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "shell":
            for line in block.splitlines():
                status, shown = command(line.removeprefix("textent ") + " tracking=none" * (" run " in line))
                assert status == 0, shown
        elif language == "text":
            assert set(block.splitlines()) - {"…", *map(str.rstrip, shown.splitlines())} == set()
        elif language == "yaml":
            assert block == Path("draft.yaml").read_text()
        else:
            exec(block, names)
    assert [names[model].predict([FEVER])[0] for model in ("untrained", "trained")] == ["contradiction"] * 2


def test_a_rule_decides_against_the_neural_model(tmp_path):
    (tmp_path / "own.yaml").write_text("rules: [{text: zorpy, hypothesis: zorpish, sign: '-'}]")
    model, pair = hybrid_model(SMALL), Pair("The valve is zorpy.", "The valve is zorpish.")
    assert model.predict([pair]) != [Label.CONTRADICTION]
    assert with_rules(model, None) is model
    (verdict,) = with_rules(model, [tmp_path / "own.yaml"]).explain([pair])
    assert (verdict.label, verdict.grounds.proved) == (Label.CONTRADICTION, True)


def test_a_config_folder_brings_its_rules_to_any_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    classifier = clone(textent.Classifier(experiment="clinic", config_dir=CLINIC))
    classifier.fit(
        [FEVER, ("It rained hard.", "It rained."), ("A dog ran.", "A cat slept.")] * 2,
        ["contradiction", "entailment", "unknown"] * 2,
    )
    assert "rules.yaml" in str(classifier.explain(*FEVER))


def test_a_saved_model_keeps_added_rules_and_is_refused_their_namesake(command):
    shutil.copytree(CLINIC, ".", dirs_exist_ok=True)
    textent.load("rules", rules="draft.yaml").save("saved")
    status, shown = command("rules draft.yaml pairs.csv --model saved")
    assert (status, "already has a rule file named draft.yaml" in shown) == (1, True)
    Path("draft.yaml").unlink()
    assert textent.load("saved").predict([FEVER])[0] == "contradiction"


def test_predicts_workers_have_the_rules_too(command, monkeypatch):
    monkeypatch.setattr(streaming, "BATCH_PAIRS", 1)
    Path("pairs.csv").write_text(
        "text,hypothesis\n" + f"{','.join(FEVER)}\n" * (streaming.BATCHES_BEFORE_SPAWNING + 1)
    )
    assert (
        command(f"predict pairs.csv --model rules --rules {CLINIC / 'rules.yaml'} -j 2 -o out.jsonl")[0] == 0
    )
    assert {json.loads(line)["label"] for line in Path("out.jsonl").read_text().splitlines()} == {
        "contradiction"
    }


def test_verify_takes_rules(command):
    Path("notes.txt").write_text("The nurse gave him apixaban.")
    line = "verify 'The nurse gave him an anticoagulant.' --source notes.txt --model rules"
    assert [command(line + more)[0] for more in ("", f" --rules {CLINIC / 'rules.yaml'}")] == [1, 0]


@pytest.mark.parametrize(("name", "message"), [("absent.yaml", "does not exist"), ("bad.yaml", "line 1")])
def test_a_bad_rule_file_gets_a_message(command, name, message):
    Path("bad.yaml").write_text("rules: [{text: a}]")
    status, shown = command(f"explain 'A dog ran.' 'A cat ran.' --model rules --rules {name}")
    assert (status, message in shown) == (1, True), shown
