"""The published files under TEXTENT_DATA, against plainer ways of reading them."""

import html
import re
from collections import Counter

import pytest

from textent.corpora.reading import ReadOptions, read_pairs

WITHOUT_HEADER = ("scitail_1.0_dev.tsv", "scitail_1.0_dev.txt")


def test_every_xml_file_keeps_every_text(data_folder):
    paths = sorted(data_folder.glob("*/*.xml"))
    assert paths
    for path in paths:
        sides = re.findall(r"<t>(.*?)</t>\s*<h>(.*?)</h>", path.read_text("utf-8"), re.DOTALL)
        expected = [tuple(_unescaped(side).strip() for side in pair) for pair in sides]
        assert [pair[:2] for pair in read_pairs(path)] == expected, path


def _unescaped(text):
    return re.sub(r"&#(\d+);|&#?\w+;", lambda m: chr(int(m[1])) if m[1] else html.unescape(m[0]), text)


def test_every_other_file_has_a_pair_a_line(data_folder):
    patterns = ("formats/*.?sv", "formats/*.txt", "*/*.jsonl", "sick/SICK*")
    paths = [path for pattern in patterns for path in data_folder.glob(pattern)]
    assert paths
    for path in paths:
        header = path.suffix != ".jsonl" and path.name not in WITHOUT_HEADER
        pairs = list(read_pairs(path, ReadOptions(need_gold=False)))
        assert len(pairs) == len(path.read_bytes().strip().splitlines()) - header, path
        assert all(pair.text and pair.hypothesis for pair in pairs), path


@pytest.mark.parametrize(
    ("name", "encoding"), [("glue_rte_train.tsv", "utf-8"), ("negation_RTE.txt", "cp1252")]
)
def test_raw_quotes_and_code_pages(data_folder, name, encoding):
    path = data_folder / "formats" / name
    rows = [line.split("\t") for line in path.read_text(encoding).strip().split("\n")[1:]]
    assert [pair[:2] for pair in read_pairs(path)] == [(row[1].strip(), row[2].strip()) for row in rows]


def test_one_set_in_three_formats(data_folder):
    folder = data_folder / "formats"
    pairs = list(read_pairs(folder / "hf_rte_validation.parquet"))
    assert Counter(pair.gold for pair in pairs) == {"entailment": 146, "not_entailment": 131}
    assert (
        list(read_pairs(folder / "hf_rte_dev.tsv", ReadOptions(labels="entailment,not_entailment"))) == pairs
    )
    # SuperGLUE's copy lacks a few of the quotes.
    assert [pair[2:] for pair in read_pairs(folder / "superglue_rte_val.jsonl")] == [
        pair[2:] for pair in pairs
    ]
