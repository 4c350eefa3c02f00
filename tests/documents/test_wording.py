import json
import pickle

import pandas
import pytest

from textent import Classifier
from textent.annotation.light import LightAnnotator
from textent.corpora.reading import read_pairs
from textent.documents.markup import shown_text
from textent.documents.wording import wording_of
from textent.errors import DataError
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.reports.rows import row_of

PASSAGES = ["Pets:\nNo dogs are allowed", 'It\'s "quiet" at night.']
SAMPLES = [
    "The kit does **not** work.",
    "Plain words (and more).",
    "- one\n- two",
    "1. One",
    "<p>40 &amp; 60</p>",
    "It rose [1].",
    "It rose (Source 2).",
    "# Title",
    "> Quoted",
    "An _odd_ \0 ~~old~~ `word`",
    "x < 5",
]


@pytest.fixture(scope="module")
def model():
    return Model(annotator=LightAnnotator())


def test_sifting_many_texts_misses_no_markup():
    wording = wording_of([Pair(text, text) for text in SAMPLES])
    assert wording.texts == wording.hypotheses == [shown_text(text) for text in SAMPLES]


def test_a_model_reads_what_is_shown_and_rows_keep_the_markup(model):
    pair = Pair("<p>The tower is <b>tall</b>.</p>", "The tower is **tall** [1].")
    row = row_of(*model.explain([pair]))
    assert row["reason"].endswith("the text and the hypothesis are equal")
    assert (row["text"], row["hypothesis"]) == pair[:2]


@pytest.mark.parametrize(
    "hypothesis", ["", " ", "...", "👍", "<br>", "Hello!", "Thank you.", "Hi there! How can I help?"]
)
def test_a_hypothesis_without_content_is_unknown(model, hypothesis):
    assert model.predict([Pair(f"Well. {hypothesis}", hypothesis)]) == [Label.UNKNOWN]


@pytest.mark.parametrize(
    "hypothesis", ["I am happy.", "Hello! The shop is shut.", "42", "Good help is rare."]
)
def test_a_plain_statement_is_no_greeting(model, hypothesis):
    assert model.predict([Pair(f"Well. {hypothesis}", hypothesis)]) == [Label.ENTAILMENT]


def test_passages_are_read_as_sentences_and_written_as_a_list(model):
    listed, empty = model.explain([Pair(PASSAGES, "Dogs bark."), Pair([], "Dogs bark.")])
    assert listed.text_sentences[-1] == PASSAGES[-1]
    assert (row_of(listed)["text"], row_of(empty)["text"], empty.label) == (PASSAGES, [], Label.UNKNOWN)
    assert pickle.loads(pickle.dumps(listed.pair.text)).passages == tuple(PASSAGES)


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "parquet"])
def test_a_file_may_hold_lists_of_passages(tmp_path, suffix):
    frame, path = (
        pandas.DataFrame({"retrieved_contexts": [PASSAGES, []], "response": "Yes"}),
        tmp_path / suffix,
    )
    {
        "jsonl": lambda: frame.to_json(path, orient="records", lines=True),
        "json": lambda: frame.to_json(path),
        "csv": lambda: frame.to_csv(path),
        "parquet": lambda: frame.to_parquet(path),
    }[suffix]()
    assert [pair.given_text for pair in read_pairs(path)] == [PASSAGES, []]


def test_a_list_of_other_things_is_refused(tmp_path):
    (path := tmp_path / "pairs.jsonl").write_text(json.dumps({"text": [[1]], "hypothesis": "Yes"}))
    with pytest.raises(DataError, match=r"line 1.*list of passages"):
        list(read_pairs(path))


def test_a_classifier_takes_lists_of_passages():
    pairs = [(["Cats purr.", "Dogs bark."], "Dogs bark."), (["Cats purr."], "Owls hunt mice.")]
    classifier = Classifier(system=Model(annotator=LightAnnotator())).fit(pairs, ["yes", "no"])
    frame = pandas.DataFrame(pairs, columns=["retrieval_context", "actual_output"])
    assert classifier.predict(frame).tolist() == ["yes", "no"]
    assert classifier.explain([{"page_content": "Cats purr."}], "Cats purr.").label is Label.ENTAILMENT
