import numpy as np
import pytest

from textent.app.composition import compose_model
from textent.builtin import hybrid_model, multilingual_model
from textent.cascade import Cascade
from textent.combiners.hybrid import Hybrid
from textent.components import describe
from textent.edits import Outcome
from textent.engines.general import GeneralEngine
from textent.engines.neural.engine import NeuralEngine
from textent.errors import SettingError
from textent.labels import Label
from textent.model import Model
from textent.neural.hub import model_folders
from textent.neural.models import BASE, LARGE, PINS, SMALL
from textent.pairs import Pair
from textent.reports.explanation import explanation_data
from textent.reports.explanation_terminal import explanation_text

PROVED = [
    Pair("No student passed the exam.", "No tall student passed the exam.", gold=Label.ENTAILMENT),
    Pair("The farmer bought a poodle.", "A dog was bought by the farmer.", gold=Label.ENTAILMENT),
    Pair("The jar holds five coins.", "The jar holds nine coins.", gold=Label.CONTRADICTION),
]
BARRED = [
    Pair("The farmer does not own a dog.", "The farmer does not own an animal.", gold=Label.UNKNOWN),
    Pair("If the baker smiled, the tailor waved.", "The baker smiled.", gold=Label.UNKNOWN),
    Pair("Ruth toured Peru.", "Ruth toured Chile.", gold=Label.UNKNOWN),
]
JUDGED = [
    Pair("The ferry sank off Crete on Monday.", "A ship went down.", gold=Label.ENTAILMENT),
    Pair("A man is cooking rice.", "The man is cooking for his sister.", gold=Label.UNKNOWN),
    Pair("The twins are fast asleep in bed.", "The twins are playing tennis.", gold=Label.CONTRADICTION),
]
PAIRS = PROVED + BARRED + JUDGED


@pytest.fixture
def hybrid():
    return hybrid_model(SMALL)


def model_alone():
    return Model(cascade=Cascade(engines=[NeuralEngine(model=SMALL)]))


def test_it_is_right_where_its_model_alone_is_not(hybrid):
    gold = [pair.gold for pair in PAIRS]
    assert hybrid.predict(PAIRS) == gold != model_alone().predict(PAIRS)


def test_a_proof_is_shown_as_the_reason(hybrid):
    for prediction in hybrid.explain(PROVED):
        assert prediction.grounds.proved
        assert prediction.grounds.reason.startswith("proved: ")
        assert "neural" not in prediction.grounds.decided_by
        assert explanation_data(prediction)["caveat"] is None


def test_a_judgement_comes_with_the_models_scores(hybrid):
    for prediction in hybrid.explain(JUDGED):
        assert not prediction.grounds.proved
        assert prediction.grounds.reason.startswith("judged by neural")
        share = prediction.results[-1].probabilities[Label.ENTAILMENT]
        assert f"entailment {share:.0%}" in explanation_text(prediction)


def test_the_signals_are_named_where_they_outweigh_the_model(hybrid):
    overruled = [
        prediction
        for prediction, own in zip(hybrid.explain(BARRED), model_alone().predict(BARRED), strict=True)
        if own is not prediction.label
    ]
    assert overruled
    for prediction in overruled:
        assert "neural" not in prediction.grounds.decided_by
        assert prediction.grounds.weights[0][1] > 0


def test_unrelated_sentences_are_unknown(hybrid):
    sentences = [
        "A woman is painting the fence.",
        "Exports fell in Ghana.",
        "The kettle boiled.",
        "Two foxes crossed a frozen lake.",
    ]
    pairs = [Pair(text, other) for text in sentences for other in sentences if other != text]
    assert Label.CONTRADICTION in model_alone().predict(pairs)
    assert set(hybrid.predict(pairs)) == {Label.UNKNOWN}


def test_a_users_rule_outweighs_the_model(tmp_path):
    (rules := tmp_path / "rules.tsv").write_text("text\thypothesis\nblorp\tviolin\n")
    pair = Pair(
        "After a long night shift at the northern plant, the tired crew replaced a blorp.",
        "The crew replaced a violin.",
    )
    overrides = ["experiment=hybrid_small"]
    assert compose_model(overrides).predict([pair]) != [Label.ENTAILMENT]
    [prediction] = compose_model([*overrides, f"rules=builtin+wordnet+{rules}"]).explain([pair])
    assert (prediction.label, prediction.grounds.proved) == (Label.ENTAILMENT, True)


