"""Whatever a standard writer saves must come back as it was."""

import csv
import io
import json
from xml.etree import ElementTree

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from textent.corpora.formats import json_document, xml_elements
from textent.errors import TextentError
from textent.labels import THREE_WAY
from textent.pairs import Pair

seeded = settings(
    max_examples=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
awkward = st.sampled_from(
    [*'""\',;|\t\n &<>{}[]\\é’–£中😀\xa0', "&amp;", "]]>", "a dog", "text", "NO", "1.0"]
)
texts = st.lists(awkward, max_size=8).map(lambda parts: "".join(parts).strip())
tables = st.lists(st.tuples(texts, texts, st.sampled_from(THREE_WAY), texts), min_size=1, max_size=6)
NAMES = ["id", "premise", "hypothesis", "label", "genre"]


def rows_of(table):
    return [
        [f"p{n}", text, hypothesis, str(gold), genre]
        for n, (text, hypothesis, gold, genre) in enumerate(table)
    ]


def objects(rows):
    return [dict(zip(NAMES, row, strict=True)) for row in rows]


def delimited(separator, encoding="utf-8", **dialect):
    def write(rows):
        stream = io.StringIO()
        csv.writer(stream, delimiter=separator, **dialect).writerows([NAMES, *rows])
        return stream.getvalue().encode(encoding)

    return write


def xml(rows):
    root = ElementTree.Element("entailment-corpus")
    for identifier, text, hypothesis, label, genre in rows:
        pair = ElementTree.SubElement(root, "pair", id=identifier, entailment=label, genre=genre)
        ElementTree.SubElement(pair, "t").text = text
        ElementTree.SubElement(pair, "h").text = hypothesis
    return ElementTree.tostring(root, "utf-8", xml_declaration=True)


def parquet(rows):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(objects(rows)), stream)
    return stream.getvalue()


def xlsx(rows):
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [NAMES, *rows]:
        workbook.active.append(row)
    workbook.save(stream)
    return stream.getvalue()


WRITERS = {
    "csv": delimited(","),
    "semicolons with a BOM": delimited(";", "utf-8-sig"),
    "tsv": delimited("\t", lineterminator="\n"),
    "tsv in UTF-16": delimited("\t", "utf-16"),
    "tsv, all quoted": delimited("\t", quoting=csv.QUOTE_ALL),
    "json": lambda rows: json.dumps(objects(rows), indent=1, ensure_ascii=False).encode(),
    "escaped json": lambda rows: json.dumps(objects(rows)).encode(),
    "jsonl": lambda rows: "\n".join(json.dumps(row, ensure_ascii=False) for row in objects(rows)).encode(),
    "xml": xml,
    "parquet": parquet,
    "xlsx": xlsx,
}


@pytest.mark.parametrize("writer", WRITERS)
@seeded
@given(table=tables)
def test_pairs_come_back_intact(read, monkeypatch, writer, table):
    monkeypatch.setattr(json_document, "_CHUNK_CHARACTERS", 7)
    monkeypatch.setattr(xml_elements, "_CHUNK_CHARACTERS", 41)
    expected = [Pair(t, h, f"p{n}", gold, {"genre": genre}) for n, (t, h, gold, genre) in enumerate(table)]
    assert read(WRITERS[writer](rows_of(table))) == expected


@pytest.mark.parametrize("writer", WRITERS)
@seeded
@given(at=st.floats(0, 1), removed=st.sampled_from([0, 1, 9, 10**6]), added=st.binary(max_size=3))
def test_a_damaged_file_never_gives_a_traceback(read, writer, at, removed, added):
    content = WRITERS[writer](rows_of([('"Hi," said Zoë.', "Zoë spoke.", THREE_WAY[0], "talk")] * 3))
    cut = int(at * len(content))
    try:
        read(content[:cut] + added + content[cut + removed :])
    except TextentError as error:
        assert "pairs.txt" in str(error)
