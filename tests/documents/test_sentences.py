import random
import textwrap

import pytest

from textent.documents.sentences import LONGEST_SENTENCE, split_sentences

SPLITS = [
    "Dr. Berg paid $3.50 on Jan. 5.¦It was cheap!¦Was it?",
    "J. R. Roth joined Acme Inc. in May.¦He left Acme Inc.¦The firm closed.",
    "She moved to the U.S.¦Her son met the U.S. Navy, e.g. Tom.",
    'He said "Go home."¦They went.',
    '"Why?" she asked.¦No. 5 won.¦He said no.¦Then he left.',
    "the ferry left .¦it was late , said mr. berg .¦nobody minded",
    "the ferry left.¦it was late.",
    "The fee rose to 2. 5 euros in 2015.¦30 people paid.",
    "See www.a.example/b.html today.¦It is new.",
]


def sentences(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]


@pytest.mark.parametrize("split", SPLITS)
def test_stops_end_sentences_and_abbreviations_do_not(split):
    assert sentences(split.replace("¦", " ")) == split.split("¦")


def test_lines_without_stops_are_sentences():
    lines = ["Opening hours", "Monday to Friday", "Pets:", "No dogs are allowed"]
    for line_end in ("\n", "\r\n", "\r"):
        assert sentences(line_end.join(lines)) == lines


@pytest.mark.parametrize("width", range(42, 90, 6))
def test_hard_wrapping_changes_nothing(width):
    expected = [
        "The council of Port Ellen met Anna Berg on Monday, and agreed to build a new bridge over the river.",
        "Work on the Harbour Road begins in March 2031 if the Ministry of Transport pays its share.",
        "Nobody objected.",
    ]
    assert [" ".join(s.split()) for s in sentences(textwrap.fill(" ".join(expected), width))] == expected


def test_other_languages():
    assert sentences("Sie kam am 3. Oktober an. Es war z. B. kalt.", "de") == [
        "Sie kam am 3. Oktober an.",
        "Es war z. B. kalt.",
    ]
    assert sentences("今天下雨。我在家。", "zh") == ["今天下雨。", "我在家。"]


def test_no_word_is_lost_and_no_sentence_is_too_long():
    rng = random.Random(0)
    for _ in range(300):
        parts = ["word", "Mr", "A", "7", ".", "?", " ", " ", "\n", '"', ",", "x" * 500, "and so on " * 50]
        text = "".join(rng.choices(parts, k=30))
        found = sentences(text)
        assert [*filter(str.isalnum, "".join(found))] == [*filter(str.isalnum, text)]
        assert all(0 < len(sentence) <= LONGEST_SENTENCE for sentence in found)
