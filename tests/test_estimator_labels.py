import pytest

from textent import Classifier
from textent.annotation.light import LightAnnotator
from textent.errors import DataError
from textent.labels import THREE_WAY
from textent.model import Model


@pytest.fixture
def classifier():
    return Classifier(system=Model(annotator=LightAnnotator()))


def test_three_numbers_need_their_meanings(classifier, demo):
    numbers = [position % 3 for position in range(len(demo.train))]
    with pytest.raises(DataError, match=r"0, 1 and 2 are ambiguous.*meanings="):
        classifier.fit(demo.train, numbers)
    classifier.set_params(meanings=list(THREE_WAY)).fit(demo.train, numbers)
    assert classifier.classes_.tolist() == [0, 1, 2]


def test_assins_labels_train_and_come_back(classifier, demo):
    labels = ["Entailment" if pair.gold == "entailment" else "None" for pair in demo.train]
    classifier.fit([*demo.train, demo.train[0]], [*labels, "Paraphrase"])
    assert classifier.classes_.tolist() == ["Entailment", "None"]


def test_tuples_score_as_pairs_and_dicts_do_over_several_batches(classifier, demo):
    train = demo.train
    classifier.fit(train)
    pairs = [*train] * (5000 // len(train))
    expected = classifier.predict_proba(pairs)
    for rows in (
        (pair[:2] for pair in pairs),
        [{"premise": pair.text, "claim": pair.hypothesis} for pair in pairs],
    ):
        assert (classifier.predict_proba(rows) == expected).all()
