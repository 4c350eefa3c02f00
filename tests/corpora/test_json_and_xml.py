import json
import tracemalloc

import pytest

from textent.corpora.formats import xml_elements
from textent.corpora.reading import read_pairs
from textent.errors import DataError
from textent.labels import Label

ROWS = [{"text": "a", "hypothesis": "b", "label": True}, {"text": "c", "hypothesis": "d", "label": None}]
SHAPES = {
    "wrapped": {"version": 1, "data": ROWS},
    "by id": {"1": ROWS[0], "2": ROWS[1]},
    "lists of values": {name: [row[name] for row in ROWS] for name in ROWS[0]},
    "pandas' columns": {name: {str(n): row[name] for n, row in enumerate(ROWS)} for name in ROWS[0]},
    "pandas' split": {
        "columns": list(ROWS[0]),
        "index": [0, 1],
        "data": [list(row.values()) for row in ROWS],
    },
}
PAIR = '{"text": "a", "hypothesis": "b"}'


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_of_json(read, shape):
    pairs = read(json.dumps(SHAPES[shape], indent=2))
    assert [pair[:4] for pair in pairs] == [("a", "b", "1", Label.ENTAILMENT), ("c", "d", "2", None)]


def test_nested_values_come_through_as_json(read):
    (pair,) = read('{"t": "a", "h": "b", "votes": ["é", 2], "score": NaN}')
    assert pair.extra == {"votes": '["é", 2]', "score": ""}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'{PAIR}\n\n{{"text": "a",\n{PAIR}\n', "line 3: not valid JSON"),
        (f'[\n{PAIR},\n{{"text": "a",\n oops}}]', "line 4: not valid JSON"),
        (f"[\n{PAIR},\n{PAIR}", "line 3: not valid JSON"),
        (f'{PAIR}\n{{"text": "a"}}\n', "line 2: no hypothesis column"),
        (f"[{PAIR},\n7]", "line 2: expected an object"),
        ('{"text": "\\ud83d", "hypothesis": "b"}', "line 1: .*half of a character"),
        ('{"t": "a", "h": ' + "[" * 101 + "]" * 101 + "}", "line 1: nested over 100"),
        ('{"t": "a", "h": ' + "[" * 100_000, "line 1: nested over 100"),
        ("<r>\n<pair><t>a</t><h>b</h>\n</r>", "line 3: broken XML"),
        ("<r>\n<pair><t>a</t></pair></r>", "line 2: no hypothesis column"),
        ("<r>\n<piar><t>a</t><h>b</h></piar></r>", "line 2: <t> is outside"),
        ("<r>\n<pair><t>a</t><h>b</h><h>c</h></pair></r>", "line 2: .*second <h>"),
        ("<r>" * 100_000, "line 1: nested over 100"),
        (
            '<!DOCTYPE r [\n<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><r>&b;</r>',
            "line 2: declares the entity 'a'",
        ),
        ('<!DOCTYPE r [<!ENTITY s SYSTEM "pairs.txt">]><r>&s;</r>', "line 1: declares the entity 's'"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_name_the_line(read, content, message):
    with pytest.raises(DataError, match=rf"pairs\.txt, {message}"):
        read(content)


def test_an_external_dtd_is_not_read(saved, read):
    dtd = saved('<!ENTITY secret "leaked">', "own.dtd")
    (pair,) = read(f'<!DOCTYPE r SYSTEM "{dtd.as_uri()}"><r><pair><t>&secret;</t><h>b</h></pair></r>')
    assert pair.text == "&secret;"


@pytest.mark.parametrize("chunk", [23, 24, 31, 1000])
def test_loose_xml_loses_no_text(read, monkeypatch, chunk):
    monkeypatch.setattr(xml_elements, "_CHUNK_CHARACTERS", chunk)
    (pair,) = read(
        '\n<?xml version="1.0"?><set xmlns:e="urn:e"><e:Pair ID="4" value="TRUE" task="R&D">\n'
        "<T>\n V&A, caf&eacute; &amp; <b>bar</b> &#163;5 </T>"
        "<h><![CDATA[x > y &amp; <z> & w]]></h></e:Pair></set>"
    )
    assert pair == ("V&A, café & bar £5", "x > y &amp; <z> & w", "4", Label.ENTAILMENT, {"task": "R&D"})


def test_a_declared_encoding_is_honoured(read):
    content = '<?xml version="1.0" encoding="ISO-8859-2"?><r><pair><t>Łódź</t><h>b</h></pair></r>'
    assert read(content.encode("iso-8859-2"))[0].text == "Łódź"


@pytest.mark.parametrize(
    ("start", "row", "end"),
    [
        ("t,h\n", "TEXT,b\n", ""),
        ("", '{"t": "TEXT", "h": "b"}\n', ""),
        ("[", '{"t": "TEXT", "h": "b"},', PAIR + "]"),
        ("<r>", "<pair><t>TEXT</t><h>b</h></pair>", "</r>"),
    ],
)
def test_memory_does_not_grow_with_the_file(saved, start, row, end):
    path = saved(start + row.replace("TEXT", "word " * 2000) * 2000 + end)
    tracemalloc.start()
    count = sum(1 for _ in read_pairs(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count >= 2000
    assert peak < path.stat().st_size / 3


@pytest.mark.parametrize(
    "row",
    [
        {"user_input": "q", "retrieved_contexts": "a", "response": "b", "reference": "r"},
        {"question": "q", "contexts": "a", "answer": "b", "ground_truth": "r"},
        {
            "input": "q",
            "actual_output": "b",
            "expected_output": "r",
            "context": None,
            "retrieval_context": "a",
        },
        {"dataset": "d", "doc": "a", "claim": "b"},
    ],
    ids=["ragas", "early ragas", "DeepEval", "LLM-AggreFact"],
)
def test_columns_of_the_tools_that_check_answers(read, row):
    assert read(json.dumps(row))[0][:2] == ("a", "b")
