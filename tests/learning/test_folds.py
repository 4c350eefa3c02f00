import json
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from textent.annotation.light import LightAnnotator
from textent.errors import DataError
from textent.evaluation.ablation import ablate
from textent.labels import Label
from textent.learning.pooled import PENALTIES, fit_pooled
from textent.learning.training import FOLDS, Training, assign_folds
from textent.model import Model
from textent.pairs import Pair
from textent.search.scorer import GenomeScorer
from textent.search.space import Gene, Space

TWO = [Label.ENTAILMENT, Label.NOT_ENTAILMENT]


def pairs_with_texts(numbers):
    return [Pair(f"Text {text}.", f"Claim {row}.", gold=TWO[row % 2]) for row, text in enumerate(numbers)]


def test_folds_share_out_each_label():
    gold = np.repeat([0, 1, 2], [50, 25, 10])
    folds = assign_folds(pairs_with_texts(range(85)), gold, seed=3)
    assert [np.bincount(gold[folds == fold]).tolist() for fold in range(FOLDS)] == [[10, 5, 2]] * FOLDS


@pytest.mark.parametrize("seed", range(10))
def test_pairs_with_one_text_share_a_fold_however_it_is_typed(seed):
    draw = random.Random(seed)
    texts = [draw.randrange(60) for _ in range(300)]
    spellings = ["Café {} shut.", "CAFÉ {} SHUT.", " café\xa0{}  shut .\n", "Cafe\u0301 {} shut."]
    pairs = [Pair(draw.choice(spellings).format(text), f"Claim {row}.") for row, text in enumerate(texts)]
    gold = np.array([draw.randrange(3) for _ in pairs])
    folds, folds_of_text = assign_folds(pairs, gold, seed), defaultdict(set)
    for text, fold in zip(texts, folds, strict=True):
        folds_of_text[text].add(fold)
    assert {len(found) for found in folds_of_text.values()} == {1}
    for label in range(3):
        assert np.ptp(np.bincount(folds[gold == label], minlength=FOLDS)) <= 4


def test_with_one_text_only_copies_stay_together():
    pairs = pairs_with_texts([0] * 10) * 3
    folds = assign_folds(pairs, np.arange(30) % 2, seed=0).reshape(3, 10)
    assert (folds == folds[0]).all()
    assert np.bincount(folds[0]).tolist() == [2] * FOLDS


def test_copies_do_not_talk_the_inner_folds_into_a_weak_penalty():
    draw = np.random.default_rng(0)
    signals, gold = np.repeat(draw.normal(size=(40, 30)), 5, axis=0), np.repeat(draw.integers(2, size=40), 5)
    training = Training(gold, np.arange(200), 2, "accuracy", pairs_with_texts(np.arange(200) // 5))
    arguments = signals, np.zeros(30), np.full(200, -1), gold, 2, None
    assert fit_pooled(*arguments).penalty == min(PENALTIES)
    assert fit_pooled(*arguments, training.inner_folds()).penalty == max(PENALTIES)


def test_copies_with_random_labels_score_as_chance_does(command, demo):
    draw = random.Random(0)
    rows = [
        json.dumps({"text": pair.text, "hypothesis": pair.hypothesis, "label": draw.choice(TWO)})
        for pair in demo.train[:60]
    ]
    Path("copies.jsonl").write_text("\n".join(rows * 5))
    status, _ = command("run experiment=rules data.train=copies.jsonl tracking=none hydra.run.dir=out")
    metrics = json.loads(Path("out/metrics.json").read_text())
    assert status == 0
    assert metrics["train"]["accuracy"] > 0.7
    assert max(metrics["test"]["accuracy"], metrics["cross_validation"]["accuracy"]) < 0.7


@pytest.mark.parametrize("texts", [1, 2, 3])
def test_few_texts_are_enough_to_train_and_ablate(texts):
    pairs, model = pairs_with_texts(np.arange(12) // 2 % texts), Model(annotator=LightAnnotator())
    assert len(model.fit(pairs).cross_validated) == ablate(model, pairs, None, 2).pairs == 12


def test_a_search_over_two_texts_is_refused():
    with pytest.raises(DataError, match="at least 3 different texts"):
        GenomeScorer(
            Space([Gene("cost.idf", (False, True))]), Model, pairs_with_texts([0, 0, 1, 1]), 2, seed=0
        )


def test_a_run_says_what_few_texts_mean_for_its_cross_validation(command):
    line = "run annotator=light data.train=pairs.csv tracking=none"
    for texts, status, message in [("aaaa", 0, "have one text"), ("abab", 1, "with different texts")]:
        rows = [f"Text {text}.,Claim {row}.,{TWO[row % 2]}\n" for row, text in enumerate(texts)]
        Path("pairs.csv").write_text("".join(["text,hypothesis,label\n", *rows]))
        returned, shown = command(line)
        assert (returned, message in shown) == (status, True)
