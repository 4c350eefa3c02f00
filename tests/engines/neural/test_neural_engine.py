import subprocess
import sys

import numpy as np
import pytest

from textent.cascade import Cascade
from textent.combiners.vote import Vote
from textent.engines.general import GeneralEngine
from textent.engines.neural.engine import NeuralEngine
from textent.errors import ResourceError, SettingError
from textent.labels import Label
from textent.model import Model
from textent.neural.models import SMALL
from textent.neural.scorer import NeuralScorer
from textent.pairs import Pair

PAIRS = [
    Pair("The ferry sank off Crete on Monday.", "A ship went down.", "1", Label.ENTAILMENT),
    Pair("The shop is closed all day today.", "The shop is open today.", "2", Label.CONTRADICTION),
    Pair("A woman is reading on a bench.", "The woman is reading a novel.", "3", Label.UNKNOWN),
    Pair("Two boys are kicking a ball in the rain.", "Children are playing.", "4", Label.ENTAILMENT),
    Pair("Nobody came to the meeting.", "Many people came to the meeting.", "5", Label.CONTRADICTION),
    Pair("A man is cooking rice.", "The man is cooking for his sister.", "6", Label.UNKNOWN),
]
GOLD = [pair.gold for pair in PAIRS]


def small(**settings):
    return NeuralEngine(model=SMALL, **settings)


def model_of(annotator, *engines):
    return Model(annotator=annotator, cascade=Cascade(engines=list(engines), combiner=Vote()))


def scored(engine, annotator, pairs):
    return engine.measure(annotator.annotate(pairs)).probabilities(range(len(pairs)))


@pytest.fixture
def inputs_read(monkeypatch):
    read, run = [], NeuralScorer.run
    monkeypatch.setattr(NeuralScorer, "run", lambda self, inputs: read.extend(inputs) or run(self, inputs))
    return read


def test_it_tells_the_three_labels_untrained(light):
    assert model_of(light, small()).predict(PAIRS) == GOLD


def test_both_precisions_agree_with_plain_transformers(light, small_folder, plain_probabilities):
    # Past 128 tokens, DeBERTa's distances share buckets.
    pairs = [*PAIRS, Pair("It rained. " * 45 + "Then a tall man painted the door.", "The door is wet.")]
    rows = plain_probabilities(small_folder, pairs)
    expected = [[row["entailment"], row["contradiction"], row["neutral"]] for row in rows]
    np.testing.assert_allclose(scored(small(precision="full"), light, pairs), expected, atol=1e-4)
    np.testing.assert_allclose(scored(small(), light, pairs), expected, atol=0.15)
    assert np.median(np.abs(scored(small(), light, pairs) - expected)) < 0.002


def test_a_score_does_not_depend_on_the_other_pairs(light, score_cache):
    together = scored(small(), light, PAIRS)
    for pair, row in zip(PAIRS, together, strict=True):
        next(score_cache.glob("scores-*")).unlink()
        np.testing.assert_allclose(scored(small(), light, [pair])[0], row, atol=1e-5)


def test_each_pair_is_paid_for_once(light, parser, inputs_read):
    first = scored(small(), light, PAIRS + PAIRS)
    again = scored(small(threshold=0.2, max_tokens=100), parser, PAIRS[::-1])
    assert len(inputs_read) == len(PAIRS)
    assert (again[::-1] == first[: len(PAIRS)]).all()


def test_a_damaged_cache_is_rebuilt(light, score_cache, inputs_read, caplog):
    before = scored(small(), light, PAIRS[:1])
    next(score_cache.glob("scores-*")).write_bytes(b"rubbish" * 999)
    for _ in range(2):
        assert (scored(small(), light, PAIRS[:1]) == before).all()
    assert len(inputs_read) == 2
    assert "damaged" in caplog.text


def test_cached_scores_need_no_pytorch(light, score_cache):
    scored(small(), light, PAIRS[:1])
    script = f"""
import sys
from pathlib import Path
from textent.resources import content_cache
content_cache.cache_folder = lambda: Path({str(score_cache)!r})
from textent.annotation.light import LightAnnotator
from textent.engines.neural.engine import NeuralEngine
from textent.pairs import Pair
pairs = LightAnnotator().annotate([Pair{tuple(PAIRS[0][:2])!r}])
assert NeuralEngine(model={SMALL!r}).measure(pairs).distances[0] < 0.5
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_equal_and_empty_texts_need_no_model(light, inputs_read):
    pairs = [Pair("It rains.", "It rains."), Pair("", "It rains."), Pair("It rains.", " ")]
    labels = [prediction.label for prediction in model_of(light, small()).explain(pairs)]
    assert labels == [Label.ENTAILMENT, Label.UNKNOWN, Label.UNKNOWN]
    assert not inputs_read


def test_a_marker_in_the_text_stays_text(toy_model, light, inputs_read):
    engine = NeuralEngine(model=str(toy_model(["entailment", "neutral"])))
    scored(engine, light, [Pair("He typed [SEP] twice.", "He typed."), PAIRS[0]])
    separator = inputs_read[0].ids[-1]
    assert [one.ids.count(separator) for one in inputs_read] == [2, 2]


def test_a_threshold_moves_the_verdict(light):
    assert set(model_of(light, small(threshold=1.0)).predict(PAIRS)) == {Label.ENTAILMENT}


def test_training_learns_what_the_labels_count_as_a_contradiction(light):
    lenient = [
        pair._replace(gold=Label.CONTRADICTION) if pair.gold is Label.UNKNOWN else pair for pair in PAIRS
    ]
    lenient[2] = PAIRS[2]
    model = model_of(light, small())
    model.fit(lenient * 10)
    assert model.predict(PAIRS[:2]) == GOLD[:2]
    assert model.cascade.engines[0].contradiction_share < 0.5


def test_a_saved_model_keeps_its_revision_and_its_verdicts(light, small_folder, score_cache, tmp_path):
    model = model_of(light, GeneralEngine(rules="builtin"), small())
    model.fit(PAIRS * 3)
    labels, probabilities = model.score(PAIRS)
    model.save(tmp_path / "saved")
    next(score_cache.glob("scores-*")).unlink()
    loaded = Model.load(tmp_path / "saved")
    assert loaded.cascade.engines[-1].revision == small_folder.name
    assert loaded.predict(PAIRS) == labels
    np.testing.assert_allclose(loaded.score(PAIRS)[1], probabilities, atol=1e-4)


def test_without_the_extra_it_says_what_to_install(light, toy_model, monkeypatch):
    engine = NeuralEngine(model=str(toy_model(["entailment", "neutral"])))
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(ResourceError, match=r"pip install .*\[neural\]"):
        scored(engine, light, PAIRS)


def test_an_english_model_refuses_another_language(light):
    with pytest.raises(SettingError, match="English alone"):
        model_of(type(light)(language="de"), small())


@pytest.mark.parametrize(
    "setting", [{"max_tokens": 5}, {"excerpts": 0}, {"threshold": 2}, {"device": "abacus"}]
)
def test_a_bad_setting_is_named(light, setting):
    with pytest.raises(SettingError, match=next(iter(setting))):
        scored(small(**setting), light, PAIRS[:1])
