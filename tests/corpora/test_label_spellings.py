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
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], [E, C, U]),
        (["yes", "no", "NEI"], [E, C, U]),
        (["None", "Entailment", "Paraphrase", None], [N, E, E, None]),
        (["None", "entailment", "neutral", "contradiction"], [None, E, U, C]),
        (["None", "yes", "no"], [None, E, N]),
        (["None", "None"], [None, None]),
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


def test_three_numbers_need_their_order(read):
    content = "t,h,label\na,b,1\na,b,0.0\na,b,2\na,b,-1\n"
    with pytest.raises(DataError, match=r"line 2: labels 0, 1 and 2 are ambiguous.*data.labels=.*--labels"):
        read(content)
    assert [pair.gold for pair in read(content, labels="contradiction,entailment,neutral")] == [E, C, U, None]
    assert [pair.gold for pair in read(content, need_gold=False)] == [None] * 4


def test_assins_third_label_is_a_class(read):
    pair = '<pair entailment="{}"><t>a</t><h>b</h></pair>'.format
    assert [each.gold for each in read(f"<r>{pair('None')}{pair('Entailment')}</r>")] == [N, E]


@pytest.mark.parametrize("others", [["entailment", "contradiction"], ["yes"]])
def test_none_is_refused_where_it_may_be_a_class(others):
    with pytest.raises(DataError, match=r"'None' is ambiguous.*None:unknown"):
        parse_labels(["None", *others])
    assert parse_labels(["None", *others], "None:unknown")[0] is U
    assert parse_labels(["None", *others], "None:none")[0] is None


def test_prediction_only_warns_and_keeps_the_label_as_a_column(read, caplog):
    pairs = read("t,h,label\na,b,1\na,b,0\na,b,yes\n", need_gold=False)
    assert [pair[3:] for pair in pairs] == [(None, {"label": "1"}), (None, {"label": "0"}), (E, {})]
    assert ["--labels" in message for message in caplog.messages] == [True]
