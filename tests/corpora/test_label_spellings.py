import pytest

from textent.corpora.label_spellings import parse_labels
from textent.errors import DataError, SettingError
from textent.labels import Label

E, C, U, N = Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN, Label.NOT_ENTAILMENT


@pytest.mark.parametrize(
    ("spellings", "labels"),
    [
        (["NO", "YES"], [N, E]),
        (["NO", "YES", "UNKNOWN"], [C, E, U]),
        (["n", "e", "c"], [U, E, C]),
        (["N", "Y"], [N, E]),
        ([True, False], [E, N]),
        (["NO ENTAILMENT", "NONENTAILMENT", "non-entailment", " Entails "], [N, N, N, E]),
        ([1, 0.0, "2", -1], [U, E, C, None]),
        (["-", "", None, float("nan")], [None] * 4),
        (list(Label), list(Label)),
    ],
)
def test_spellings(spellings, labels):
    assert parse_labels(spellings) == labels


@pytest.mark.parametrize(
    "meanings",
    [
        "not_entailment,entailment",
        ["not_entailment", "entailment"],
        {1: "entailment", 0: "false"},
        "1=yes,0:false",
    ],
)
def test_zero_and_one_need_their_meanings(meanings):
    with pytest.raises(DataError, match=r"ambiguous.*data.labels=.*--labels"):
        parse_labels([0, 1])
    assert parse_labels([0, 1], meanings) == [N, E]


def test_given_meanings_are_checked_and_never_eked_out_by_a_guess():
    with pytest.raises(SettingError, match="'entialment'"):
        parse_labels([0], ["entialment"])
    with pytest.raises(DataError, match="unknown label '2'"):
        parse_labels([0, 1, 2], ["entailment", "not_entailment"])


def test_a_late_unknown_makes_an_early_no_a_contradiction(read):
    assert read("t,h,label\n" + "a,b,NO\n" * 5000 + "a,b,UNKNOWN\n")[0].gold is C


def test_three_numbers_are_read_with_one_warning(read, caplog):
    assert [pair.gold for pair in read("t,h,label\na,b,1\na,b,0\na,b,2\n")] == [U, E, C]
    assert ["data.labels=" in message for message in caplog.messages] == [True]


def test_prediction_only_warns_and_keeps_the_label_as_a_column(read, caplog):
    pairs = read("t,h,label\na,b,1\na,b,0\na,b,yes\n", need_gold=False)
    assert [pair[3:] for pair in pairs] == [(None, {"label": "1"}), (None, {"label": "0"}), (E, {})]
    assert ["--labels" in message for message in caplog.messages] == [True]
