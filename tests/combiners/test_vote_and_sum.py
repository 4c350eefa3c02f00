from dataclasses import dataclass

import pytest

from textent.cascade import Cascade
from textent.combiners.combiner import Decision, PairCombiner
from textent.combiners.sum import Sum
from textent.combiners.vote import Vote
from textent.edits import EPSILON, Outcome, Relation
from textent.engines.engine import Finding
from textent.engines.general import GeneralEngine
from textent.engines.specialised import NOTHING, SpecialisedEngine, explained_edit
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.verdicts import Grounds

E, C, U = Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN


@dataclass(kw_only=True)
class First(SpecialisedEngine):
    """Does as the text's first word says: `yes8` applies an entailment rule of probability 0.8."""

    name, span, word = "first", 1, 0

    def examine(self, pair):
        order = pair.text[self.word].form
        if order == "idle":
            return NOTHING
        relation = Relation.FORWARD if order.startswith("yes") else Relation.EXCLUSION
        return Finding([explained_edit(pair, [self.word], [0], relation, order, int(order[-1]) / 10)])


@dataclass(kw_only=True)
class Second(First):
    name, span, word = "second", 2, 1


def model_of(light, combiner, *others):
    engines = [First(threshold=1.0), Second(threshold=1.0), *others]
    return Model(annotator=light, cascade=Cascade(engines=engines, combiner=combiner))


@pytest.mark.parametrize(
    ("text", "plain", "positive_first", "neutral_first", "literal_sum"),
    [
        ("idle idle", U, U, U, U),
        ("yes8 idle", E, E, U, E),
        ("yes8 yes9", E, E, E, E),
        ("no7 idle", C, C, C, E),
        ("no7 yes5", C, C, C, C),
        ("no7 no7", C, C, C, C),
    ],
)
def test_two_engines_under_each_combiner(light, text, plain, positive_first, neutral_first, literal_sum):
    combiners = [
        Vote(),
        Sum(),
        Vote(literal=True),
        Vote(literal=True, precedence="neutral"),
        Sum(literal=True),
    ]
    verdicts = [model_of(light, combiner).predict([Pair(text, "owl")])[0] for combiner in combiners]
    assert verdicts == [plain, plain, positive_first, neutral_first, literal_sum]


@pytest.mark.parametrize("combiner", [Vote(), Sum()])
def test_general_says_whether_the_hypothesis_is_covered(light, combiner):
    model = model_of(light, combiner, GeneralEngine(rules="none"))
    texts = ["idle idle owl", "yes8 idle hen", "no7 idle hen"]
    assert model.predict([Pair(text, "owl") for text in texts]) == [E, U, C]


def test_edits_are_priced_by_the_papers_schema(light):
    (prediction,) = model_of(light, Vote()).explain([Pair("yes8 no7", "owl")])
    assert [result.distance for result in prediction.results] == pytest.approx(
        [0.2 + EPSILON, 1.7 + 2 * EPSILON]
    )


def test_sum_learns_when_weak_edits_add_up_to_unknown(light):
    model = model_of(light, Sum())
    model.fit([Pair("yes9 yes8", "owl", gold=E), Pair("yes5 yes5", "owl", gold=U)] * 5)
    assert model.predict([Pair("yes9 yes9", "owl"), Pair("yes4 yes5", "owl")]) == [E, U]


def test_literal_sum_never_goes_below_the_engines_thresholds(light):
    model = model_of(light, Sum(literal=True))
    model.fit(
        [Pair("yes9 idle", "owl", gold=E), Pair("no7 idle", "owl", gold=C), Pair("no7 no7", "owl", gold=C)]
        * 5
    )
    assert model.predict([Pair("no7 idle", "owl"), Pair("no7 yes5", "owl")]) == [E, C]


def test_equal_and_empty_texts_are_settled_before_any_engine(light):
    model = model_of(light, Vote())
    equal, *empty = model.explain(
        [Pair("no7 no7", "no7  no7"), Pair("", "owl"), Pair("no7 no7", " "), Pair("", "")]
    )
    assert equal.label is E
    assert {(result.outcome, result.distance) for result in equal.results} == {(Outcome.POSITIVE, EPSILON)}
    assert [prediction.label for prediction in empty] == [U, U, U]


def test_order_is_by_span_unless_given():
    def names(order):
        return [
            engine.name
            for engine in Cascade(engines=[GeneralEngine(), Second(), First()], order=order).engines
        ]

    assert (names("span"), names("given")) == (["first", "second", "general"], ["general", "second", "first"])


def test_a_users_combiner_sees_each_pairs_results(light):
    @dataclass(kw_only=True)
    class LastWord(PairCombiner):
        def combine(self, results):
            label = E if results[-1].outcome is Outcome.POSITIVE else U
            return Decision(label, 0.8, Grounds(f"{results[-1].engine} had the last word"))

    agreed, silent = model_of(light, LastWord()).explain([Pair("no7 yes8", "owl"), Pair("yes8 idle", "owl")])
    assert (agreed.label, silent.label, agreed.confidence) == (E, U, pytest.approx(0.8))
    assert agreed.grounds.reason == "second had the last word"