@pytest.mark.parametrize("doubt", [0.0, 1.0])
def test_the_second_model_reads_only_what_is_in_doubt(doubt):
    model = hybrid_model(SMALL, SMALL)
    model.cascade.combiner = Hybrid(doubt=doubt)
    was_read = [
        each.results[-1].outcome is not Outcome.NEUTRAL for each in model.explain(PROVED + JUDGED[:1])
    ]
    assert was_read == [False] * len(PROVED) + [doubt == 0]


def test_a_verdict_does_not_depend_on_the_other_pairs():
    model = hybrid_model(SMALL, SMALL)
    alone = np.concatenate([model.score([pair])[1] for pair in PAIRS])
    np.testing.assert_array_equal(model.score(PAIRS)[1], alone)


def test_the_model_reads_the_text_as_it_was_written(hybrid):
    pair = Pair("A rotten ladder was bought by the dentist.", "The dentist purchased something unsafe.")
    [in_cascade], [alone] = hybrid.explain([pair]), model_alone().explain([pair])
    assert any(result.rewritten for result in in_cascade.results)
    assert in_cascade.results[-1].distance == alone.results[0].distance


def test_training_learns_a_sets_own_convention(hybrid, tmp_path):
    one_scene = BARRED[2]._replace(gold=Label.CONTRADICTION)
    hybrid.fit([one_scene, *PROVED, *JUDGED] * 10)
    hybrid.save(tmp_path)
    assert Model.load(tmp_path).predict([one_scene]) == [Label.CONTRADICTION]


def test_only_the_models_that_the_weights_were_fitted_for_are_called_calibrated():
    assert hybrid_model(BASE, LARGE).is_calibrated
    assert multilingual_model("de").is_calibrated
    assert not hybrid_model(SMALL).is_calibrated


def test_equal_and_empty_texts_are_settled_before_either(hybrid):
    pairs = [Pair("It rains.", "It rains."), Pair("", "It rains."), Pair("It rains.", "")]
    assert [each.label for each in hybrid.explain(pairs)] == [Label.ENTAILMENT, Label.UNKNOWN, Label.UNKNOWN]


def test_word_overlap_alone_is_no_proof(light):
    engines = [GeneralEngine(rules="builtin"), NeuralEngine(model=SMALL)]
    model = Model(annotator=light, cascade=Cascade(engines=engines, combiner=Hybrid()))
    [prediction] = model.explain([Pair("The big dog bit the man.", "The dog bit the man.")])
    assert (prediction.grounds.proved, prediction.grounds.reason) == (False, "judged by neural")


def test_another_language_needs_no_parser():
    [folder] = model_folders([(SMALL, PINS[SMALL].revision)])
    [prediction] = multilingual_model("de", str(folder)).explain(
        [Pair("Der alte Hund bellt.", "Der Hund bellt.")]
    )
    assert (prediction.label, prediction.grounds.decided_by) == (Label.ENTAILMENT, ("neural",))


def test_it_needs_the_neural_engine(light):
    with pytest.raises(SettingError, match="needs the engine neural"):
        Model(annotator=light, cascade=Cascade(combiner=Hybrid())).predict(PAIRS)


@pytest.mark.parametrize(
    ("overrides", "model"),
    [
        (["experiment=hybrid"], hybrid_model),
        (["experiment=hybrid_small"], lambda: hybrid_model(SMALL)),
        (["experiment=best"], lambda: hybrid_model(BASE, LARGE)),
        (["experiment=multilingual", "language=it"], lambda: multilingual_model("it")),
    ],
)
def test_each_preset_is_the_named_system(overrides, model):
    assert describe(compose_model(overrides)) == describe(model())


@pytest.mark.parametrize("combiner", ["sum", "vote", "learned"])
def test_the_engine_works_under_other_combiners(combiner):
    model = compose_model(["engine=neg+neural", f"engines.neural.model={SMALL}", f"combiner={combiner}"])
    model.fit(JUDGED * 10)
    assert model.predict(JUDGED) == [pair.gold for pair in JUDGED]
