import math

import numpy as np
import pytest

from textent.annotation.light import LightAnnotator
from textent.cascade import Cascade
from textent.combiners.learned import Learned
from textent.corpora.monothematic import bundled_pairs
from textent.engines.general import GeneralEngine
from textent.engines.num import NumEngine
from textent.errors import SettingError
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair

TRAIN, TEST = (list(bundled_pairs("num", split)) for split in ("train", "test"))


def system(**settings):
    return Model(cascade=Cascade(engines=[NumEngine(), GeneralEngine()], combiner=Learned()), **settings)


@pytest.fixture(scope="module")
def trained():
    model = system()
    model.fit(TRAIN)
    return model


def test_it_learns_to_trust_the_engine_that_knows(trained):
    predictions = trained.explain(TEST)
    assert np.mean([each.label is each.pair.gold for each in predictions]) > 0.9
    assert "num" in predictions[1].grounds.decided_by


def test_the_weights_add_up_to_the_log_odds(trained):
    decisions = trained.cascade.decide(trained.cascade.judge(trained.measure(TEST)))
    for index, probabilities in enumerate(decisions.probabilities):
        second, first = sorted(probabilities)[-2:]
        pulls = [pull for _, pull in decisions.grounds(index).weights]
        assert sum(pulls) == pytest.approx(math.log(first / second))


def test_a_verdict_depends_neither_on_the_batch_nor_on_saving(trained, tmp_path):
    trained.save(tmp_path / "model")
    odd = [
        Pair("", "Rain fell."),
        Pair("...", "?"),
        Pair("The.", "Not a."),
        Pair("Rain " * 300, "Rain fell."),
    ]
    together = trained.score([*TEST[:6], *odd])[1]
    loaded = Model.load(tmp_path / "model")
    np.testing.assert_allclose([loaded.score([pair])[1][0] for pair in [*TEST[:6], *odd]], together)


def test_it_works_in_any_language_without_a_parse():
    goods = ["Brot", "Käse", "Milch", "Wein", "Obst", "Fisch", "Salz", "Mehl", "Reis", "Honig"]
    pairs = [
        Pair(f"Der Laden verkauft heute {good}.", f"Der Laden verkauft {claim}.", gold=gold)
        for good in goods
        for claim, gold in ((good, Label.ENTAILMENT), (f"kein {good}", Label.NOT_ENTAILMENT))
    ]
    model = Model(annotator=LightAnnotator(language="de"), cascade=Cascade(combiner=Learned()))
    model.fit(pairs[:16])
    assert model.predict(pairs[16:]) == [pair.gold for pair in pairs[16:]]


def test_the_objective_moves_the_decision():
    """Nothing tells these pairs apart, and a third are entailments."""
    labels = [Label.ENTAILMENT, Label.NOT_ENTAILMENT, Label.NOT_ENTAILMENT] * 10
    pairs = [Pair("Rain fell.", "Snow fell.", gold=gold) for gold in labels]
    for objective, expected in (("accuracy", Label.NOT_ENTAILMENT), ("f1", Label.ENTAILMENT)):
        model = system(objective=objective)
        model.fit(pairs)
        assert model.predict(pairs[:1]) == [expected]


def test_it_says_what_is_wrong():
    with pytest.raises(SettingError, match="must be trained"):
        system().predict(TEST[:1])
    with pytest.raises(SettingError, match="penalty"):
        Learned(penalty=0)
