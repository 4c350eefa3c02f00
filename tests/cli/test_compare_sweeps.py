import csv
import io
import json
import shutil
import statistics
import subprocess
from itertools import product
from pathlib import Path

import pytest
from lxml import html
from markdown_it import MarkdownIt
from scipy.stats import binomtest

from textent.evaluation.scores import score
from textent.labels import TWO_WAY
from textent.pairs import Pair
from textent.reports.results_formats import markdown
from textent.reports.results_table import results_of
from textent.reports.run import RunReport
from textent.reports.run_folder import list_runs, write_run
from textent.verdicts import Grounds, Prediction

PAIRS = 40
ERRORS = {"a": 16, "b": 2, "c": 15}
NAMES = [r"a_b & 5% $x$ #1 {\input{none}} ~^", "[1] *x* <b>|`y`--", "=1+1", "größe 中文 ą \x1b"]


def write(folder, dataset, wrong, overrides, labelled=True):
    """Write a run that is wrong on some of the pairs."""
    predictions = []
    for number in range(PAIRS):
        gold, verdict = TWO_WAY[number % 2], TWO_WAY[(number + (number in wrong)) % 2]
        pair = Pair("A text.", f"Claim {number} of {dataset}.", f"p{number}", gold if labelled else None)
        probabilities = {label: float(label is verdict) for label in TWO_WAY}
        predictions.append(Prediction(pair, verdict, probabilities, True, (), Grounds("given"), (), ()))
    metrics = {"test": score(predictions, TWO_WAY)}
    write_run(Path(folder), RunReport("a run", dataset, TWO_WAY, metrics, predictions, overrides=overrides))
    return Path(folder)


def sweep(datasets=("one", "two"), varies=True, folder="sweep"):
    jobs = [
        write(
            f"{folder}/{job}",
            dataset,
            range(ERRORS[system] + seed * varies),
            [f"data={dataset}", "annotator=light", f"engine={system}", f"seed={seed}"],
        )
        for job, (dataset, system, seed) in enumerate(product(datasets, ERRORS, range(3)))
    ]
    list_runs(Path(folder), jobs)
    return jobs


def cells_of(table):
    page = html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(table))
    return [[cell.text_content() for cell in row] for row in page.iter("tr")], page


def test_systems_by_data_sets_with_the_mean_and_spread_over_seeds(command):
    jobs = sweep()
    table = command("compare sweep --format markdown")[1]
    rows, page = cells_of(table)
    assert rows == [
        ["system", "one", "two", "mean"],
        ["engine=a", "57.5 ± 2.5", "57.5 ± 2.5", "57.5"],
        ["engine=b", "92.5 ± 2.5 ↑", "92.5 ± 2.5 ↑", "92.5"],
        ["engine=c", "60.0 ± 2.5", "60.0 ± 2.5", "60.0"],
    ]
    assert [each.text for each in page.iter("strong")] == ["92.5 ± 2.5", "92.5 ± 2.5", "92.5"]
    assert markdown(results_of(jobs)) == table
    assert "↑ 92.5 ± 2.5" in command("compare sweep")[1]
    row = list(csv.DictReader(io.StringIO(command("compare sweep --format csv")[1])))[1]
    assert float(row["two sd"]) == pytest.approx(statistics.stdev([95, 92.5, 90]))
    assert (row["two seeds"], row["two significant"], row["two best"]) == ("3", "better", "true")


@pytest.mark.parametrize("datasets", [["one"], ["one", "two"]])
def test_seeds_are_not_systems_in_the_correction(command, datasets):
    sweep(datasets, varies=False)
    printed = json.loads(command("compare sweep --json")[1])
    _, better, _ = printed.get("datasets", [printed])[0]["systems"]
    assert better["p_value"] == pytest.approx(2 * binomtest(14, 14).pvalue)


