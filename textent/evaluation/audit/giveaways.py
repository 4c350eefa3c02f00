"""Measure how well the hypotheses alone predict the labels, and find the words that give labels away."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.special import bdtrc
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from textent.evaluation.comparison import ALPHA
from textent.evaluation.scores import wilson_interval
from textent.evaluation.significance import mcnemar
from textent.labels import Label
from textent.runtime.arrays import Integers

_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[\w\u0300-\u036f\u0900-\u0963]+(?:['’]\w+)?")
_MOST_STEPS = 40
_EXAMPLES = 3


@dataclass
class Baseline:
    pairs: int
    accuracy: float
    interval: tuple[float, float]
    majority: float
    """The accuracy of always giving the commonest training label."""
    p_value: float
    """McNemar's exact test of `accuracy` against `majority`."""


@dataclass
class Giveaway:
    word: str
    label: Label
    hypotheses: int
    """The number of hypotheses that hold the word."""
    share: float
    """The share of those hypotheses that have the label."""
    usual_share: float
    """The share of all hypotheses that have the label."""
    ids: list[str]
    """The ids of the first pairs with the word and the label."""


def hypothesis_only(
    hypotheses: Sequence[str], gold: Integers, splits: Sequence[tuple[Integers, Integers]]
) -> Baseline | None:
    """Score a logistic regression on words and word pairs. A split is the rows to train on and to predict.

    Return None if there is too little to learn from.
    """
    if not splits or any(len(np.unique(gold[train])) < 2 for train, _ in splits):
        return None
    features, names = _presence([_with_word_pairs(_words(each)) for each in hypotheses])
    if not names:
        return None
    right, by_majority = [], []
    for train, held_out in splits:
        # A fixed number of steps keeps the time linear, and later ones barely move the verdicts.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1):
            model = LogisticRegression(C=0.3, max_iter=_MOST_STEPS).fit(features[train], gold[train])
        right.append(model.predict(features[held_out]) == gold[held_out])
        by_majority.append(np.bincount(gold[train]).argmax() == gold[held_out])
    hits, usual = np.concatenate(right), np.concatenate(by_majority)
    p_value = mcnemar(int((hits & ~usual).sum()), int((usual & ~hits).sum()))
    interval = wilson_interval(int(hits.sum()), len(hits))
    return Baseline(len(hits), float(hits.mean()), interval, float(usual.mean()), p_value)


def giveaway_words(
    hypotheses: Sequence[str], gold: Integers, labels: Sequence[Label], ids: Sequence[str]
) -> list[Giveaway]:
    """Return the words that are significantly associated with a label, the strongest first.

    Each word and label has an exact binomial test against the label's usual share, Bonferroni-corrected.
    """
    presence, words = _presence(list(map(_words, hypotheses)))
    if not words:
        return []
    by_word = presence.tocsc()
    counts = (by_word.T @ np.eye(len(labels))[gold]).astype(np.int64)
    totals, usual = counts.sum(axis=1, keepdims=True), np.bincount(gold, minlength=len(labels)) / len(gold)
    found = np.argwhere(bdtrc(counts - 1, totals, usual) < ALPHA / counts.size)
    z_scores = (counts - totals * usual) / np.sqrt(totals * usual * (1 - usual) + 1e-12)
    giveaways = []
    for word, label in sorted(found.tolist(), key=lambda cell: -z_scores[cell[0], cell[1]]):
        rows, total = by_word.indices[by_word.indptr[word] : by_word.indptr[word + 1]], int(totals[word, 0])
        examples = [ids[row] for row in rows[gold[rows] == label][:_EXAMPLES]]
        share = int(counts[word, label]) / total
        giveaways.append(Giveaway(words[word], labels[label], total, share, float(usual[label]), examples))
    return giveaways


def _words(hypothesis: str) -> list[str]:
    return _WORD.findall(hypothesis.casefold())


def _with_word_pairs(words: list[str]) -> list[str]:
    return [*words, *map(" ".join, pairwise(words))]


def _presence(terms: Sequence[list[str]]) -> tuple[Any, list[str]]:
    """Return a sparse matrix of which hypothesis holds which term, and the terms, each of which is in two or more."""
    vectorizer = CountVectorizer(analyzer=iter, binary=True, min_df=2, dtype=np.float64)
    try:
        return vectorizer.fit_transform(terms), vectorizer.get_feature_names_out().tolist()
    except ValueError:  # no term is in two hypotheses
        return None, []
