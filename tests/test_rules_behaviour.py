"""A change that keeps the meaning keeps the verdict, and one that breaks it ends an entailment.

The pairs are model-written and model-labelled.
"""

import random
from pathlib import Path

import pytest

from textent.corpora.reading import read_pairs
from textent.labels import Label
from textent.pairs import Pair

YES, NO, UNKNOWN = Label.ENTAILMENT, Label.CONTRADICTION, Label.UNKNOWN
CASES = list(read_pairs(Path(__file__).with_name("verdicts.jsonl")))
BEYOND_THE_RULES = ("11", "26")
"""These take arithmetic over a list, and a medical term."""
PEOPLE = ("Maria Lopez", "Peter Novak", "Susan Hale", "David Stone", "Laura Finch", "Robert Lang")
VERBS = ("thanked", "followed", "interviewed", "phoned", "warned")
UNRELATED = ("The weather was mild all week.", "Otters sleep in the water.", "A ferry leaves at noon.")
ENTAILED = (
    ("On Monday, {a} {verb} {b} at the station.", "{a} {verb} {b}."),
    ("{b} was {verb} by {a}.", "{a} {verb} {b}."),
    ("{a}, who {verb} {b}, owns {n} goats.", "{a} {verb} {b}."),
    ("{a}, the treasurer, {verb} {b} and sold {n} boats.", "{a} {verb} {b} and sold {n} boats."),
    ("The judge knew that {a} {verb} {b}.", "{a} {verb} {b}."),
)
OTHERS = (
    ("{a} never {verb} {b}.", "{a} {verb} {b}.", NO),
    ("{a} sold {n} boats to {b}.", "{a} sold 70 boats to {b}.", NO),
    ("My uncle said that {a} {verb} {b}.", "{a} {verb} {b}.", UNKNOWN),
    ("If {a} {verb} {b}, the judge will hear of it.", "{a} {verb} {b}.", UNKNOWN),
    ("The sister of {a} {verb} {b}.", "{a} {verb} {b}.", UNKNOWN),
)


def drawn(frames):
    """Each frame eight times, with its people, its verb and its number."""
    chance = random.Random(0)
    for frame in frames * 8:
        a, b, other = chance.sample(PEOPLE, 3)
        yield (
            frame,
            {"a": a, "b": b, "other": other, "verb": chance.choice(VERBS), "n": chance.randint(2, 60)},
        )


def emphasised(text, opening, closing):
    chance = random.Random(text)
    return " ".join(
        f"{opening}{w}{closing}" if w.isalpha() and chance.random() < 0.4 else w for w in text.split()
    )


KEEPING = {
    "nothing": lambda text: text,
    "a sentence before": lambda text: f"{random.Random(text).choice(UNRELATED)} {text}",
    "a sentence after": lambda text: f"{text} {random.Random(text).choice(UNRELATED)}",
    "Markdown": lambda text: emphasised(text, "**", "**"),
    "HTML": lambda text: f"<p>{emphasised(text, '<em>', '</em>')}</p>",
    "a citation mark": lambda text: f"{text[:-1]} [2].",
}
BREAKING = {
    "swapped roles": lambda words: {"a": words["b"], "b": words["a"]},
    "another verb": lambda words: {"verb": "painted"},
    "another subject": lambda words: {"a": words["other"]},
    "another object": lambda words: {"b": words["other"]},
    "another number": lambda words: {"n": words["n"] + 7},
}


@pytest.mark.parametrize("change", KEEPING)
def test_the_verdict_is_kept_whatever_the_people_are_called(rules, change):
    cases = list(drawn((*((*frame, YES) for frame in ENTAILED), *OTHERS)))
    pairs = [Pair(KEEPING[change](text.format(**words)), h.format(**words)) for (text, h, _), words in cases]
    verdicts = zip(pairs, rules.predict(pairs), cases, strict=True)
    assert [(pair, label) for pair, label, (frame, _) in verdicts if label is not frame[2]] == []


@pytest.mark.parametrize("change", BREAKING)
def test_an_entailment_ends(rules, change):
    pairs = [
        Pair(text.format(**words), changed)
        for (text, hypothesis), words in drawn(ENTAILED)
        if (changed := hypothesis.format(**words | BREAKING[change](words))) != hypothesis.format(**words)
    ]
    assert len(pairs) >= 8
    assert [pair for pair, label in zip(pairs, rules.predict(pairs), strict=True) if label is YES] == []


@pytest.mark.parametrize("pair", CASES, ids=lambda pair: f"{pair.extra['kind']} {pair.id}")
def test_a_hard_case_gets_the_right_verdict(rules, pair):
    (label,) = rules.predict([pair])
    assert pair.gold in (label, label.for_ways(2)) or (label is UNKNOWN and pair.id in BEYOND_THE_RULES)


@pytest.mark.parametrize("hypothesis", ["...", "👍", "The", "It is.", "And so?", "[1]", "** **"])
def test_a_hypothesis_without_content_is_unknown(rules, hypothesis):
    assert rules.predict([Pair("The ferry leaves at noon, and so it is late.", hypothesis)]) == [UNKNOWN]


def test_a_proof_leaves_nothing_unexplained_and_no_edit_shows_the_same_words_twice(rules):
    frames = (*ENTAILED, ("{a} managed to phone {b}.", "{a} did not phone {b}."), *OTHERS)
    pairs = [Pair(frame[0].format(**words), frame[1].format(**words)) for frame, words in drawn(frames)]
    for prediction in rules.explain(pairs):
        assert prediction.grounds.proved == (prediction.label is not UNKNOWN)
        assert not (prediction.grounds.proved and prediction.grounds.unexplained)
        edits = [edit for result in prediction.results for edit in result.edits if edit.phenomenon]
        assert [edit for edit in edits if edit.before == edit.after] == []


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("It was Anna, not Ben, who won.", "Ben won."),
        ("Either the pump or the valve failed.", "The pump failed."),
        ("In the event that the server fails, the backup takes over.", "The server fails."),
        ("Half of the students passed.", "The students passed."),
        ("Shipping is free for orders over $50.", "Shipping is free."),
        ("According to the rumour, the mayor resigned.", "The mayor resigned."),
        ("The ticket costs 10 euros for children.", "The ticket costs 20 euros."),
        ("Everyone came, except for Tom.", "Tom came."),
        ("Myth: the firm dumped waste.", "The firm dumped waste."),
        ("Pain was absent.", "There was pain."),
        ("Smith and Jones earn $90,000 together.", "Smith earns $90,000."),
        ("The maximum dose is 40 mg.", "The dose is 40 mg."),
        ("Version 2.1 fixes the bug.", "Version 2.10 fixes the bug."),
        ("Patients without insurance pay the full fee.", "Patients pay the full fee."),
        ("Bo sold his old car.", "Bo has no car now."),
        ("Tom entered the room.", "Tom left the room."),
    ],
)
def test_what_the_text_restricts_or_sets_aside_is_not_proved(rules, text, hypothesis):
    assert rules.predict([Pair(text, hypothesis)]) == [UNKNOWN]


def test_a_contrast_denies_its_second_half(rules):
    pair = Pair(
        "The drug reduced mortality in mice but not in humans.", "The drug reduced mortality in humans."
    )
    assert rules.predict([pair]) == [NO]


def test_a_negation_is_not_credited_with_the_change_of_its_verb(rules):
    [prediction] = rules.explain([Pair("The farmer bought a dog.", "The farmer did not purchase a dog.")])
    [negation] = next(result.edits for result in prediction.results if result.engine == "neg")
    assert (negation.before, negation.after) == ("purchased", "did not purchase")
