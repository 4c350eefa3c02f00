import json
import random
import re
from pathlib import Path

import pandas
import pyarrow
import pytest
from pyarrow.parquet import write_table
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
    tracked = re.search(r"textent ui ([0-9a-f]{32})", shown)[1]
    folder, from_mlflow, builtin = json.loads(
        command(f"compare sweep {tracked} builtin --gold demo --json")[1]
    )["systems"]
    accuracy = json.loads(Path("sweep/0/metrics.json").read_bytes())["test"]["accuracy"]
    assert (folder["name"], folder["score"], from_mlflow["score"]) == ("job 0", accuracy, accuracy)
    assert builtin["won"] > builtin["lost"]
    assert f"{100 * accuracy:.1f}% accuracy" in command("compare sweep/0")[1]


@pytest.fixture
def gold():
    labels = random.Random(0).choices(["entailment", "neutral", "contradiction"], k=30)
    hypotheses = [f"Claim {number}." for number in range(30)]
    return pandas.DataFrame({"premise": "A text.", "hypothesis": hypotheses, "label": labels})


@pytest.fixture
def score(command, gold):
    """The accuracy of the file `mine`, or the message that refuses it."""

    def run(flags=""):
        gold.to_csv("gold.csv", index=False)
        status, shown = command(f"compare mine --gold gold.csv --json {flags}")
        return shown if status else json.JSONDecoder().raw_decode(shown)[0]["systems"][0]["score"]

    return run


def shuffled(gold, *columns):
    return gold.rename(columns={"label": "prediction"})[[*columns, "prediction"]].sample(
        frac=1, random_state=0
    )


IDS = {
    "counted": range(1, 31),
    "reversed": range(30, 0, -1),
    "coded": [f"q-{number}" for number in range(30)],
}


@pytest.mark.parametrize("ids", IDS)
@pytest.mark.parametrize(
    ("in_gold", "in_mine"),
    [("id", "example_id"), ("example_id", "example_id"), ("uid", "qid"), ("id", "key")],
)
def test_ids_are_matched_under_any_name(score, gold, in_gold, in_mine, ids):
    gold[in_gold] = list(IDS[ids])
    shuffled(gold, in_gold).rename(columns={in_gold: in_mine}).to_csv("mine", index=False)
    assert score() == 1


@pytest.mark.parametrize("write", ["to_csv", "to_json", "to_parquet"])
@pytest.mark.parametrize("ids", [None, "counted", "coded"])
def test_pandas_row_index_gives_the_gold_rows(score, gold, write, ids):
    if ids:
        gold["id"] = list(IDS[ids])
    getattr(shuffled(gold), write)("mine")
    assert score() == 1


def test_ids_that_became_floats(score, gold):
    gold["id"] = [f"{number:03}" for number in range(30)]
    shuffled(gold, "id").astype({"id": float}).to_csv("mine", index=False)
    assert score() == 1


def test_without_ids_the_quoted_pairs_are_matched(score, gold):
    shuffled(gold, "hypothesis").to_csv("mine", index=False)
    assert score() == 1


def test_ids_of_groups_give_way_to_those_of_pairs(score, gold):
    gold["id"], gold["doc_id"] = IDS["coded"], [1, 2, 3] * 10
    shuffled(gold, "doc_id", "id").rename(columns={"id": "example_id"}).to_csv("mine", index=False)
    assert score() == 1


def test_a_gap_in_the_index_is_refused(score, gold):
    shuffled(gold).rename(index={2: None}).to_csv("mine")
    assert "does not match the gold ids" in score()


def test_doubtful_ids_are_refused(score, gold):
    gold["id"] = range(29, -1, -1)
    shuffled(gold).to_csv("mine")
    assert "ids, their row numbers" in score()
    shuffled(gold, "id").rename(columns={"id": "rank"}).to_csv("mine", index=False)
    assert "--id-column 'rank'" in score()
    assert score("--id-column rank") == 1
    shuffled(gold).assign(example_id=IDS["coded"]).to_csv("mine", index=False)
    assert "does not match the gold ids" in score()


def test_a_system_that_is_always_wrong_scores_nothing(score, gold):
    wrong = gold["label"].map(
        {"entailment": "neutral", "neutral": "contradiction", "contradiction": "entailment"}
    )
    gold.assign(id=IDS["counted"], predicted_class=wrong).to_csv("mine", index=False)
    assert score() == 0


def test_numbered_verdicts_need_their_order(score, gold):
    order = ["contradiction", "entailment", "neutral"]
    gold["label"].map(order.index).rename(None).to_csv("mine")
    assert "--labels entailment,unknown,contradiction" in score()
    assert score(f"--labels {','.join(order)}") == 1


def test_predictions_alone_ask_for_gold(command):
    Path("mine.txt").write_text("1 YES")
    status, shown = command("compare mine.txt")
    assert (status, "--gold" in shown) == (1, True)


@pytest.mark.parametrize(
    "names", [["entailment", "neutral", "contradiction"], ["LABEL_0", "LABEL_1", "LABEL_2"]]
)
def test_a_parquet_gold_file_keeps_its_own_label_names(command, gold, names):
    order = ["contradiction", "entailment", "neutral"]
    gold["label"].map(order.index).rename(None).to_csv("mine")
    numbered = gold.assign(label=gold["label"].map((order if "LABEL_0" in names else names).index))
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": {"names": names}}}})}
    write_table(pyarrow.Table.from_pandas(numbered).replace_schema_metadata(metadata), "gold.parquet")
    assert "100.0% accuracy" in command(f"compare mine --gold gold.parquet --labels {','.join(order)}")[1]


@pytest.mark.parametrize(
    ("column", "flags"),
    [("example_id", ""), ("example_id", "--id-column example_id"), ("rank", "--id-column rank")],
)
def test_a_run_keeps_the_ids_that_its_file_had_under_another_name(command, gold, column, flags):
    gold[column] = random.Random(1).sample(range(1, 31), 30)
    gold.to_csv("gold.csv", index=False)
    shuffled(gold, column).to_csv("mine", index=False)
    command("run annotator=light data.test=gold.csv tracking=none hydra.run.dir=run")
    assert json.loads(command(f"compare run mine --json {flags}")[1])["systems"][1]["score"] == 1
