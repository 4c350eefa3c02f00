import pyarrow.parquet
import pytest

from textent.corpora.options import ReadOptions
from textent.errors import DataError
from textent.evaluation.submissions import read_answers
from textent.labels import TWO_WAY, Label

YES, NO = TWO_WAY


@pytest.fixture
def read(tmp_path):
    def answers(content, encoding="utf-8", **options):
        path = tmp_path / "predictions.txt"
        path.write_bytes(content.encode(encoding))
        return read_answers(path, ReadOptions(**options), with_gold=True)

    return answers


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        "ranked: no\n7 YES\n8 NO\n",
        "7 TRUE 0.9\r\n\r\n8 FALSE 1e-3\r\n",
        "7 ENTAILMENT\n8 NO ENTAILMENT",
        '"7";"entailment";"0,9"\n"8";"not_entailment";"0,2"\n',
        "My best system\n\n7\tYES\n8\tNO\n",
        "id,entailment\n7,YES\n8,NO\n",
        "index\tprediction\n7\tentailment\n8\tnot_entailment\n",
        "pairID,gold_label,Predicted Label\n7,no,yes\n8,no,no\n",
        '{"idx": 7, "label": "entailment"}\n{"idx": 8, "label": "not_entailment"}\n',
        '<corpus><pair id="7" entailment="YES"/><pair id="8" entailment="NO"/></corpus>',
    ],
)
def test_every_usual_form_gives_the_same_answers(read, content, encoding):
    assert [answer[:2] for answer in read(content, encoding)] == [("7", YES), ("8", NO)]


def test_parquet(tmp_path):
    pyarrow.parquet.write_table(pyarrow.table({"id": [7], "pred": ["neutral"]}), tmp_path / "p.parquet")
    assert read_answers(tmp_path / "p.parquet", ReadOptions(), True)[0][:2] == ("7", Label.UNKNOWN)


@pytest.mark.parametrize(
    "header",
    [
        *(
            f"id,label,{name}"
            for name in ("prediction", "predicted_class", "y_hat", "model_output", "output")
        ),
        *(f"id,{name},label" for name in ("gold", "y_true", "trueLabel", "expected")),
        "id,gold_label,roberta",
        "id label prediction",
    ],
)
def test_the_verdict_is_told_from_the_gold_label(read, header):
    (answer,) = read(f"{header}\n{'1,yes,no' if ',' in header else '1 yes no'}\n")
    assert (answer.label, answer.gold) == (NO, YES)


def test_columns_that_predict_passed_through_are_not_its_verdicts(read):
    (answer,) = read("id,label,confidence,calibrated,gold,prediction\n1,no,0.9,true,yes,yes\n")
    assert (answer.label, answer.gold) == (NO, YES)


def test_verdicts_without_ids(read):
    assert [answer[:2] for answer in read("1\n0\n", labels="not_entailment,entailment")] == [
        ("", YES),
        ("", NO),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no predictions"),
        ("7 1\n8 0\n", "line 1: labels 0 and 1 are ambiguous"),
        ("7 YES\n8 MAYBE\n", "line 2: unknown label 'MAYBE'"),
        ("7 YES NO\n", "line 1: found two labels"),
        ("id,prediction\n7,yes\n8,-\n", "line 3: this pair has no verdict"),
        ("id,remark\n7,fine\n", "--label-column"),
        ("id,gold\n7,yes\n", "no column of verdicts"),
        ("7 1 0\n", "line 1: found two labels"),
        ("id,label,roberta\n7,yes,no\n", "'label', 'roberta' could each hold.*--label-column"),
        ("id,label,mine\n7,yes,LABEL_1\n", "'label', 'mine' could each"),
        ("id,label,answer\n7,yes,It is a contradiction.\n", "'label', 'answer' could each"),
        ("id,pred_a,pred_b\n7,yes,no\n", "'pred_a', 'pred_b' could each"),
        ("id,label,pred_prob\n7,yes,0.2\n", "unknown label '0.2'.*'pred_prob'"),
    ],
)
def test_doubtful_files_are_refused_with_the_cause(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)
