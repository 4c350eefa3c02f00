"""What a user adds, as the manual describes it, counts in a proof and is credited there."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from textent.cascade import Cascade
from textent.combiners.logic import Logic
from textent.model import Model
from textent.pairs import Pair


@pytest.fixture(scope="module")
def spelling():
    page = Path(__file__).parents[2] / "docs" / "extending.md"
    names = {"__name__": __name__}
    exec(re.search(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)[1], names)
    return names["Spelling"]


def specialised(model, **settings):
    return [replace(engine, **settings) for engine in model.cascade.engines if engine.abstains]


def explained(engines, text, hypothesis):
    return Model(cascade=Cascade(engines=engines, combiner=Logic())).explain([Pair(text, hypothesis)])[0]


@pytest.mark.parametrize("span", [0.1, 1, 9], ids=["first", "between", "last"])
def test_an_engine_is_credited_with_its_edits_wherever_it_runs(rules, spelling, span):
    text, hypothesis = "The old goat ate the zorbour.", "The animal ate the zorbor."
    engine = spelling()
    engine.span = span
    assert explained(specialised(rules), text, hypothesis).label == "unknown"
    prediction = explained([*specialised(rules), engine], text, hypothesis)
    assert (prediction.label, prediction.grounds.proved) == ("entailment", True)
    assert set(prediction.grounds.decided_by) >= {"spelling", "lex"}
    (result,) = [result for result in prediction.results if result.engine == "spelling"]
    assert [(e.before, e.after, e.phenomenon) for e in result.edits] == [("zorbour", "zorbor", "spelling")]


def test_an_engine_s_edit_does_not_excuse_another_difference(rules, spelling):
    prediction = explained([*specialised(rules), spelling()], "Ann ate the zorbour.", "Ann sold the zorbor.")
    assert prediction.label == "unknown"


@pytest.mark.parametrize(
    ("rule", "text", "hypothesis", "without", "label"),
    [
        (
            "{pattern: X denies Y =/> X has Y}",
            "The patient denies pain.",
            "The patient has pain.",
            "unknown",
            "contradiction",
        ),
        (
            "{pattern: X buys Y =/> X purchases Y}",
            "Ann bought the mill.",
            "Ann purchased the mill.",
            "entailment",
            "contradiction",
        ),
        (
            "{text: goat, hypothesis: animal, sign: '-'}",
            "Ann fed the goat.",
            "Ann fed the animal.",
            "entailment",
            "contradiction",
        ),
        (
            "{text: win, hypothesis: lose}",
            "Ann won the final.",
            "Ann lost the final.",
            "contradiction",
            "entailment",
        ),
    ],
)
def test_a_rule_wins_over_every_built_in_source(rules, tmp_path, rule, text, hypothesis, without, label):
    (tmp_path / "mine.yaml").write_text(f"rules:\n- {rule}\n")
    assert rules.predict([Pair(text, hypothesis)]) == [without]
    prediction = explained(
        specialised(rules, rules=f"builtin+wordnet+{tmp_path}/mine.yaml"), text, hypothesis
    )
    assert prediction.label == label
    assert {edit.source for result in prediction.results for edit in result.edits} == {"mine.yaml"}
