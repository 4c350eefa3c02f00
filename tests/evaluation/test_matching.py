import pytest

from textent.errors import DataError
from textent.evaluation.matching import verdicts_on
from textent.evaluation.submissions import Answer, Submission
from textent.labels import THREE_WAY
from textent.pairs import Pair

E, C, U = THREE_WAY
GOLD = [Pair("", "It rains.", "1", E), Pair("", "It snows.", "1", C), Pair("", "It hails.", "2", U)]


def verdicts(*answers, gold=GOLD):
    return verdicts_on(gold, Submission("mine", [Answer(*answer) for answer in answers]))


def test_repeated_ids_are_told_apart_by_their_hypotheses():
    assert verdicts(("2", U, "It hails."), ("1", C, "it snows"), ("1", E, "it rains")) == [E, C, U]


def test_repeated_ids_without_hypotheses_keep_their_order():
    assert verdicts(("2", U), ("1", C), ("1", E)) == [C, E, U]


def test_an_unlabelled_pair_needs_no_answer_and_may_have_one():
    gold = [Pair("", "", "0"), GOLD[2]]
    assert verdicts(("2", E), gold=gold) == verdicts(("0", C), ("2", E), gold=gold) == [E]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([("1", E), ("2", E)], "without a prediction: '1'"),
        ([("1", E), ("1", E), ("2", E), ("2", C)], "without a gold pair: '2'"),
        ([("", E), ("", E)], "2 predictions for 3"),
    ],
)
def test_other_ids_are_refused(answers, message):
    with pytest.raises(DataError, match=message):
        verdicts(*answers)


def test_another_set_with_the_same_ids_is_refused():
    with pytest.raises(DataError, match="about other pairs"):
        verdicts(("2", E, "Prices fell."), gold=GOLD[2:])
