import json
import unicodedata
from dataclasses import replace

import numpy as np
import pytest

from textent.annotation.light import LightAnnotator
from textent.app.composition import compose_model
from textent.claims.checker import ClaimChecker
from textent.errors import DataError, SettingError
from textent.evaluation.scores import score
from textent.labels import TWO_WAY, Label
from textent.model import Model
from textent.pairs import Pair
from textent.reports.rows import explained_row, json_lines, row_of
from textent.search.scorer import GenomeScorer
from textent.search.space import Gene, Space


def quoted(model, text, hypothesis):
    """The verdict, and for each claim its words, label, evidence and unsupported words, cut out by the offsets."""
    pair = Pair(text, hypothesis)
    row = row_of(*model.explain([pair]))
    return row["label"], [
        (
            hypothesis[claim["start"] : claim["end"]],
            claim["label"],
            [pair.passages[each["source"]][each["start"] : each["end"]] for each in claim["evidence"]],
            [hypothesis[each["start"] : each["end"]] for each in claim["unsupported"]],
        )
        for claim in row["claims"]
    ]


def test_each_claim_has_its_verdict_evidence_and_words(rules, filler):
    sources = [filler, "# Tank\n\nThe tank holds **40** litres. The lid is blue."]
    answer = "Hello! The lid is *blue* [1]. The tank holds 60 litres. Does that help?"
    assert quoted(rules, sources, answer) == (
        "contradiction",
        [
            ("The lid is *blue* [1].", "entailment", ["The lid is blue."], []),
            ("The tank holds 60 litres.", "contradiction", ["The tank holds **40** litres."], ["60 litres"]),
        ],
    )


def test_a_pronoun_stands_for_its_antecedent(small):
    text = "Ada Berg was a physicist. She died in 1934. Lea Roth was a chemist. She died in 1956."
    for year, supported in (("1956", True), ("1934", False)):
        label, _ = quoted(small, text, f"Lea Roth was a chemist. She died in {year}.")
        assert (label == "entailment") is supported


@pytest.mark.parametrize("splits", [False, True])
def test_offsets_count_in_the_strings_as_given(splits):
    model = Model(annotator=LightAnnotator(), claims=ClaimChecker() if splits else None)
    cafe = unicodedata.normalize("NFD", "café")
    passages = ["Opening hours", f"  It rained.\r\n<p>The   {cafe} sells <b>tea</b>.</p>"]
    _, [(claim, _, evidence, unsupported)] = quoted(model, passages, f" The {cafe} **roasts  walnuts**. ")
    assert claim == f"The {cafe} **roasts  walnuts**."
    assert (evidence, unsupported) == ([f"The   {cafe} sells <b>tea</b>."], ["roasts  walnuts"])


def test_a_short_pair_keeps_the_cascades_probabilities(small, demo):
    pairs = demo.test[:8]
    whole_labels, whole = replace(small, claims=None).score(pairs)
    labels, probabilities = small.score(pairs)
    assert labels == whole_labels
    assert np.array_equal(probabilities, whole)


def test_all_ways_of_asking_agree_in_any_batch(small, filler):
    pairs = [
        Pair(f"{filler} The mill burned down.", "The mill burned down. Stall 4 sells honey."),
        Pair("A cat sleeps.", "An animal sleeps."),
        Pair(filler, "..."),
        Pair([], "The mill burned down. It was old."),
        Pair(filler, "Stall 1 sells pears. Otters sleep in rivers."),
    ]
    labels, probabilities = small.score(pairs)
    assert [label is Label.ENTAILMENT for label in labels] == [True, True, False, False, False]
    assert labels[2:] == [Label.UNKNOWN] * 3
    assert labels == small.predict(pairs)
    for pair, label, row in zip(pairs, labels, probabilities, strict=True):
        (alone,) = small.explain([pair])
        assert alone.label is label
        assert list(alone.probabilities.values()) == pytest.approx(row, abs=0.02)
        assert sum(row) == pytest.approx(1)


