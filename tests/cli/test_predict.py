import csv
import io
import json
import subprocess
import sys
from itertools import count, islice
from multiprocessing import get_all_start_methods
from pathlib import Path

import pytest

from textent.annotation.light import LightAnnotator
from textent.builtin import ModelChoice
from textent.model import Model
from textent.pairs import Pair
from textent.reports import streaming
from textent.reports.formats import JsonLines


@pytest.fixture(scope="module")
def model(demo, tmp_path_factory):
    trained, folder = Model(annotator=LightAnnotator()), tmp_path_factory.mktemp("model")
    trained.fit(demo.train)
    trained.save(folder / "model")
    return folder / "model"


@pytest.fixture
def predict(command, model):
    def run(rows, flags=""):
        Path("pairs.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return command(f"predict pairs.jsonl --model '{model}' {flags}")

    return run


@pytest.fixture
def rows(demo):
    return [
        {"id": pair.id, "text": pair.text, "hypothesis": pair.hypothesis, **pair.extra} for pair in demo.test
    ]


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def test_rows_are_the_models_verdicts_with_or_without_edits(predict, rows, model, demo):
    full, bare = parsed(predict(rows)[1]), parsed(predict(rows, "--no-edits")[1])
    assert [row["label"] for row in full] == Model.load(model).predict(demo.test)
    assert [{name: row[name] for name in bare[0]} for row in full] == bare
    assert all(row["calibrated"] and sum(row["probabilities"].values()) == pytest.approx(1) for row in bare)
    assert (bare[0]["task"], bool(full[0]["engines"][0]["edits"])) == (rows[0]["task"], True)


@pytest.mark.parametrize("start_method", sorted({"fork", "spawn"}.intersection(get_all_start_methods())))
def test_workers_write_what_one_process_writes(predict, rows, monkeypatch, start_method):
    monkeypatch.setattr(streaming, "can_fork", lambda: start_method == "fork")
    monkeypatch.setattr(streaming, "BATCH_PAIRS", 8)
    assert predict(rows, "--format csv --jobs 2") == predict(rows, "--format csv --jobs 1")


def test_an_endless_stream_is_read_only_as_far_as_needed(model):
    numbers = count()
    endless = (Pair(f"It rained {number} times.", "It rained.") for number in numbers)
    batches = list(islice(streaming.render_stream(endless, ModelChoice(str(model)), JsonLines(), jobs=1), 2))
    assert next(numbers) == sum(batch.pairs for batch in batches) == 2 * streaming.BATCH_PAIRS


@pytest.mark.parametrize("flags", ["", "--no-edits"])
def test_csv_cells_stay_text_and_no_column_is_lost(predict, monkeypatch, flags):
    monkeypatch.setattr(streaming, "BATCH_PAIRS", 1)
    monkeypatch.setattr(streaming, "COLUMNAR_BATCH_PAIRS", 1)
    first = {"id": "@a", "text": '=SUM(1)\n"café"', "hypothesis": "-x", "confidence": "-1.5", "+note": "+y"}
    assert predict([first, {"text": "a", "hypothesis": "b", "late": "z"}], f"-o out.csv {flags}")[0] == 0
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfid,")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        one, other = csv.DictReader(file)
    names = ("id", "text", "hypothesis", "input_confidence", "'+note")
    assert [one[name] for name in names] == ["'@a", '\'=SUM(1)\n"café"', "'-x", "-1.5", "'+y"]
    assert one["confidence"] == one[f"probability_{one['label']}"]
    assert json.loads(other["other_columns"]) == {"late": "z"}


def test_two_way_output_in_each_format(predict, rows):
    folded = parsed(predict(rows, "--ways 2")[1])
    assert (
        {row["label"] for row in folded}
        == set(folded[0]["probabilities"])
        == {"entailment", "not_entailment"}
    )
    expected = [f"{row['id']} {'YES' if row['label'] == 'entailment' else 'NO'}" for row in folded]
    assert predict(rows, "--ways 2 --format rte")[1].splitlines() == ["ranked: no", *expected]
    for_tac = [line.replace(" NO", " NO ENTAILMENT").replace(" YES", " ENTAILMENT") for line in expected]
    assert predict(rows, "--ways 2 --format tac")[1].splitlines() == for_tac


def test_a_failure_leaves_the_earlier_output_file(predict, rows):
    Path("out.jsonl").write_text("earlier")
    status, shown = predict([*rows[:2], {"text": "no hypothesis"}], "-o out.jsonl")
    assert (status, "line 3" in shown) == (1, True)
    assert sorted(path.name for path in Path().iterdir()) == ["out.jsonl", "pairs.jsonl"]
    assert Path("out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(
    ("flags", "message"),
    [("-o pairs.jsonl", "is the input itself"), ("--jobs 0", "1 or more"), ("--format rte", "not one word")],
)
def test_refusals(predict, flags, message):
    status, shown = predict([{"id": "a b", "text": "t", "hypothesis": "h"}], flags)
    assert (status, message in shown) == (1, True)


@pytest.mark.parametrize(
    "arguments", ["- -o g.csv", "'~/g.csv' -o g.csv", "g.csv -o '~/g.csv'", "g.csv -o link.csv"]
)
def test_the_input_is_never_replaced(command, model, tmp_path, monkeypatch, arguments):
    content = b"text,hypothesis\na,b\n"
    Path("g.csv").write_bytes(content)
    Path("link.csv").symlink_to("g.csv")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    status, shown = command(f"predict {arguments} --model '{model}'")
    assert (status, "is the input itself" in shown, Path("g.csv").read_bytes()) == (1, True, content)


def test_the_input_is_not_appended_to(predict, rows, monkeypatch):
    with Path("pairs.jsonl").open("a") as appended, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", appended)
        assert predict(rows[:1])[0] == 1
    assert parsed(Path("pairs.jsonl").read_text()) == rows[:1]


def test_an_output_keeps_its_permissions_and_a_read_only_one_is_refused(predict, rows):
    output = Path("out.jsonl")
    output.touch(0o600)
    assert predict(rows[:1], "-o out.jsonl")[0] == 0
    assert output.stat().st_mode & 0o777 == 0o600
    output.chmod(0o444)
    assert "read-only" in predict(rows[:2], "-o out.jsonl")[1]
    assert len(parsed(output.read_text())) == 1


def test_a_closed_pipe_is_quiet(model, rows, tmp_path):
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows * 5)), encoding="utf-8")
    line = [sys.executable, "-m", "textent", "predict", tmp_path / "pairs.jsonl", "--model", model]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"] == rows[0]["id"]
        process.stdout.close()
        assert process.stderr.read() == b""
