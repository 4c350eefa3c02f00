import json

import numpy as np
import pytest

from textent.engines.neural.engine import NeuralEngine
from textent.errors import ResourceError, SettingError
from textent.pairs import Pair

PAIRS = [Pair("a cat sat on the mat", "a cat sat"), Pair("dogs bark", "birds sing loudly")]
THREE = ["entailment", "neutral", "contradiction"]


def scored(folder, annotator, pairs=PAIRS, **settings):
    engine = NeuralEngine(model=str(folder), **settings)
    return engine.measure(annotator.annotate(pairs)).probabilities(range(len(pairs)))


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("labels", "family", "columns"),
    [
        (["NEUTRAL", "CONTRADICTION", "ENTAILMENT"], "bert", ["ENTAILMENT", "CONTRADICTION", "NEUTRAL"]),
        (["not_entailment", "entailment"], "roberta", ["entailment", None, "not_entailment"]),
        (["entails", "neutral"], "deberta-v2", ["entails", None, "neutral"]),
    ],
)
def test_the_labels_come_from_the_config(toy_model, light, plain_probabilities, labels, family, columns):
    folder = toy_model(labels, family)
    expected = [[row.get(name, 0) for name in columns] for row in plain_probabilities(folder, PAIRS)]
    np.testing.assert_allclose(scored(folder, light, precision="full"), expected, atol=1e-5)
    np.testing.assert_allclose(scored(folder, light), expected, atol=0.02)


@pytest.mark.parametrize(
    "labels",
    [
        ["LABEL_0", "LABEL_1"],
        ["0", "1", "2"],
        ["positive", "neutral"],
        ["entailment"],
        ["entails", "entailment"],
    ],
)
def test_labels_that_cannot_be_told_are_refused(tmp_path, light, labels):
    (tmp_path / "config.json").write_text(json.dumps({"id2label": dict(enumerate(labels))}))
    with pytest.raises(SettingError, match=r"engines\.neural\.labels"):
        scored(tmp_path, light)


def test_a_user_can_name_the_labels(toy_model, light):
    folder = toy_model(["LABEL_0", "LABEL_1", "LABEL_2"])
    forward, backward = (scored(folder, light, labels=labels) for labels in (THREE, THREE[::-1]))
    assert (forward[:, [1, 0, 2]] == backward).all()
    with pytest.raises(SettingError, match="3 outputs"):
        scored(folder, light, labels=THREE[:2])


def test_new_weights_get_new_scores_and_do_not_pass_for_the_old(toy_model, light):
    folder = toy_model(THREE)
    trained = NeuralEngine(model=str(folder))
    trained.prepare(light)
    before = scored(folder, light, revision=trained.revision)
    assert (scored(toy_model(THREE, seed=1), light) != before).all()
    with pytest.raises(ResourceError, match="revision"):
        scored(folder, light, revision=trained.revision)


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_the_window_is_the_models_own(toy_model, light, family):
    pairs = [Pair("a " * length, "b") for length in range(120, 128)] + [
        Pair("z" * 90 + "-y" * 200, "x " * 300)
    ]
    np.testing.assert_allclose(scored(toy_model(THREE, family), light, pairs).sum(axis=1), 1, atol=1e-5)


def test_a_models_own_code_is_never_run(toy_model, light, tmp_path):
    folder = toy_model(THREE)
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    classes = {"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"}
    edit_config(folder, model_type="own", auto_map=classes)
    with pytest.raises(ResourceError, match="never run"):
        scored(folder, light)
    assert not (tmp_path / "ran").exists()


def test_pickled_weights_are_refused(toy_model, light):
    folder = toy_model(THREE)
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(ResourceError, match="safetensors"):
        scored(folder, light)


def test_an_incomplete_model_is_refused(toy_model, light, tmp_path):
    edit_config(folder := toy_model(THREE), num_hidden_layers=3)
    with pytest.raises(ResourceError, match="lacks the weights"):
        scored(folder, light)
    (toy_model(THREE) / "tokenizer.json").unlink()
    with pytest.raises(ResourceError, match="tokenizer"):
        scored(folder, light)
    (toy_model(THREE) / "model.safetensors").write_bytes(b"half a download")
    with pytest.raises(ResourceError, match="Cannot load"):
        scored(folder, light)
    with pytest.raises(ResourceError, match="no folder"):
        scored(tmp_path / "absent", light)
