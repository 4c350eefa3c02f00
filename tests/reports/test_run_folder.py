import json
from dataclasses import replace
from io import StringIO
from xml.etree import ElementTree

import pytest
from rich.console import Console

from textent.errors import DataError
from textent.pairs import Pair
from textent.reports.charts import save_plots
from textent.reports.histograms import distance_histograms
from textent.reports.rows import row_of
from textent.reports.run_folder import read_run, write_run
from textent.reports.summary import print_comparison, print_summary


def printed(show, *arguments):
    console = Console(file=StringIO(), width=60)
    show(console, *arguments)
    return console.file.getvalue()


def test_a_folder_holds_the_rows_in_order_and_reads_back(run, tmp_path):
    write_run(tmp_path, run)
    rows = list(map(json.loads, (tmp_path / "predictions.jsonl").read_bytes().splitlines()))
    assert rows == json.loads(json.dumps([row_of(prediction) for prediction in run.predictions]))
    assert json.loads((tmp_path / "metrics.json").read_bytes())["test"] == run.metrics["test"]
    assert [answer[:2] for answer in read_run(tmp_path, "").answers] == [
        (prediction.pair.id, prediction.label) for prediction in run.predictions
    ]


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("metrics.json", lambda content: content[:50], "damaged"),
        ("metrics.json", lambda content: content.replace(b'"format": 1', b'"format": 9'), "format 9"),
        ("predictions.jsonl", lambda content: content[:-9], "damaged"),
        ("predictions.jsonl", lambda content: content.partition(b"\n")[0], "has 1 rows"),
    ],
)
def test_a_damaged_folder_is_refused(run, report_of, tmp_path, file, damage, message):
    write_run(tmp_path, report_of(run.predictions[:3]))
    (tmp_path / file).write_bytes(damage((tmp_path / file).read_bytes()))
    with pytest.raises(DataError, match=message):
        read_run(tmp_path, "")


def test_a_text_of_several_passages_reads_back(model, report_of, tmp_path):
    pair = Pair(["A dog barks.", "A cat sleeps."], "A cat sleeps.")
    write_run(tmp_path, report_of(model.explain([pair])))
    assert read_run(tmp_path, "").answers[0].text.passages == pair.passages


def test_extra_columns_replace_neither_ours_nor_each_other(run):
    pair = Pair("t", "h", extra={"label": "a", "input_label": "b", "genre": "c"})
    row = row_of(replace(run.predictions[0], pair=pair))
    assert row["label"] == run.predictions[0].label
    assert (row["input_input_label"], row["input_label"], row["genre"]) == ("a", "b", "c")


def test_plots_cover_the_engines_that_fired(run, tmp_path):
    fired = {name: counts["fired"] for name, counts in run.metrics["test"]["engines"].items()}
    assert {each.engine: sum(map(sum, each.counts.values())) for each in distance_histograms(run)} == fired
    texts = {
        path.stem: [text.text for text in ElementTree.parse(path).findall("{*}text")]
        for path in save_plots(run, tmp_path)
    }
    assert set(texts) == {"confusion_matrix", "calibration", *(f"distances_{name}" for name in fired)}
    counts = [int(text) for text in texts["confusion_matrix"] if text.isdigit()]
    assert counts == [count for row in run.metrics["test"]["confusion"] for count in row]


def test_the_summary_shows_each_table_and_keeps_text_as_text(run):
    shown = printed(print_summary, replace(run, name="[red]x\x1b[2J", notes=["Mind this."]))
    assert f"accuracy {run.metrics['test']['accuracy']:.1%}" in shown
    for part in ("[red]x\\x1b[2J", "precision", "Confusion matrix", "By task", "fired", "Mind this."):
        assert part in shown


def test_a_run_without_labels_is_reported(model, report_of, run, tmp_path):
    blind = report_of(model.explain([Pair("A dog barks.", "An animal barks.")]))
    write_run(tmp_path, blind)
    assert "predicted but not scored: 1" in printed(print_summary, blind)
    long_name = "engine=lex+neg+passive+general combiner=vote algorithm=jaro_winkler"
    lines = printed(print_comparison, [("blind", blind.metrics), (long_name, run.metrics)]).splitlines()
    assert lines[-2].split() == ["blind", "–", "0", "–", "–", "–", "–"]
    assert lines[-1].startswith(long_name)