def test_coverage_does_not_excuse_another_verb(small, filler):
    text = f"{filler} After two years of work, the city opened the bridge across the river on Monday."
    label, [(*_, unsupported)] = quoted(
        small, text, "The city painted the bridge across the river on Monday."
    )
    assert label != "entailment"
    assert unsupported == ["painted"]


def test_evidence_that_shares_no_word_is_found(small, filler):
    fact = "The physician purchased an automobile."
    label, [(_, _, evidence, _)] = quoted(small, f"{filler} {fact} {filler}", "A doctor bought a car.")
    assert (label, evidence) == ("entailment", [fact])


@pytest.mark.parametrize("more", ["", " The museum is free."])
def test_a_paraphrase_is_shown_with_the_sentence_that_supports_it(small, more):
    fact = "She was shivering with fever and kept coughing."
    text = f"Mara teaches chemistry. {fact} The museum is free. Shops closed early."
    _, [(_, label, evidence, _), *_] = quoted(small, text, f"Mara was unwell.{more}")
    assert (label, evidence) == ("entailment", [fact])


def test_a_text_too_long_to_parse_is_narrowed_and_stands_in_its_row_once(rules, filler):
    pair = Pair(f"{filler} " * 300 + "The mill burned down.", "The mill burned down.")
    (prediction,) = rules.explain([pair])
    assert prediction.label is Label.ENTAILMENT
    assert len(json_lines([explained_row(prediction)])) < len(pair.text) + 2000
    with pytest.raises(DataError, match="too long"):
        rules.predict([pair._replace(hypothesis="Word. " * 30_000)])


def test_a_model_of_whole_pairs_does_not_repeat_a_long_text(filler):
    (prediction,) = Model(annotator=LightAnnotator()).explain(
        [Pair(f"{filler} " * 3, "Stall 1 sells pears.")]
    )
    assert len(json_lines([explained_row(prediction)])) < 1.5 * len(prediction.pair.text)


def test_settings_come_from_the_config_and_are_saved(tmp_path):
    assert compose_model([]).claims is compose_model(["experiment=rules", "claims=whole"]).claims is None
    assert compose_model(["experiment=rules"]).claims == ClaimChecker()
    compose_model(["claims=split", "claims.evidence.excerpt_words=40"]).save(tmp_path)
    assert Model.load(tmp_path).claims.evidence.excerpt_words == 40
    with pytest.raises(SettingError, match="missing name"):
        ClaimChecker(weights={"missing names": 0})


def test_a_search_scores_split_pairs_as_training_does(demo, filler):
    pairs = [
        pair._replace(text=f"{filler} {pair.text}", hypothesis=f"Stall 2 sells lamps. {pair.hypothesis}")
        for pair in demo.train[::6]
    ]

    def model_for(assignment):
        return compose_model(
            ["annotator=light", "claims=split", *(f"{k}={v}" for k, v in assignment.items())]
        )

    key = "claims.evidence.excerpt_words"
    scorer = GenomeScorer(Space([Gene(key, (5, 100))]), model_for, pairs, 2, 0)
    for words in (5, 100):
        held_out = model_for({key: words}).fit(pairs, 2).cross_validated
        accuracy = np.mean(
            [pair.gold.for_ways(2) is label for pair, label in zip(pairs, held_out, strict=True)]
        )
        assert scorer.estimate([{key: words}] * (scorer.folds.max() + 1)) == pytest.approx(accuracy)


def test_scores_of_evidence_and_words(rules):
    text, hypothesis = "Ana sings. Bo owns a red boat. Cy runs.", "Bo owns a red sledge."
    gold = {"gold_evidence": json.dumps([[[0, 10]], [[11, 30], [31, 39]]]), "gold_spans": "[[10, 20]]"}
    pair = Pair(text, hypothesis, "1", Label.NOT_ENTAILMENT, gold)
    scores = score(rules.explain([pair]), TWO_WAY)
    assert (scores["evidence_f1"], scores["word_f1"]) == pytest.approx((2 / 3, 2 / 3))
    with pytest.raises(DataError, match="gold_spans of pair 1"):
        score(rules.explain([pair._replace(extra={"gold_spans": "red"})]), TWO_WAY)
