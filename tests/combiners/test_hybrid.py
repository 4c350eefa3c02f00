import pytest
from textent.combiners.hybrid_kinds import Kind

from textent.app.composition import compose_model
from textent.cascade import Cascade
from textent.combiners.hybrid import Hybrid
from textent.edits import Outcome
from textent.engines.general import GeneralEngine
from textent.engines.neural.engine import SMALL_MODEL, NeuralEngine
from textent.engines.neural.reader import Reader
from textent.errors import SettingError
from textent.builtin import hybrid_model
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.reports.explanation import explanation_data

pytest.importorskip("transformers", reason="the extra `neural` is not installed")

FOR_THE_RULES = [
    Pair("The farmer does not own a dog.", "The farmer does not own an animal.", gold=Label.UNKNOWN),
    Pair("No student passed the exam.", "No tall student passed the exam.", gold=Label.ENTAILMENT),
    Pair("If the baker smiled, the tailor waved.", "The baker smiled.", gold=Label.UNKNOWN),
    Pair("The jar holds five coins.", "The jar holds nine coins.", gold=Label.CONTRADICTION),
]
FOR_THE_MODEL = [
    Pair("The ferry sank off Crete on Monday.", "A ship went down.", gold=Label.ENTAILMENT),
    Pair("A man is cooking rice.", "The man is cooking for his sister.", gold=Label.UNKNOWN),
    Pair("The twins are fast asleep in bed.", "The twins are playing tennis.", gold=Label.CONTRADICTION),
]
PAIRS = FOR_THE_RULES + FOR_THE_MODEL


@pytest.fixture
def hybrid():
    return hybrid_model(SMALL_MODEL)


def deciders(model, pairs):
    return [prediction.grounds.decided_by for prediction in model.explain(pairs)]


def test_the_model_never_reads_what_the_rules_settle(hybrid, monkeypatch):
    asked, read = [], Reader.read
    monkeypatch.setattr(
        Reader, "read", lambda self, pairs, rows: asked.extend(rows) or read(self, pairs, rows)
    )
    predictions = hybrid.explain(PAIRS)
    assert [prediction.label for prediction in predictions] == [pair.gold for pair in PAIRS]
    assert [PAIRS[row] for row in asked] == FOR_THE_MODEL
    for prediction in predictions[: len(FOR_THE_RULES)]:
        assert prediction.grounds.reason.startswith("the rules decided")
        assert prediction.results[-1].outcome is Outcome.NEUTRAL


def test_edits_are_not_given_as_the_reason_for_a_neural_verdict(hybrid):
    for prediction in hybrid.explain(FOR_THE_MODEL):
        assert prediction.grounds.decided_by == ("neural",)
        assert "not the reason" in explanation_data(prediction)["caveat"]


def test_the_model_reads_the_text_as_it_was_written(hybrid):
    pair = Pair("A rotten ladder was bought by the dentist.", "The dentist purchased something unsafe.")
    [in_cascade] = hybrid.explain([pair])
    [alone] = Model(cascade=Cascade(engines=[NeuralEngine(model=SMALL_MODEL)])).explain([pair])
    assert any(result.rewritten for result in in_cascade.results)
    assert in_cascade.results[-1].distance == alone.results[0].distance


def test_training_takes_a_kind_from_rules_that_lose_on_it(hybrid, tmp_path):
    careless = Pair("The doctor near the actor danced.", "The actor danced.", gold=Label.UNKNOWN)
    [by_model] = Model(cascade=Cascade(engines=[NeuralEngine(model=SMALL_MODEL)])).predict([FOR_THE_RULES[0]])
    assert by_model is not FOR_THE_RULES[0].gold
    hybrid.fit([FOR_THE_RULES[0]._replace(gold=by_model), careless, *FOR_THE_MODEL] * 5)
    hybrid.save(tmp_path)
    loaded = Model.load(tmp_path)
    assert Kind.DIRECTION not in loaded.cascade.combiner.trained_trust
    assert deciders(loaded, FOR_THE_RULES[:1]) == [("neural",)]


@pytest.mark.parametrize("adapt", [True, False])
def test_training_gives_a_kind_to_rules_that_clearly_win_on_it(hybrid, adapt):
    hybrid.cascade.combiner = Hybrid(trust=[], adapt=adapt)
    hybrid.cascade.engines[-1].threshold = 1.0
    hybrid.fit(PAIRS * 6)
    assert (deciders(hybrid, FOR_THE_RULES[2:3]) != [("neural",)]) is adapt


def test_equal_and_empty_texts_are_settled_before_either(hybrid):
    pairs = [Pair("It rains.", "It rains."), Pair("", "It rains."), Pair("It rains.", "")]
    assert [each.label for each in hybrid.explain(pairs)] == [Label.ENTAILMENT, Label.UNKNOWN, Label.UNKNOWN]


def test_word_overlap_alone_is_never_trusted(light):
    engines = [GeneralEngine(rules="builtin"), NeuralEngine(model=SMALL_MODEL)]
    model = Model(annotator=light, cascade=Cascade(engines=engines, combiner=Hybrid()))
    assert deciders(model, [Pair("The dog bit the man.", "The man bit the dog.")]) == [("neural",)]


def test_it_needs_the_neural_engine(light):
    with pytest.raises(SettingError, match="needs the engine neural"):
        Model(annotator=light, cascade=Cascade(combiner=Hybrid())).predict(PAIRS)


def test_the_preset_is_the_same_system(hybrid):
    preset = compose_model(["experiment=hybrid_small"]).cascade
    assert [engine.name for engine in preset.engines] == [engine.name for engine in hybrid.cascade.engines]
    assert (preset.engines[-1], preset.combiner) == (hybrid.cascade.engines[-1], hybrid.cascade.combiner)
    assert compose_model(["experiment=hybrid"]).cascade.engines[-1] == NeuralEngine()


@pytest.mark.parametrize("combiner", ["sum", "vote", "logic", "learned"])
def test_the_engine_works_under_every_combiner(combiner):
    model = compose_model(
        ["engine=neg+neural", f"engines.neural.model={SMALL_MODEL}", f"combiner={combiner}"]
    )
    model.fit(FOR_THE_MODEL * 10)
    assert model.predict(FOR_THE_MODEL) == [pair.gold for pair in FOR_THE_MODEL]
