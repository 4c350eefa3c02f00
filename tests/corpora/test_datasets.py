from collections import Counter
from pathlib import Path

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from textent.corpora.datasets import dataset_from, load_dataset
from textent.corpora.monothematic import PAPER_SETS, bundled_names, bundled_pairs
from textent.corpora.named_sets import set_names
from textent.errors import DataError, ResourceError, SettingError
from textent.labels import TWO_WAY

CONF = Path(__file__).parents[2] / "conf"


@pytest.fixture
def labelled(saved):
    def save(name, *labels):
        rows = "".join(f"{name} {number},h,{label}\n" for number, label in enumerate(labels))
        return saved("text,hypothesis,label\n" + rows, f"{name}.csv")

    return save


def settings_for(name, *overrides):
    with initialize_config_dir(str(CONF / "data"), version_base=None):
        return OmegaConf.to_container(compose(name, list(overrides)))


def test_the_demo_is_the_four_sets_of_the_paper_and_unknown_pairs():
    demo = load_dataset()
    assert (demo.name, demo.ways) == ("demo", 3)
    assert len({pair.id for pair in demo.test}) == len(demo.test)
    sizes = {name: len(bundled_pairs(name, "test")) for name in PAPER_SETS}
    assert Counter(pair.extra["task"] for pair in demo.test) == sizes | {"unsupported": 26}
    assert [pair for pair in demo.test if pair.gold != "unknown"] == load_dataset("monothematic").test
    assert "model-written" in demo.notes[0]


def test_bundled_sets_are_read_as_written():
    for name in bundled_names():
        for split in ("train", "test"):
            lines = (
                (CONF.parent / f"textent/corpora/bundled/{name}.{split}.tsv").read_text("utf-8").splitlines()
            )
            found = [[pair.id, pair.text, pair.hypothesis, pair.gold] for pair in bundled_pairs(name, split)]
            assert found == [line.split("\t") for line in lines[1:]]


def test_every_named_set_has_a_config_file():
    assert {path.stem for path in (CONF / "data").glob("*.yaml")} >= set(set_names())
    assert settings_for("lex+neg") == settings_for("demo") | {"name": "lex+neg"}


def test_the_overrides_that_messages_suggest_work(saved):
    path = saved("a,b,NO\nc,d,1\n")
    overrides = [
        f"train='{path}'",
        "header=false",
        "columns.text=2",
        "labels=[NO:contradiction,1:entailment]",
    ]
    dataset = dataset_from(settings_for("demo", *overrides))
    assert [pair[:4] for pair in dataset.train] == [
        ("b", "a", "1", "contradiction"),
        ("d", "c", "2", "entailment"),
    ]


def test_own_files_replace_splits(labelled):
    mine, other = labelled("mine", "yes", "no"), labelled("other", "yes", "-")
    alone = load_dataset("demo", mine)
    assert (alone.name, len(alone.train), alone.test) == ("mine", 2, None)
    assert len(load_dataset("demo", [mine, other], other).train) == 3
    tested = load_dataset("lex", test=other)
    assert (tested.name, tested.train, len(tested.test)) == ("lex-on-other", bundled_pairs("lex", "train"), 2)
    assert load_dataset("lex", train=mine).name == "mine-on-lex"
    assert load_dataset(train=labelled("rte3", "yes", "no")).name == "own-rte3"


def test_unlabelled_and_shared_pairs_are_counted(labelled):
    path = labelled("mine", "yes", "no", "-")
    dataset = load_dataset(train=path, test=path)
    assert (len(dataset.train), len(dataset.test)) == (2, 3)
    assert "1 of 3 training pairs" in dataset.notes[0]
    assert "2 of the 3 test pairs" in dataset.notes[1]


def test_ways_follow_the_labels(labelled):
    three, two = labelled("three", "e", "c", "n"), labelled("two", "yes", "no")
    assert load_dataset(train=three).ways == 3
    assert load_dataset(train=labelled("scitail", "entails", "neutral")).ways == 2
    mixed = load_dataset(train=three, test=two)
    assert {pair.gold for pair in mixed.train} == set(TWO_WAY)
    assert "two.csv has two-way labels" in mixed.notes[0]
    with pytest.raises(DataError, match=r"data.ways=3 .*two\.csv"):
        load_dataset(train=three, test=two, ways=3)


def test_digests_follow_content_not_format(labelled, saved):
    digest = load_dataset(train=labelled("a", "yes", "no")).digests
    assert load_dataset(train=saved("t;h;gold\na 0;h;TRUE\na 1;h;FALSE\n")).digests == digest
    assert load_dataset(train=labelled("a", "no", "yes")).digests != digest


def test_sets_that_cannot_be_trained_on(labelled, tmp_path):
    with pytest.raises(DataError, match=r"one class only.*not_entailment"):
        load_dataset(train=labelled("a", "contradiction", "unknown"), ways=2)
    with pytest.raises(DataError, match=r"No pair .* data.columns.label="):
        load_dataset(train=labelled("a", "-"))
    with pytest.raises(DataError, match="is a folder"):
        load_dataset(train=tmp_path)
    with pytest.raises(SettingError, match="Did you mean 'sick'"):
        load_dataset("sik")
    with pytest.raises(SettingError, match="2 or 3"):
        load_dataset(ways=4)


@pytest.mark.parametrize(("name", "origin"), [("rte5", "NIST"), ("rte6", "NIST"), ("sick", "SemEval")])
def test_a_set_that_cannot_be_fetched_says_where_to_get_and_put_it(monkeypatch, name, origin):
    monkeypatch.delenv("TEXTENT_DATA", raising=False)
    with pytest.raises(ResourceError, match=f"{origin}.*TEXTENT_DATA=FOLDER"):
        load_dataset(name)


@pytest.mark.parametrize(("name", "train", "noted"), [("rte1", 567, 0), ("rte2", 400, 1), ("rte3", 800, 0)])
def test_the_sets_that_fetch_themselves(monkeypatch, name, train, noted):
    monkeypatch.delenv("TEXTENT_DATA", raising=False)
    dataset = load_dataset(name)
    assert (len(dataset.train), len(dataset.test), dataset.ways) == (train, 800, 2)
    assert sum("only 400 of its 800" in note for note in dataset.notes) == noted


@pytest.mark.usefixtures("data_folder")
@pytest.mark.parametrize(
    ("name", "ways", "train", "test"),
    [
        ("rte2", None, 800, [400, 400]),
        ("rte4", None, 1600, [500, 500]),
        ("rte4", 3, 600, [150, 350, 500]),
        ("rte5", None, 600, [300, 300]),
        ("rte5", 3, 600, [90, 210, 300]),
        ("sick", None, 4500, [720, 1414, 2793]),
    ],
)
def test_the_sets_of_the_data_folder(name, ways, train, test):
    dataset = load_dataset(name, ways=ways)
    assert len(dataset.train) == train
    assert sorted(Counter(pair.gold for pair in dataset.test).values()) == test
