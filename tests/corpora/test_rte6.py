import shutil

import pytest

from textent.corpora.datasets import load_dataset
from textent.corpora.rte6 import read_topics
from textent.errors import DataError
from textent.labels import Label


@pytest.fixture
def dev(rte6_sample, tmp_path):
    return shutil.copytree(rte6_sample / "RTE6_dev", tmp_path / "rte/RTE6_dev")


def test_candidates_missing_from_the_gold_file_are_negative(dev):
    pairs = list(read_topics(dev))
    positive = {pair.id: pair for pair in pairs if pair.gold is Label.ENTAILMENT}
    assert list(positive) == ["1:DOC_901_1:1", "1:DOC_901_2:3", "2:DOC_901_1:3", "3:DOC_901_2:1"]
    assert sum(pair.gold is Label.NOT_ENTAILMENT for pair in pairs) == 76
    boats = positive["2:DOC_901_1:3"]
    assert boats[:2] == ("Twelve fishing boats sank at their moorings.", "Fishing boats sank.")
    assert boats.extra == {"topic": "901"}


def test_without_a_gold_file_pairs_are_unlabelled(dev):
    (dev / "RTE6_Main_DEVSET_GS.xml").unlink()
    assert {pair.gold for pair in read_topics(dev)} == {None}


def test_a_missing_document_is_named(dev):
    (dev / "Topic_901/Corpus/DOC_901_2.xml").unlink()
    with pytest.raises(DataError, match=r"Main_evaluation_pairs.xml, line 2: .*DOC_901_2"):
        list(read_topics(dev))


def test_the_named_set_equals_its_folders_given_as_paths(dev, rte6_sample, tmp_path, monkeypatch):
    test = shutil.copytree(rte6_sample / "RTE6_test", tmp_path / "rte/RTE6_test")
    monkeypatch.setenv("TEXTENT_DATA", str(tmp_path))
    named = load_dataset("rte6")
    assert (len(named.train), len(named.test), named.ways) == (80, 80, 2)
    assert named.digests == load_dataset(train=dev, test=test).digests
