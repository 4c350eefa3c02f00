import csv
import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from rapidfuzz.distance import Indel

from textent.corpora.normalising import without_punctuation
from textent.evaluation.audit.copies import NEAR, NearCopyIndex
from textent.neural.models import SMALL

WORDS = ["".join(random.Random(seed).choices("bcdfgklmprtaeiou", k=7)) for seed in range(500)]


def made_up(count, seed=0):
    """Rows whose label follows from their words: H is part of T, the same with "not", or other words."""
    rng, rows = random.Random(seed), []
    for number in range(count):
        words = rng.sample(WORDS, 14)
        hypotheses = {"entailment": words[:5], "contradiction": ["not", *words[:5]], "neutral": words[9:]}
        label = rng.choice(list(hypotheses))
        rows.append([f"{seed}-{number}", " ".join(words[:9]), " ".join(hypotheses[label]), label])
    return rows


@pytest.fixture
def audit(command):
    def run(*sets, flags="--neural none --json"):
        for number, rows in enumerate(sets):
            with Path(f"{number}.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([["id", "text", "hypothesis", "label"], *rows])
        status, shown = command(f"audit {' '.join(f'{number}.csv' for number in range(len(sets)))} {flags}")
        assert status == 0, shown
        return json.JSONDecoder().raw_decode(shown)[0] if "--json" in flags else shown

    return run


def test_copies_near_copies_and_conflicts(audit):
    rows = made_up(30)
    rows[1][3] = "entailment"
    rows += [
        ["shouted", rows[0][1].upper() + "!", rows[0][2].replace(" ", " ,  "), rows[0][3]],
        ["relabelled", *rows[1][1:3], "contradiction"],
        ["unlabelled", *rows[2][1:3], ""],
        ["mistyped", rows[3][1][1:], rows[3][2] + "s", rows[3][3]],
        ["same text", rows[4][1], rows[5][2], "neutral"],
    ]
    found = audit(rows)["train"]
    assert found["copies"] == [["0-0", "shouted"], ["0-1", "relabelled"], ["0-2", "unlabelled"]]
    assert found["conflicts"] == [{"ids": ["0-1", "relabelled"], "labels": ["entailment", "contradiction"]}]
    assert [each["ids"] for each in found["near_copies"]] == [["0-3", "mistyped"]]


def test_overlap_between_training_and_test_sets(audit):
    train, test = made_up(30), made_up(10, seed=1)
    train[0][3], train[1][3] = "contradiction", "entailment"
    test += [
        ["folded", f"“{train[0][1].title()}”", train[0][2], "not_entailment"],
        ["relabelled", *train[1][1:3], "not_entailment"],
        ["near", train[2][1] + " too", *train[2][2:]],
        ["same text", train[3][1], "Something else.", "neutral"],
    ]
    overlap = audit(train, test)["overlap"]
    leaks = [(each["train"], each["test"], each["labels_differ"]) for each in overlap["leaks"]]
    assert leaks == [(["0-0"], ["folded"], False), (["0-1"], ["relabelled"], True)]
    assert [(each["train"], each["test"]) for each in overlap["near_leaks"]] == [(["0-2"], ["near"])]
    assert overlap["shared_texts"] == ["same text"]
    assert "test relabelled; training 0-1  labels differ" in audit(train, test, flags="--neural none")


@pytest.mark.parametrize(
    ("one", "other"), [("3.5 m", "35 m"), ("-4 °C", "4 °C"), ("5%", "5"), ("a < b", "a > b"), ("कि", "का")]
)
def test_signs_that_carry_meaning_tell_passages_apart(one, other):
    assert without_punctuation(one) != without_punctuation(other)


def test_the_index_finds_what_comparing_all_pairs_finds():
    rng = random.Random(0)
    rows = [
        [without_punctuation(text), without_punctuation(hypothesis)]
        for _, text, hypothesis, _ in made_up(150)
    ]
    for row in rows[:60]:
        cuts = [(rng.randrange(len(side)), rng.randrange(1, 14)) for side in row]
        rows.append(
            [side[:start] + side[start + size :] for side, (start, size) in zip(row, cuts, strict=True)]
        )
    near = [
        (one, other)
        for one, other in combinations(range(len(rows)), 2)
        if min(map(Indel.normalized_similarity, rows[one], rows[other])) >= NEAR
    ]
    assert 20 < len(near) < 60
    everything = np.arange(len(rows))
    found = NearCopyIndex(*zip(*rows, strict=True)).nearest(everything, everything)
    assert [(row, other) for row, other, _ in found if row < other] == near


def test_a_word_that_gives_the_label_away(audit):
    train, test = made_up(600), made_up(200, seed=1)
    for found in (audit(train), audit(train, test)):
        assert [(each["word"], each["label"], each["share"]) for each in found["giveaways"]] == [
            ("not", "contradiction", 1)
        ]
        baseline = found["hypothesis_only"]
        assert baseline["accuracy"] == pytest.approx(2 / 3, abs=0.08)
        assert baseline["p_value"] < 0.001
    assert (baseline["pairs"], found["cross_validated"]) == (200, False)


def test_copies_do_not_lift_the_baseline_above_chance(audit):
    rng = random.Random(0)
    rows = [[*row[:3], rng.choice(["yes", "no"])] for row in made_up(200)]
    found = audit([[f"{name}{mark}", text + mark, *rest] for name, text, *rest in rows for mark in ".!?"])
    assert (found["hypothesis_only"]["accuracy"] < 0.6, found["giveaways"]) == (True, [])


def test_flipped_labels_are_found_from_the_set_itself(audit):
    rows = made_up(300)
    truth = {row[0]: row[3].replace("neutral", "unknown") for row in rows[::10]}
    for row in rows[::10]:
        row[3] = "neutral" if row[3] == "entailment" else "entailment"
    assert {each["id"]: each["suggested"] for each in audit(rows)["train"]["likely_errors"]} == truth


def test_a_neural_model_checks_a_set_too_small_to_learn_from(audit):
    rows = [
        ["a", "Anna owns a dog.", "Anna owns an animal.", "entailment"],
        ["b", "The shop is open today.", "The shop is closed today.", "entailment"],
        ["c", "Omar is asleep.", "Omar is awake.", "contradiction"],
    ]
    errors = audit(rows, flags=f"--neural {SMALL} --json")["train"]["likely_errors"]
    assert [(each["id"], each["suggested"]) for each in errors] == [("b", "contradiction")]
    assert "Labels were not checked" in audit(rows, flags="--neural none")


@pytest.mark.parametrize("label", ["", "entailment"])
@pytest.mark.parametrize("count", [1, 2, 120])
def test_one_empty_pair_repeated_under_one_id(audit, label, count):
    found = audit(*[[["[red]\x1b", "", "?", label]] * count] * 2)
    ids = [f"[red]\x1b (pair {number})" for number in range(1, count + 1)] if count > 1 else ["[red]\x1b"]
    assert (found["overlap"]["leaks"][0]["test"], found["hypothesis_only"]) == (ids, None)
    assert r"[red]\x1b" in audit(*[[["[red]\x1b", "", "?", label]] * count] * 2, flags="--neural none")