def test_a_repeated_sweep_is_other_systems_and_not_more_seeds(command):
    sweep(["one"], folder="before"), sweep(["one"], folder="after")
    systems = json.loads(command("compare before after --json")[1])["systems"]
    assert [each["seeds"] for each in systems] == [3] * 6
    assert (systems[0]["name"], systems[3]["name"]) == ("engine=a (before/0)", "engine=a (after/0)")


def test_training_sets_on_one_test_set_are_systems(command):
    for job, train in enumerate(["small.csv", "large.csv"]):
        write(f"sweep/{job}", "one", range(job), ["data=one", f"data.train={train}"])
    rows, _ = cells_of(command("compare sweep --format markdown")[1])
    assert rows[1:] == [["data.train=small.csv", "100.0"], ["data.train=large.csv", "97.5"]]


def test_failed_jobs_and_unlabelled_sets_leave_gaps(command):
    cases = [("one", "a", 20), ("one", "b", 0), ("two", "b", 20), ("two", "c", 0), ("blind", "a", 0)]
    for job, (data, system, errors) in enumerate(cases):
        write(f"sweep/{job}", data, range(errors), [f"data={data}", f"engine={system}"], data != "blind")
    table = command("compare sweep --format markdown")[1]
    assert [row[1:3] for row in cells_of(table)[0][1:]] == [
        ["50.0", "–"],
        ["100.0 ↑", "50.0"],
        ["–", "100.0"],
    ]
    assert "No test on two" in table
    assert "no gold labels\\: blind" in table


def test_the_pairs_won_and_lost_are_listed(command):
    write("old", "one", range(8), []), write("new", "one", [7, 8], [])
    _, new = json.loads(command("compare old new --json")[1])["systems"]
    assert [each["id"] for each in new["won_pairs"]] == [f"p{number}" for number in range(7)]
    assert [each["id"] for each in new["lost_pairs"]] == ["p8"]
    shown = command("compare old new --show 2")[1]
    assert "p8  entailment → not_entailment (gold: entailment)  Claim 8 of one." in shown
    assert ("p1 " in shown, "p2 " in shown, "5 more" in shown) == (True, False, True)


@pytest.fixture
def oddly_named(command):
    for job, (dataset, name) in enumerate(product(NAMES, NAMES)):
        write(f"sweep/{job}", dataset, range(job), [f"data={dataset}", name])
    return lambda form: command(f"compare sweep --format {form}")[1]


def test_names_stay_text_in_markdown_and_csv(oddly_named):
    rows, page = cells_of(oddly_named("markdown"))
    assert rows[0][1:-1] == [row[0] for row in rows[1:]] == [name.replace("\x1b", r"\x1b") for name in NAMES]
    assert not page.xpath("//em | //b | //code | //a")
    rows = list(csv.reader(io.StringIO(oddly_named("csv"))))
    assert [row[0] for row in rows[1:]] == [*NAMES[:2], "'=1+1", NAMES[3]]
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_names_stay_text_in_latex(oddly_named):
    table = oddly_named("latex")
    assert r"a\_b \& 5\% \$x\$ \#1 \{\textbackslash{}input\{none\}\} \textasciitilde{}" in table
    assert "\n{[}1{]} {*}x{*} " in table


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles(oddly_named):
    document = rf"\documentclass{{article}}\begin{{document}}{oddly_named('latex')}\end{{document}}"
    Path("paper.tex").write_text(document, encoding="utf-8")
    compiled = subprocess.run(["pdflatex", "-interaction=nonstopmode", "paper.tex"], capture_output=True)
    assert compiled.returncode == 0, compiled.stdout


def test_test_sets_of_one_name_are_told_apart_by_their_texts(command):
    for job, file in enumerate(["plain.csv", "noisy.csv"]):
        rows = write(f"sweep/{job}", "mine", range(job), [f"data.test={file}"]) / "predictions.jsonl"
        rows.write_text(rows.read_text().replace("A text.", file))
    rows, _ = cells_of(command("compare sweep --format markdown")[1])
    assert rows[0][1:3] == ["mine (data.test=plain.csv)", "mine (data.test=noisy.csv)"]
    assert rows[1][1:3] == ["100.0", "97.5"]
