import io
import sys
from argparse import ArgumentParser

import openpyxl
import pytest

from textent.cli.reading_flags import add_reading_flags, options_from
from textent.corpora.options import AUTOMATIC
from textent.corpora.reading import read_pairs
from textent.corpora.records import records_of
from textent.corpora.source import open_source
from textent.errors import DataError, SettingError
from textent.labels import Label
from textent.pairs import Pair

CLEAN = "text,hypothesis,label\nZoë’s café shut.,A café shut.,yes\nIt rained.,It was dry.,no\n"
PAIRS = [
    Pair("Zoë’s café shut.", "A café shut.", "1", Label.ENTAILMENT, {}),
    Pair("It rained.", "It was dry.", "2", Label.NOT_ENTAILMENT, {}),
]
AS_SAVED = {
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.encode("utf-16"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "pipes": CLEAN.replace(",", "|"),
    "title": "Pairs, second draft\n\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "stray spaces": CLEAN.replace(",", " , "),
    "spaces round quotes": CLEAN.replace("It rained.,It was dry.,no", '"It rained." , "It was dry." , "no" '),
    "other names": CLEAN.replace("text,hypothesis,label", "Sentence 1,SENTENCE_2,Gold Label"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "joined files": CLEAN.replace("It rained.", "text,hypothesis,label\nIt rained."),
    "no header": CLEAN.partition("\n")[2],
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_people_save_it_equals_the_clean_one(read, way):
    assert read(AS_SAVED[way]) == PAIRS


def test_rows_of_units_and_totals_are_no_pairs(read):
    pairs = read("id,t,h,price\n,,,EUR\n1,a,b,2\n2,,,3\nTotal,,,5\n")
    assert [pair[:3] for pair in pairs] == [("a", "b", "1"), ("", "", "2")]


def test_the_first_accent_may_come_late(read):
    content = CLEAN.replace("Zoë’s", "It rained.,It was dry.,no\n" * 9000 + "Zoë’s")
    assert read(content.encode("cp1252"))[-2].text == PAIRS[0].text


def test_another_code_page_can_be_named(read):
    assert read("t,h\nŁódź śpi.,Śpi.\n".encode("cp1250"), encoding="cp1250")[0].text == "Łódź śpi."
    with pytest.raises(SettingError, match="unknown encoding"):
        read(CLEAN, encoding="klingon")


def test_mixed_encodings_name_the_line(read):
    with pytest.raises(DataError, match=r"line 9004: not valid utf"):
        read((CLEAN + "It rained.,It was dry.,no\n" * 9000).encode() + "é,b,no\n".encode("cp1252"))


@pytest.mark.parametrize("text", ['"Go," he said.', '"Unclosed, he said', '"Wholly quoted"', 'A 5" disk'])
def test_raw_quotes_in_a_tsv_stay(read, text):
    pairs = read(f"text\thypothesis\n{text}\tb\nc\t{text}\nd\te\n")
    assert [pair[:2] for pair in pairs] == [(text, "b"), ("c", text), ("d", "e")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("One, two,three,yes\n", r"line 4: found 4 cell"),
        ("alone\n", r"line 4: found 1 cell"),
        ('"a\nb",c,yes\n"open,d,yes\ne,f,no\n', r"line 6: a quoted cell .*--no-quoting"),
        ("a,b,perhaps\n", r"line 4: unknown label 'perhaps'.*data.labels="),
    ],
)
def test_a_bad_row_is_named_by_file_and_line(read, rows, message):
    with pytest.raises(DataError, match=rf"pairs\.txt, {message}"):
        read(CLEAN + rows)


def test_rows_without_a_label_or_text_are_kept(read, caplog):
    assert read(CLEAN + "a,b,-\na,b\n,b,yes\n")[2:] == [
        Pair("a", "b", "3", None, {}),
        Pair("a", "b", "4", None, {}),
        Pair("", "b", "5", Label.ENTAILMENT, {}),
    ]
    assert "line 5" in caplog.text


def test_unknown_columns_are_listed_and_can_be_named(read):
    content = "Title\nclaimed,source,verdict,topic\nb,a,yes,x\n"
    with pytest.raises(
        DataError, match=r"'claimed', 'source'.*data.columns.text=.*--text-column.*--no-header"
    ):
        read(content)
    expected = [Pair("a", "b", "1", Label.ENTAILMENT, {"topic": "x"})]
    assert read(content, text="Source", hypothesis="claimed", label="verdict") == expected
    assert read(content, text="2", hypothesis="1", label="3") == expected


def test_columns_without_a_header_are_placed_by_flags(saved):
    parser = ArgumentParser()
    add_reading_flags(parser)
    flags = parser.parse_args(["--no-header", "--id-column", "1", "--labels", "not_entailment,entailment"])
    pairs = read_pairs(saved("k7\ta\tb\t1\tx\n"), options_from(flags))
    assert list(pairs) == [Pair("a", "b", "k7", Label.ENTAILMENT, {"5": "x"})]


def test_records_need_no_text(saved):
    with open_source(saved("id;prediction\n\n7;YES\n"), AUTOMATIC) as source:
        records = list(records_of(source))
    assert [record[:2] for record in records] == [(3, {"id": "7", "prediction": "YES"})]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(AS_SAVED["Windows"])))
    assert list(read_pairs("-")) == PAIRS


def test_a_long_text_reads_and_an_endless_line_is_refused(read):
    assert len(read(CLEAN + "extraordinary " * 100_000 + ",b,no\n")[2].text.split()) == 100_000
    with pytest.raises(DataError, match="line 4: one record has over"):
        read(CLEAN + "a" * 20_000_001)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no pairs"),
        ("t,h\n", "holds no pairs"),
        (b"\x1f\x8b\x08", "compressed"),
        ("t,h".encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_file_without_pairs(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(DataError, match=r"no file .*absent\.csv"):
        list(read_pairs(tmp_path / "absent.csv"))


def test_an_unknown_header_is_not_taken_for_a_pair(read):
    with pytest.raises(DataError, match="no text column"):
        read("first sentence,second sentence,entailment\na,b,yes\n")


@pytest.mark.parametrize("need_gold", [True, False])
def test_a_bad_row_met_while_settling_labels_is_reported_once(read, caplog, need_gold):
    with pytest.raises(DataError, match=r"^[^:]*, line 44: found 1 cell"):
        read(CLEAN + "a,b,no\n" * 40 + "alone\n", need_gold=need_gold)
    assert not caplog.messages


def test_an_empty_column_counts_in_a_position(read):
    (pair,) = read(",a,b,c\n,first,second,third\n", text="2", hypothesis="3")
    assert pair[:2] == ("first", "second")


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def test_a_note_beside_a_sheets_table_is_an_extra_column(read):
    pairs = read(workbook(pairs=[["t", "h"], ["a", "b"], ["c", "d", None, "check"]]))
    assert [pair.extra for pair in pairs] == [{}, {"column #4": "check"}]


def test_a_workbook_is_read_from_its_sheet_of_pairs(read):
    table = [["Draft"], [], [None, "ID", "T", "H", "Label"], [None, 7.0, "a", 12, True], [None, 8, "c", "d"]]
    expected = [Pair("a", "12", "7", Label.ENTAILMENT, {}), Pair("c", "d", "8", None, {})]
    assert read(workbook(notes=[["Read me"]], pairs=table)) == expected
    with pytest.raises(DataError, match=r"several sheets \('dev', 'test'\).*--sheet"):
        read(workbook(dev=table, test=table))
    assert read(workbook(dev=table[:-1], test=table), sheet="test") == expected
