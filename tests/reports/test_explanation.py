from dataclasses import replace

import lxml.html
import pytest

from textent.edits import EngineResult, Outcome
from textent.pairs import Pair
from textent.reports.explanation import LONG_TEXT, explanation_data, explanation_of
from textent.reports.explanation_html import explanation_html
from textent.reports.explanation_terminal import explanation_text
from textent.reports.marks import Mark
from textent.verdicts import Grounds


@pytest.fixture(scope="module")
def explain(model):
    return lambda text, hypothesis: model.explain([Pair(text, hypothesis)])[0]


def marked(line, mark):
    return " ".join(span.text.strip() for span in line.spans if span.mark is mark)


def test_marks_land_on_the_original_words_after_rewrites(explain):
    prediction = explain("Yesterday Anna bought the red car.", "The car was purchased by Anna in Oslo.")
    text, hypothesis = explanation_of(prediction).lines
    assert sum(result.rewritten is not None for result in prediction.results) == 2
    assert "bought" in marked(text, Mark.ENTAILED)
    assert {"Anna", "car"} <= set(marked(text, Mark.MATCHED).replace(".", "").split())
    assert marked(text, Mark.NONE) == "Yesterday red"
    assert marked(hypothesis, Mark.UNEXPLAINED) == "Oslo"


def test_the_lines_spell_out_every_pair(run):
    for prediction in run.predictions:
        lines = ["".join(span.text for span in line.spans) for line in explanation_of(prediction).lines]
        assert lines == [prediction.pair.text, prediction.pair.hypothesis]


def test_each_step_shows_its_rule_source_and_rewritten_text(explain):
    shown = explanation_text(explain("The farmer owns a dog.", "the farmer does not own an animal."))
    for part in (
        "dog → animal",
        "wordnet",
        "T becomes: The farmer does not own",
        "contradiction",
        "uncalibrated",
    ):
        assert part in shown
    assert "another case" not in shown


def test_a_long_text_is_cut_to_its_evidence(explain):
    filler = [f"Shop number {number} sells fresh bread." for number in range(60)]
    evidence = "The mayor did not sign the treaty."
    prediction = explain(" ".join([*filler[:40], evidence, *filler[40:]]), "The mayor signed the treaty.")
    explanation = explanation_of(prediction)
    assert [line.name for line in explanation.lines] == ["T41", "H"]
    assert "not" in marked(explanation.lines[0], Mark.CONTRADICTED)
    assert explanation_data(prediction)["evidence"] == [{"sentence": 40, "text": evidence}]
    assert "The mayor signed the treaty." in explanation.sections[0].rewritten
    assert len(explanation.sections[0].rewritten) < LONG_TEXT


def test_edits_are_not_passed_off_as_the_reason_of_an_engine_without_any(explain):
    by_rules = explain("The farmer owns a dog.", "The farmer owns an animal.")
    results = (*by_rules.results, EngineResult("neural", Outcome.POSITIVE, 0.1, 0.5))
    by_network = replace(by_rules, results=results, grounds=Grounds("the model says so", ("neural",)))
    assert not explanation_of(by_rules).caveat
    assert [each.engine for each in explanation_of(by_network).sections if each.decided] == ["neural"]
    for shown in (
        explanation_text(by_network),
        explanation_html(by_network),
        explanation_data(by_network)["caveat"],
    ):
        assert "are not a proof" in shown


def test_sentences_that_disagree_with_the_whole_get_a_note(explain):
    entailed, contradicted = (
        explain("Anna sings.", "Anna sings."),
        explain("Anna sings.", "Anna does not sing."),
    )
    assert "Claim by claim, it is contradiction" in explanation_text(entailed, [entailed, contradicted])
    assert "Claim by claim" not in explanation_text(contradicted, [entailed, contradicted])


def test_text_stays_text(explain):
    hostile = "`<img src=x onerror=alert(1)>` [bold]R&D[/] \x1b]0;title\x07"
    prediction = explain(hostile, hostile + " fails")
    page = lxml.html.fromstring(explanation_html(prediction))
    assert not page.xpath("//img")
    assert "<img src=x onerror=alert(1)> [bold]R&D[/]" in page.text_content()
    assert "[bold]R&D[/] \\x1b]0;title\\x07" in explanation_text(prediction)
