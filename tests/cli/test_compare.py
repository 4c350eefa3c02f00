import json
import re
from pathlib import Path

import pytest
from scipy.stats import binomtest

from textent.corpora.reading import read_pairs
from textent.labels import Label

PAIRS = 100


@pytest.fixture
def compare(command):
    """Compare systems that are each wrong on a range of the pairs."""

    def run(flags="", **wrong):
        gold = [f"{number},t,h{number},{'yes' if number % 2 else 'no'}" for number in range(PAIRS)]
        Path("gold.csv").write_text("\n".join(["id,text,hypothesis,label", *gold]))
        for name, errors in wrong.items():
            lines = [
                f"{number} {'YES' if number % 2 != (number in errors) else 'NO'}" for number in range(PAIRS)
            ]
            Path(name).write_text("\n".join(reversed(lines)))
        return command(f"compare {' '.join(wrong)} --gold gold.csv {flags}")[1]

    return run


def test_wins_losses_and_corrected_p_values(compare):
    first, better, alike = json.loads(compare("--json", a=range(30), b=range(25, 35), c=range(2, 31)))[
        "systems"
    ]
    assert (first["score"], better["score"], better["won"], better["lost"]) == (0.7, 0.9, 25, 5)
    assert better["p_value"] == pytest.approx(2 * binomtest(25, 30).pvalue)
    assert (alike["won"], alike["lost"], alike["p_value"]) == (2, 1, 1)


@pytest.mark.parametrize(
    ("systems", "verdict"),
    [
        ({"a": range(30)}, "a has 70.0% accuracy."),
        (
            {"a": range(30), "b": range(5)},
            "b is significantly better than a (95.0% against 70.0%, p < 0.001).",
        ),
        (
            {"a": range(5), "b": range(30)},
            "a is significantly better than b (95.0% against 70.0%, p < 0.001).",
        ),
        (
            {"a": range(5), "b": range(3)},
            "b does not differ significantly from a (97.0% against 95.0%, p = 0.500).",
        ),
    ],
)
def test_it_ends_with_one_sentence(compare, systems, verdict):
    assert compare(**systems).splitlines()[-1] == verdict


def test_rte6_is_scored_by_f_measure(compare):
    comparison = json.loads(compare("--challenge rte6 --json", a=range(1, PAIRS, 4)))
    assert (comparison["metric"], comparison["systems"][0]["score"]) == ("f1", pytest.approx(2 / 3))
    assert comparison["verdict"].endswith("above the best entry of RTE6.")


def test_an_rte_test_set_gives_the_position_in_its_challenge(command, data_folder):
    pairs = list(read_pairs(data_folder / "rte/RTE5_test.xml"))
    Path("yes.txt").write_text("".join(f"{pair.id} YES\n" for pair in pairs))
    assert sum(pair.gold is Label.ENTAILMENT for pair in pairs) == 300
    assert command("compare yes.txt --gold rte5")[1].endswith("is level with the lowest entry of RTE5.\n")
    assert "does not match the gold ids" in command("compare yes.txt --gold rte4")[1]


def test_a_run_as_a_folder_and_in_mlflow(command):
    shown = command("run annotator=light hydra.run.dir=sweep/0")[1]
    tracked = re.search(r"/runs/([0-9a-f]{32})", shown)[1]
    folder, from_mlflow, builtin = json.loads(
        command(f"compare sweep {tracked} builtin --gold demo --json")[1]
    )["systems"]
    accuracy = json.loads(Path("sweep/0/metrics.json").read_bytes())["test"]["accuracy"]
    assert (folder["name"], folder["score"], from_mlflow["score"]) == ("job 0", accuracy, accuracy)
    assert builtin["won"] > builtin["lost"]
    assert f"{100 * accuracy:.1f}% accuracy" in command("compare sweep/0")[1]


def test_predictions_alone_ask_for_gold(command):
    Path("mine.txt").write_text("1 YES")
    status, shown = command("compare mine.txt")
    assert (status, "--gold" in shown) == (1, True)
